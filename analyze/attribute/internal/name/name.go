// Package name lists what an answer may call a call by: its arguments, their words, and the name that its result gives it.
package name

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Grade is how surely a name means its call.
type Grade uint8

// The grades, least sure first.
const (
	Faint   Grade = iota // a date, or a number that could be any quantity
	Partial              // a word of a longer argument or of the tool's name, an abbreviation or a place in a list
	Alias                // a name that the result gives
	Whole                // an argument
)

// Form is what the answer must look like where it has the name.
type Form uint8

// The forms.
const (
	Any      Form = iota
	Proper        // it starts with a capital
	Capitals      // it is so short or common that only capitals tell it from a word
	Counted       // it is a small number, which needs a noun before it
	Directed      // it joins two arguments: "A to B"
)

// Name is something that an answer may call a call by.
type Name struct {
	fact.Phrase
	Grade Grade
	Form  Form
	// Argument is the index of the argument that it comes from.
	Argument uint8
}

// LongestLookup is the most arguments that a lookup has. A call with more is an action, or asks for many things.
const LongestLookup = 4

// Append appends the names that a call's arguments offer, or its tool's name if it has none.
func Append(names []Name, tool string, arguments fact.Arguments) []Name {
	const most, longest = 64, 200
	var room [16]lex.Token
	full := len(names) + most
	for i, a := range arguments {
		if len(a.Value) > longest || a.IsSetting() || len(names) >= full {
			continue
		}
		before := len(names)
		withParts := len(arguments) <= LongestLookup+1 && !arguments.IsListed(i)
		names = appendArgument(names, a.Value, lex.Append(room[:0], a.Value), withParts)
		for n := range names[before:] {
			names[before+n].Argument = uint8(i)
		}
	}
	names = appendDirection(names, arguments)
	if len(arguments) == 0 {
		spaced := strings.Join(words.OfKey(tool), " ")
		names = appendParts(names, spaced, lex.Append(room[:0], spaced))
	}
	return names[:min(len(names), full)]
}

func appendArgument(names []Name, value string, tokens []lex.Token, withParts bool) []Name {
	if len(tokens) == 0 {
		return names
	}
	if len(tokens) <= fact.LongestPhrase {
		names = append(names, wholeName(value, tokens))
	}
	_, address, isURL := strings.Cut(value, "://")
	switch {
	case isURL && len(tokens) == 1:
		return appendParts(names, address, lex.Append(tokens[:0], address))
	case !withParts:
		return names
	case len(tokens) > 1:
		return appendParts(appendInitials(names, value, tokens), value, tokens)
	}
	return appendInflections(names, value, &tokens[0])
}

func wholeName(value string, tokens []lex.Token) Name {
	n := Name{Phrase: fact.PhraseOf(tokens), Grade: Whole}
	switch first := &tokens[0]; {
	case len(tokens) > 1:
	case first.Kind == lex.Date || first.Kind == lex.Time:
		n.Grade = Faint
	case first.Kind == lex.Number && first.Digits < 3:
		n.Form = Counted
	case first.Kind == lex.Word:
		n.Form = formOfWord(first, value)
	}
	return n
}

func formOfWord(word *lex.Token, text string) Form {
	spelling := word.In(text)
	switch {
	case word.Is(lex.Unspaced):
		return Any
	case word.Len() <= 2 && word.Is(lex.Capital) && !words.IsUpper(spelling) && fact.IsTelling(word):
		return Proper
	case word.Len() <= 2, !fact.IsTelling(word), word.Len() <= 4 && words.IsUpper(spelling):
		return Capitals
	}
	return Any
}

// appendInitials adds "NYC" for "New York City".
func appendInitials(names []Name, value string, tokens []lex.Token) []Name {
	const most = 4
	var initials []byte
	for i := range tokens {
		if len(tokens) > most || value[tokens[i].Start]-'A' >= 26 || i > 0 && tokens[i].Gap != lex.Space {
			return names
		}
		initials = append(initials, value[tokens[i].Start])
	}
	return append(names, Name{Phrase: fact.PhraseOf(lex.Append(nil, string(initials))), Grade: Partial, Form: Capitals})
}

// appendInflections adds "credit note" and "credit notes" for "creditNote".
func appendInflections(names []Name, noun string, word *lex.Token) []Name {
	if word.Kind != lex.Word || len(noun) <= 3 || noun[0]-'a' >= 26 {
		return names
	}
	singular := strings.Join(words.OfKey(noun), " ")
	for _, form := range [...]string{singular, singular + "s"} {
		var room [4]lex.Token
		tokens := lex.Append(room[:0], form)
		if form != noun && len(tokens) > 0 && len(tokens) <= fact.LongestPhrase && fact.IsTelling(&tokens[0]) {
			names = append(names, Name{Phrase: fact.PhraseOf(tokens), Grade: Partial})
		}
	}
	return names
}

// appendDirection tells the call from A to B from the call from B to A.
func appendDirection(names []Name, arguments fact.Arguments) []Name {
	const longest = 40
	side := func(prefixes ...string) string {
		for _, a := range arguments {
			hasPrefix := func(prefix string) bool {
				return strings.HasPrefix(a.Key, prefix) || a.Key == strings.TrimSuffix(prefix, "_")
			}
			if len(a.Value) <= longest && slices.ContainsFunc(prefixes, hasPrefix) {
				return a.Value
			}
		}
		return ""
	}
	if len(arguments) < 2 {
		return names
	}
	from, to := side("from", "origin", "source", "base"), side("to_", "dest", "target", "quote")
	if from == "" || to == "" {
		return names
	}
	for _, joint := range [...]string{" ", " to "} {
		var room [fact.LongestPhrase]lex.Token
		if tokens := lex.Append(room[:0], from+joint+to); len(tokens) > 1 && len(tokens) <= fact.LongestPhrase {
			names = append(names, Name{Phrase: fact.PhraseOf(tokens), Grade: Whole, Form: Directed})
		}
	}
	return names
}

// appendParts adds the pieces of a query, path or command: its words, a file's name, and the year that it starts at.
func appendParts(names []Name, text string, tokens []lex.Token) []Name {
	if slash := strings.LastIndexByte(text, '/'); slash >= 0 && !strings.Contains(text, " ") {
		from := slices.IndexFunc(tokens, func(t lex.Token) bool { return int(t.Start) > slash })
		if file := tokens[max(0, from):]; from > 0 && len(file) > 1 && len(file) <= fact.LongestPhrase {
			names = append(names, Name{Phrase: fact.PhraseOf(file), Grade: Whole})
		}
	}
	if at := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Kind == lex.Date }); at >= 0 && tokens[at].Year() > 0 {
		names = append(names, Name{Phrase: fact.Single(lex.NumberKey(float64(tokens[at].Year()))), Grade: Partial})
	}
	for i := range tokens {
		if part, ok := partAt(text, tokens, i); ok {
			names = append(names, part)
		}
	}
	return names
}

func partAt(text string, tokens []lex.Token, i int) (part Name, ok bool) {
	token := &tokens[i]
	part = Name{Phrase: fact.Single(token.Key), Grade: Partial}
	switch {
	case token.Is(lex.Unspaced): // Two characters make a word.
		ok = i+1 < len(tokens) && tokens[i+1].Gap == 0 && tokens[i+1].Is(lex.Unspaced)
		part.Phrase = fact.PhraseOf(tokens[i:min(len(tokens), i+2)])
		return part, ok
	case token.Kind == lex.Word:
		part.Form = formOfWord(token, text)
		// The "night" of "per night" is no mention of a hotel called Good Night.
		if part.Form == Any && token.Is(lex.Capital) && tokens[0].Is(lex.Capital) && tokens[len(tokens)-1].Is(lex.Capital) {
			part.Form = Proper
		}
		const longestQuery = 24 // In a longer text, such as a prompt, only names stand out.
		return part, token.Len() > 1 && cue.Of(token) == 0 && (len(tokens) <= longestQuery || token.Is(lex.Capital))
	case token.Kind == lex.Number && token.Digits < 3: // Only as the end of "web-01".
		part.Phrase = fact.PhraseOf(tokens[max(0, i-1) : i+1])
		return part, i > 0 && token.Glued() && tokens[i-1].Kind == lex.Word
	case token.Kind == lex.Date, token.Kind == lex.Time, token.Step < 0:
		part.Grade = Faint
	}
	return part, true
}
