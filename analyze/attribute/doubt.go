package attribute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// staysOnSubject reports whether a sentence that names no subject is still about that of the one before.
func (r *reading) staysOnSubject(s *suspect) bool {
	if r.isAmongOwn(s) || r.opensWithPronoun(s) {
		return true
	}
	start := r.Sentences[s.sentence].From
	opening := &r.tokens[start]
	if start < s.from && opening.Len() > 1 && !cue.Of(opening).Has(cue.Filler) && !r.calls[s.source].named {
		return false // it may open with a name that was not recognised
	}
	newName := slices.ContainsFunc(r.tokens[min(s.from, max(start+1, s.from-nearby)):s.from], func(t lex.Token) bool { return t.Is(lex.Capital) && t.Len() > 1 })
	if newName || r.cues(max(start, s.from-nearby), s.from).Has(cue.Ordinal) {
		return false
	}
	// "The price is" goes on if the result has a price. "The current release is" may be another subject.
	return r.calls[s.source].named || s.strength == strong && s.parallel && (!cue.Of(opening).Has(cue.Definite) || r.isLabelled(s))
}

func (r *reading) opensWithPronoun(s *suspect) bool {
	tokens := r.sentenceTokens(s.sentence)
	return cue.In(tokens[:min(len(tokens), 3)]).Has(cue.Pronoun)
}

// mayBeRetry reports whether the source could be the same question, asked again in other words.
func (r *reading) mayBeRetry(s *suspect) bool {
	subject, source := &r.calls[s.subject], &r.calls[s.source]
	if source.named || source.call.Turn.Index <= subject.call.Turn.Index {
		return false
	}
	if slices.ContainsFunc(source.arguments, func(a argument) bool { return !subject.passes(a.value) && r.wasTold(flatten(a.value)) }) {
		return false // the user asked about both
	}
	best := r.binder.referents[s.referent].best
	return subject.failed() || !s.parallel || !hasDigit(r.spelling(best.from, best.to)) && r.areBrief(s) && !r.quotesOwn(s)
}

// quotesOwn reports whether the answer gives any value that the subject's result alone holds.
func (r *reading) quotesOwn(s *suspect) bool {
	return slices.ContainsFunc(r.around(s), func(c claim) bool { return c.referent == s.referent && c.own != nil && c.rival == nil })
}

// isAmongOwn reports whether the value shares its sentence with one that only the
// subject's result holds: the subject is then beyond doubt.
func (r *reading) isAmongOwn(s *suspect) bool {
	return !r.isWordy(s.value) && !s.cues.Has(cue.Comparison) && slices.ContainsFunc(r.around(s), func(c claim) bool {
		return c.referent == s.referent && c.sentence == s.sentence && c.own != nil && c.rival == nil && !r.isWordy(c.value) && r.tokens[c.from].Len() > 2
	})
}

// isInOwnBlock reports whether the value is the one stray in a list whose other items give what only the subject's result holds.
func (r *reading) isInOwnBlock(s *suspect) bool {
	const fewest = 2
	own, under := 0, r.Sentences[s.sentence].Under
	for _, c := range r.around(s) {
		switch {
		case under == none || r.Sentences[c.sentence].Under != under || c.family != s.family || c.term == s.term:
		case c.referent != s.referent || c.own == nil && c.rival != nil && !r.isWordy(c.value):
			return false
		case c.own != nil && c.rival == nil && r.tokens[c.from].Len() > 2:
			own++
		}
	}
	return own >= fewest && !s.cues.Has(cue.Comparison|cue.Ordinal|cue.Cause)
}

// areParallel reports whether two calls ask the same of different things, so that the words they differ in name them.
func (r *reading) areParallel(a, b int32) bool {
	x, y := &r.calls[a], &r.calls[b]
	if x.call.Turn == y.call.Turn || len(x.arguments)+len(y.arguments) == 0 {
		return true
	}
	shared, total := 0, 0
	for i := range min(len(x.arguments), len(y.arguments)) {
		others := strings.Fields(flatten(y.arguments[i].value))
		words := strings.Fields(flatten(x.arguments[i].value))
		for _, word := range words {
			if slices.Contains(others, word) {
				shared++
			}
		}
		total += max(len(words), len(others))
	}
	return total <= 4 || 2*shared >= total
}

// sourceHasItsOwn reports whether a source named in the same sentence has its own value for the field
// there, or any value if the suspect shares a clause with its subject. If not, the suspect may be that value.
func (r *reading) sourceHasItsOwn(s *suspect) bool {
	if !r.binder.referents[r.wholeOf(s)].calls.has(s.source) {
		return true
	}
	subject := &r.binder.referents[s.referent]
	inClause := s.strength == strong && subject.to <= s.from && r.clauseBreaks(subject.from, s.from) == 0 && !s.cues.Has(cue.Comparison|cue.Cause)
	return slices.ContainsFunc(r.around(s), func(c claim) bool {
		ref := &r.binder.referents[c.referent]
		given := cmp.Or(c.own, c.rival)
		return c.sentence == s.sentence && given != nil && (inClause || given.field == s.rival.field) && !ref.several && ref.calls.has(s.source)
	})
}

// wholeOf is the referent that covers all those of a shared sentence.
func (r *reading) wholeOf(s *suspect) int32 {
	at := s.referent
	for !r.binder.referents[at].several {
		at++
	}
	return at
}

// mayBeReused reports whether values that moved together, such as the parts of an address, may
// have been taken on purpose: they are no identifiers, and the answer speaks of changing something.
func (r *reading) mayBeReused(s *suspect) bool {
	const reach = 4 * nearby
	return !r.isIdentifier(s) && r.cues(max(0, s.from-reach), min(int32(len(r.tokens)), s.to+reach)).Has(cue.Change|cue.Fresh)
}
