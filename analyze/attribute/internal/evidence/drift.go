package evidence

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
)

// These read whether an answer has drifted from the subject that a value is bound to.

// turnsAway reads the words and the sentences through which a value gets its subject.
func (a Answer) turnsAway(c *Case, in clause, before cue.Set) bool {
	const reach, longestSentence = 24, 256
	text, about := a.Text, c.About()
	isBackReference := a.isInClause(c, in) && text.Cues(about.From, about.To).Has(cue.Elsewhere)
	if before.Has(cue.Elsewhere) && !isBackReference && !c.Paired {
		return true
	}
	if c.Tie == claim.Direct || c.Tie == claim.Implied || c.Unnamed {
		return c.Tie == claim.Direct && a.breaksOff(max(in.from, about.To), c.From)
	}
	at := c.Sentence
	for range reach {
		to := min(text.Sentences[at].To, c.From)
		cues, via := text.Cues(max(text.Sentences[at].From, to-longestSentence), to), c.binding.Topics[at].Via
		if via == claim.None {
			return c.Tie >= claim.Carried && cues.Has(cue.Comparison)
		}
		if cues.Has(cue.Elsewhere) && (c.Tie >= claim.Carried || a.isAbove(at, c.Sentence)) {
			return true
		}
		at = via
	}
	return c.Tie >= claim.Carried
}

// breaksOff looks for a "because", a "whereas" with a subject of its own, or a semicolon after which a sentence starts afresh.
func (a Answer) breaksOff(from, to int32) bool {
	for at := from; at < to; at++ {
		word := cue.At(a.Text.Tokens[at:to])
		// "; the worst is 7" starts afresh, and "; total 7" goes on.
		afresh := a.Text.Tokens[at].After(lex.Semicolon) && word.Has(cue.Filler) && !word.Has(cue.Pronoun|cue.Conjunction)
		if afresh || word.Has(cue.Cause) || word.Has(cue.Contrast) && !a.Text.Cue(at+1).Has(cue.Pronoun) {
			return true
		}
	}
	return false
}

func (a Answer) isAbove(outer, sentence int32) bool {
	for sentence > outer {
		sentence = a.Text.Sentences[sentence].Under
	}
	return sentence == outer
}

func (a Answer) mayChangeSubject(c *Case, labelled bool) bool {
	text, sentence := a.Text, &a.Text.Sentences[c.Sentence]
	start, opening := sentence.From, text.Cue(sentence.From)
	follows := c.Tie == claim.Carried || sentence.Before == c.About().Sentence
	if follows && cue.In(text.Tokens[start:min(sentence.To, start+3)]).Has(cue.Pronoun) {
		return c.Tie == claim.Distant && (!opening.Has(cue.Pronoun) || text.Tokens[start].Len() > len("its"))
	}
	between := text.Tokens[min(c.From, max(start+1, c.From-nearby)):c.From]
	hasName := slices.ContainsFunc(between, func(t lex.Token) bool { return t.Is(lex.Capital) && t.Len() > 1 })
	switch {
	case c.Tie == claim.Distant, hasName, text.Cues(max(start, c.From-nearby), c.From).Has(cue.Ordinal):
		return true
	case a.isSourceNamed(c):
		return false
	case opening.Has(cue.Definite): // "The price is" goes on if the result has a price.
		return !labelled
	}
	// The first word may be a name that was not recognised.
	return start < c.From && text.Tokens[start].Len() > 1 && !opening.Has(cue.Filler)
}

func (a Answer) isSourceNamed(c *Case) bool {
	return c.IsBorrowed() && c.binding.Named[c.Source] >= name.Alias
}

func (a Answer) alludes(c *Case, labelled bool) bool {
	text, about := a.Text, c.About()
	switch {
	case a.isSourceNamed(c) || c.Identifier || text.Tokens[c.From].Kind == lex.Date:
		return false
	case c.From > text.Sentences[c.Sentence].From && about.From != c.To && text.Cue(c.From-1).Has(cue.Definite):
		return true
	case c.Tie == claim.Direct && about.From > c.To && text.ClauseBreaks(c.From, min(about.From, c.To+nearby)) > 0 && !labelled:
		return true
	}
	return !c.Word && (a.leadsToDefinite(c) || a.isFarFromSubject(c) && !labelled)
}

// leadsToDefinite reports whether a figure's clause goes on to something known that is not its subject.
func (a Answer) leadsToDefinite(c *Case) bool {
	const reach = 4
	for at := c.To; at < min(a.Text.Sentences[c.Sentence].To, c.To+reach) && !a.Text.StartsClause(at); at++ {
		if a.Text.Cue(at).Has(cue.Definite) && c.About().From != at+1 {
			return true
		}
	}
	return false
}

// isFarFromSubject reports whether more than a plain verb phrase leads to a value from its subject, a pronoun or another value.
func (a Answer) isFarFromSubject(c *Case) bool {
	const plain = 2
	from, count := max(c.About().To, c.From-nearby), 0
	if c.index > 0 {
		from = max(from, c.binding.Claims[c.index-1].To)
	}
	for at := from; c.Tie == claim.Direct && at < c.From; at++ {
		if token := &a.Text.Tokens[at]; cue.Of(token).Has(cue.Pronoun) {
			count = 0
		} else if !token.Is(lex.Unspaced) && fact.IsTelling(token) {
			count++
		}
	}
	return count > plain
}
