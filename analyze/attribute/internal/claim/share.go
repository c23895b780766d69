package claim

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// share deals the claims of a sentence among its subjects, which run from first to end.
// A claim that cannot be placed keeps the subject that covers them all.
func (b *Binding) share(claims []Claim, first, end int32) {
	sentence := &b.text.Sentences[claims[0].Sentence]
	if b.text.Cues(sentence.From, sentence.To).Has(cue.Respectively) || b.listsInParallel(claims, b.Subjects[first:end]) {
		b.shareInOrder(claims, first, end)
	} else {
		b.shareByClause(claims, first, end)
	}
	for i := range claims {
		claims[i].Shared = true
		claims[i] = b.weighed(claims[i])
	}
}

// listsInParallel recognises figures that follow all their subjects, in the same order:
// "A and B are 1 and 2", "A / B: 1 / 2" and "A is cheaper than B (1 vs 2)".
func (b *Binding) listsInParallel(claims []Claim, subjects []Subject) bool {
	const reach, longestSentence = 4, 48
	text, sentence := b.text, &b.text.Sentences[claims[0].Sentence]
	previous, last := &subjects[len(subjects)-2], &subjects[len(subjects)-1]
	first, second := b.firstTwoFigures(claims)
	followsSlash := func(at int32) bool { return strings.Contains(text.Gap(at), "/") }
	switch {
	case first < last.To || second-first > reach || sentence.To-sentence.From > longestSentence:
		return false
	case text.Cues(sentence.From, subjects[0].From).Has(cue.Comparison), text.Cues(sentence.From, first).Has(cue.Aggregate):
		return false
	case text.Cue(second - 1).Has(cue.Comparison):
		return text.Cues(subjects[0].To, last.From).Has(cue.Comparison)
	case last.From == previous.To && followsSlash(last.From):
		return followsSlash(second)
	}
	namesAreListed := last.From-previous.To <= 2 && text.Cue(previous.To).Has(cue.Conjunction)
	figuresFollow := first-last.To <= reach && text.ClauseBreaks(last.To-1, first) == 0
	figuresAreListed := text.ClauseBreaks(first, second) > 0 && !text.Cues(first, second).Has(cue.Definite)
	return namesAreListed && figuresFollow && figuresAreListed
}

// firstTwoFigures gives the tokens of the first claim that is no word and of the next of its kind, or None.
func (b *Binding) firstTwoFigures(claims []Claim) (first, second int32) {
	first = None
	for _, c := range claims {
		switch kind := b.text.Tokens[c.From].Kind; {
		case first == None && kind != lex.Word:
			first = c.From
		case first != None && kind == b.text.Tokens[first].Kind:
			return first, c.From
		}
	}
	return None, None
}

// shareInOrder pairs the values of each field with the subjects, if their numbers agree.
func (b *Binding) shareInOrder(claims []Claim, first, end int32) {
	type column struct {
		field fact.Field
		wordy bool
	}
	columnOf := func(c *Claim) column { return column{cmp.Or(c.Own, c.Rival).Field, c.IsWordy(b.text)} }
	counts, ranks := map[column]int32{}, make([]int32, len(claims))
	for i := range claims {
		if c := &claims[i]; c.Own != nil || c.Rival != nil {
			endsRange := i > 0 && claims[i-1].To == c.From && b.text.Tokens[c.From].Gap&^(lex.Space|lex.Symbol) == lex.Dash
			if !endsRange {
				counts[columnOf(c)]++
			}
			ranks[i] = counts[columnOf(c)]
		}
	}
	for i, rank := range ranks {
		if c := &claims[i]; rank > 0 && counts[columnOf(c)] == end-first {
			c.Subject, c.Paired = first+rank-1, true
		}
	}
}

// shareByClause gives a clause's values to the subject in it, or else to the one before it.
func (b *Binding) shareByClause(claims []Claim, first, end int32) {
	subjects := b.Subjects
	at, clause := b.text.Sentences[claims[0].Sentence].From, int32(0)
	start, served := first, int32(None)
	for len(claims) > 0 {
		clause += b.text.ClauseBreaks(at, claims[0].From)
		n := 1
		for n < len(claims) && b.text.ClauseBreaks(claims[n-1].From, claims[n].From) == 0 {
			n++
		}
		at = claims[n-1].From
		for first+1 < end && subjects[first].clause < clause && subjects[first+1].clause <= clause {
			first++
		}
		last := first
		for last+1 < end && subjects[last+1].clause == clause {
			last++
		}
		// The last name of "A, B and C" has no more right to the values than the others.
		endsList := first > start && served < first-1 && subjects[first].From-subjects[first-1].To <= 1
		isAlone := first == start || subjects[first-1].clause < subjects[first].clause
		if own := subjects[first].clause; !endsList && (own == clause || own < clause && isAlone) {
			b.alternate(claims[:n], first, last)
			served = last
		}
		claims = claims[n:]
	}
}

// alternate shares one clause, which must run subject, value, subject, value, or the other way round.
func (b *Binding) alternate(claims []Claim, first, last int32) {
	// What leads up to the colon of "A beats B: 3 for A" only introduces them.
	all, at := b.Subjects, claims[0].From
	if b.text.Tokens[at].After(lex.Colon) && last > first+1 && all[first+1].From < at && all[last].From > at {
		for all[first].From < at {
			first++
		}
	}
	subjects := all[first : last+1]
	// A word that several results hold, such as a field's label, tells nothing of the order.
	isLabel := func(c *Claim) bool { return c.IsWordy(b.text) && len(c.Holders) > 1 }
	for len(subjects) > 1 && len(claims) > 1 && isLabel(&claims[0]) {
		claims = claims[1:]
	}
	for len(subjects) > 1 && len(claims) > 1 && isLabel(&claims[len(claims)-1]) {
		claims = claims[:len(claims)-1]
	}
	subjectFirst := subjects[0].From < claims[0].From
	valueLast := subjects[len(subjects)-1].From < claims[len(claims)-1].From
	if len(subjects) > 1 && subjectFirst != valueLast {
		return
	}
	for i := range claims {
		rank, _ := slices.BinarySearchFunc(subjects, claims[i].From, func(s Subject, at int32) int { return cmp.Compare(s.From, at) })
		if subjectFirst {
			rank--
		}
		claims[i].Subject = first + int32(min(rank, len(subjects)-1))
	}
}
