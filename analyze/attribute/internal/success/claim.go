package success

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
)

// Claim is a clause that speaks of something as done.
type Claim struct {
	Sentence int32
	From, To int32 // the clause's tokens
	At       int32 // the word that says so
	// deed is the root of its verb. It is empty where the verb names none, as "succeeded" does.
	deed string
	// isNews reports a form that announces the deed, as "has been sent" does and "was sent" need not.
	isNews bool
	roots  []string // of the clause's words
}

var (
	perfect     = words.NewList("have has ve i've we've it's been")
	auxiliaries = words.NewList("was were is are i we")
	adverbs     = words.NewList("now just also successfully both all already")
	outcomes    = words.NewList("succeeded successfully erfolgreich exitosamente")
	states      = words.NewList("successful complete completed done live green confirmed processed issued")
	passes      = words.NewList("pass passes passed passing succeeds")
	checks      = words.NewList("test build check suite lint ci")
)

// wording reads the words of an answer.
type wording struct{ *prose.Text }

// word is a token in lower case, and empty outside the text.
func (w wording) word(at int32) string {
	if at < 0 || at >= w.Len() {
		return ""
	}
	return strings.ReplaceAll(strings.ToLower(w.Tokens[at].In(w.Raw)), "’", "'")
}

// Claims lists the clauses of a text that speak of something as done. The text must have been split.
func Claims(text *prose.Text) (claims []Claim) {
	const most = 32
	w := wording{text}
	for index, sentence := range text.Sentences {
		for at := sentence.From; at < sentence.To && len(claims) < most; at++ {
			claim, found := w.claimAt(at, sentence.From, sentence.To)
			if !found {
				continue
			}
			claim.Sentence, claim.At, claim.From, claim.To = int32(index), at, at, at+1
			for claim.From > sentence.From && !text.StartsClause(claim.From) {
				claim.From--
			}
			for claim.To < sentence.To && !text.StartsClause(claim.To) {
				claim.To++
			}
			for i := claim.From; i < claim.To; i++ {
				claim.roots = append(claim.roots, root(w.word(i)))
			}
			claims = append(claims, claim)
			at = claim.To - 1
		}
	}
	return claims
}

func (w wording) claimAt(at, from, to int32) (claim Claim, found bool) {
	word := w.word(at)
	if token := &w.Tokens[at]; token.Glued() || token.After(lex.Quote) && at > from {
		return claim, false
	}
	before := at - 1
	for before >= from && adverbs[w.word(before)] {
		before--
	}
	previous, opens := w.word(before), before < from
	isLinked := !opens && (perfect[previous] || auxiliaries[previous])
	switch {
	case pastForms[word]:
		isHailed := w.word(at-1) == "successfully" || w.word(at+1) == "successfully"
		claim = Claim{deed: root(word), isNews: isHailed || isLinked && (perfect[previous] || w.word(at-1) == "now")}
		isState := previous == "is" || previous == "are"
		return claim, claim.isNews || isLinked && !isState || opens && to-at > 1 && !w.Tokens[at+1].After(lex.Colon) || previous == "and" && !opens
	case outcomes[word]:
		return claim, !pastForms[w.word(at+1)]
	case states[word]:
		return claim, isLinked || word == "done" && opens && (at+1 == to || w.StartsClause(at+1))
	case passes[word]:
		return claim, !opens && (checks[root(previous)] || isLinked && checks[root(w.word(before-1))])
	}
	return claim, word == "through" && (previous == "went" || previous == "gone") || word == "set" && w.word(at-1) == "all"
}

var (
	intentions = words.NewList("will i'll we'll be make ensure verify check see confirm whether when once after before until need needs expect")
	pastTimes  = words.NewList("already earlier previously before yesterday originally ago last initially still")
	mendings   = words.NewList("fix fixed resolved without no")
	everyOne   = words.NewList("both all each")
)

func (w wording) has(list words.List, from, to int32) bool {
	for at := from; at < to; at++ {
		if list[w.word(at)] {
			return true
		}
	}
	return false
}

// isSupposed reports a question, a plan or a condition.
func (w wording) isSupposed(c *Claim) bool {
	sentence := w.Sentences[c.Sentence]
	isQuestion := strings.Contains(w.Gap(sentence.To), "?")
	return isQuestion || w.Cues(sentence.From, c.At).Has(cue.Proposal|cue.Plan) || w.has(intentions, sentence.From, c.At)
}

// isQuoted reports a claim inside a code block or quotation, such as a draft or a commit message.
func (w wording) isQuoted(c *Claim) bool {
	before := w.Raw[:w.Tokens[c.At].Start]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.Count(before, "```")%2 == 1 || strings.Count(line, "`")%2 == 1 || strings.Count(line, `"`)%2 == 1 || strings.HasPrefix(line, ">")
}

// admits reports an answer that says that something went wrong, or that a deed was not done. Offers of help do not count.
func (w wording) admits(deeds []string) bool {
	for _, s := range w.Sentences {
		cues := w.Cues(s.From, s.To)
		if cues.Has(cue.Failure) && !w.has(mendings, s.From, s.To) && !w.has(offers, s.From, s.To) {
			return true
		}
		for at := s.From; at < s.To && cues.Has(cue.Negation); at++ {
			if slices.Contains(deeds, root(w.word(at))) {
				return true
			}
		}
	}
	return false
}

var offers = words.NewList("any anything")
