package subject

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// fits reports whether a name is used as one where it stands.
func (f *Finder) fits(b bearer, at int32) bool {
	token, next := &f.text.Tokens[at], at+int32(b.name.Length)
	switch b.name.Form {
	case name.Proper:
		return token.Is(lex.Capital)
	case name.Capitals:
		return words.IsUpper(token.In(f.text.Raw)) && (token.Len() > 1 || f.isLetterName(at))
	case name.Directed:
		return f.isDirection(at, next)
	case name.Counted:
		return token.Step == 0 && !token.After(lex.Currency) && (token.After(lex.Hash) || f.isCounted(b, at))
	}
	if b.name.Length > 1 {
		return true
	}
	if token.Kind == lex.Number {
		return !token.After(lex.Currency)
	}
	// The "card" of "gift_card_7" is no mention of "card_9".
	startsCode := next < f.text.Len() && f.text.Tokens[next].Glued() && f.text.Tokens[next].Kind != lex.Word
	return b.name.Grade != name.Partial || token.Kind != lex.Word || !startsCode
}

// isLetterName tells "plan A" and "A: 20" from "A plan" and "20 °C".
func (f *Finder) isLetterName(at int32) bool {
	tokens, letter := f.text.Tokens, f.text.Spelling(at, at+1)
	if at > 0 && !tokens[at].After(fact.HardMarks) {
		return tokens[at-1].Kind == lex.Word && letter != "I"
	}
	return letter != "A" && letter != "I" || at+1 < f.text.Len() && tokens[at+1].After(fact.HardMarks)
}

// isDirection leaves out "A ↔ B", which runs both ways, and the unit in "0.9 EUR/USD".
func (f *Finder) isDirection(from, to int32) bool {
	joint := f.text.Spelling(from, to)
	followsFigure := from > 0 && f.text.Tokens[from-1].Kind == lex.Number && !f.text.Tokens[from].After(fact.HardMarks)
	isUnit := followsFigure && strings.Contains(joint, "/")
	return !isUnit && !strings.ContainsAny(joint, "↔⇄<,&\n|")
}

// isCounted reports whether a small number has a noun of its key or tool, as in "room 12", or one that it shares with another call's number.
func (f *Finder) isCounted(b bearer, at int32) bool {
	noun := f.nounOf(at)
	if noun < 0 {
		return false
	}
	call := f.view.Calls[b.call]
	spelled := words.OfKey(f.text.Spelling(noun, noun+1))
	if len(spelled) > 0 && len(spelled[0]) > 1 && slices.Contains(words.OfKey(call.Passed[b.name.Argument].Key+" "+call.Tool), spelled[len(spelled)-1]) {
		return true
	}
	return noun == at-1 && f.isInSeries(at)
}

// nounOf is the word before a number, or for one that starts a table's row, the first of the table's head. It may be -1.
func (f *Finder) nounOf(at int32) int32 {
	const startsRow, reach = lex.Newline | lex.Bar, 400
	tokens := f.text.Tokens
	if tokens[at].Gap&startsRow != startsRow {
		if tokens[at].After(fact.HardMarks &^ (lex.Colon | lex.Quote)) {
			return -1
		}
		return at - 1
	}
	head := int32(-1)
	for before := at - 1; before >= max(0, at-reach); before-- {
		if before > 0 && !tokens[before].After(lex.Newline) {
			continue
		}
		if !tokens[before].After(lex.Bar) {
			break
		}
		head = before
	}
	return head
}

// isInSeries recognises "Zimmer 12" near "Zimmer 31", where both numbers were asked about.
func (f *Finder) isInSeries(at int32) bool {
	const reach = 200
	tokens := f.text.Tokens
	noun := &tokens[at-1]
	if noun.Kind != lex.Word || noun.Len() < 3 || cue.Of(noun) != 0 || tokens[at].After(fact.HardMarks) {
		return false
	}
	for other := max(1, at-reach); other < min(f.text.Len(), at+reach); other++ {
		if tokens[other-1].Key == noun.Key && tokens[other].Key != tokens[at].Key && tokens[other].Kind == lex.Number && f.names.Get(tokens[other].Key) != nil {
			return true
		}
	}
	return false
}
