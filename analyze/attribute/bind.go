package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// claim is a value that the answer gives for a subject.
type claim struct {
	*value
	family   int32
	referent int32
	tie      tie
	hedged   bool     // a sentence between it and its subject turns to something else
	shared   bool     // its sentence names other subjects too
	paired   bool     // two lists give it its subject
	own      *holding // where the subject's result holds it
	rival    *holding // where a sibling's result does
}

// bindSentence adds the claims of one sentence, whose own referents start at first.
func (r *reading) bindSentence(family int32, values []value, within []mention, first int) {
	if len(values) == 0 {
		return
	}
	t := r.binder.topics[values[0].sentence]
	if t.referent == none {
		return
	}
	start := len(r.claims)
	for i := range values {
		v := &values[i]
		for len(within) > 0 && within[0].to <= v.from {
			within = within[1:]
		}
		if len(within) > 0 && within[0].from < v.to {
			continue // it is a name
		}
		c := claim{value: v, family: family, referent: t.referent, tie: t.tie}
		if r.weigh(&c); c.own != nil || c.rival != nil || r.tokens[v.from].Kind != lex.Word {
			r.claims = append(r.claims, c)
		}
	}
	claims := r.claims[start:]
	if t.tie == direct && r.binder.referents[t.referent].several {
		r.share(claims, int32(first), t.referent)
	}
	for i := range claims {
		if c := &claims[i]; c.own == nil && t.tie != direct && (c.rival != nil || r.failures) && !r.binder.referents[c.referent].several {
			r.traceBack(c)
		}
	}
}

// weigh finds who holds a claim's value.
func (r *reading) weigh(c *claim) {
	subject, token := r.binder.referents[c.referent].calls, &r.tokens[c.from]
	c.own, c.rival = nil, nil
	for h := range r.holders(c.value) {
		switch {
		case h.asked:
		case subject.has(h.seen):
			if c.own == nil || h.exact {
				c.own = h
			}
		case r.calls[h.seen].family == c.family && (c.rival == nil || h.exact && !c.rival.exact):
			c.rival = h
		}
	}
	// Words can carry a sign ("down 3"), but a minus sign in the answer must be the result's.
	if c.own != nil && c.rival != nil && token.Is(lex.Negative) && !token.After(lex.Currency) &&
		!c.own.negative && c.rival.negative && c.own.field == c.rival.field {
		c.own = nil
	}
}

// traceBack reads the sentences through which a claim inherits its subject.
func (r *reading) traceBack(c *claim) {
	const reach, longestSentence = 24, 256
	at := c.sentence
	for range reach {
		from, to := r.Sentences[at].From, min(r.Sentences[at].To, c.from)
		cues, t := r.cues(max(from, to-longestSentence), to), r.binder.topics[at]
		if t.via == none {
			c.hedged = c.hedged || c.tie >= carried && cues.Has(cue.Comparison)
			return
		}
		c.hedged = c.hedged || cues.Has(cue.Elsewhere) && (at == c.sentence || c.tie >= carried || r.isAbove(at, c.sentence))
		at = t.via
	}
	c.tie = max(c.tie, distant)
}

func (r *reading) isAbove(outer, sentence int32) bool {
	for sentence > outer {
		sentence = r.Sentences[sentence].Under
	}
	return sentence == outer
}

// share deals the claims of a sentence among its referents, which run from first to end.
// A claim that cannot be placed keeps the referent that covers them all.
func (r *reading) share(claims []claim, first, end int32) {
	if len(claims) == 0 {
		return
	}
	referents := r.binder.referents[first:end]
	if cue.In(r.sentenceTokens(claims[0].sentence)).Has(cue.Respectively) || r.listsInParallel(claims, referents) {
		r.shareInOrder(claims, first, end)
	} else {
		r.shareByClause(claims, first, end)
	}
	for i := range claims {
		claims[i].shared = true
		r.weigh(&claims[i])
	}
}

// listsInParallel recognises figures that follow all their subjects, in the same order:
// "A and B are 1 and 2", "A / B: 1 / 2" and "A is cheaper than B (1 vs 2)".
func (r *reading) listsInParallel(claims []claim, referents []referent) bool {
	const reach = 4
	sentence, previous, last := &r.Sentences[claims[0].sentence], &referents[len(referents)-2], &referents[len(referents)-1]
	first, second := r.firstTwoFigures(claims)
	if first < last.to || second-first > reach || sentence.To-sentence.From > nearby ||
		r.cues(sentence.From, referents[0].from).Has(cue.Comparison) || r.cues(sentence.From, first).Has(cue.Aggregate) {
		return false
	}
	if cue.Of(&r.tokens[second-1]).Has(cue.Comparison) {
		return r.cues(referents[0].to, last.from).Has(cue.Comparison)
	}
	if last.from == previous.to && r.followsSlash(last.from) {
		return r.followsSlash(second)
	}
	listed := last.from-previous.to <= 2 && cue.Of(&r.tokens[previous.to]).Has(cue.Conjunction)
	return listed && first-last.to <= reach && r.clauseBreaks(last.to-1, first) == 0 && r.clauseBreaks(first, second) > 0 &&
		!r.cues(first, second).Has(cue.Definite)
}

// firstTwoFigures gives the tokens of the first claim that is no word and of the next of its kind, or none.
func (r *reading) firstTwoFigures(claims []claim) (first, second int32) {
	first = none
	for _, c := range claims {
		if kind := r.tokens[c.from].Kind; first != none && kind == r.tokens[first].Kind {
			return first, c.from
		} else if first == none && kind != lex.Word {
			first = c.from
		}
	}
	return none, none
}

func (r *reading) followsSlash(at int32) bool {
	return strings.Contains(r.answer[r.tokens[at-1].End:r.tokens[at].Start], "/")
}

// shareInOrder pairs the values of each field with the subjects, if their numbers agree.
func (r *reading) shareInOrder(claims []claim, first, end int32) {
	const most = 64
	if len(claims) > most {
		return
	}
	field := func(c *claim) uint32 {
		if c.own != nil {
			return c.own.field
		}
		return c.rival.field
	}
	for i := range claims {
		c, rank, count := &claims[i], 0, 0
		if c.own == nil && c.rival == nil {
			continue
		}
		for j := range claims {
			other := &claims[j]
			if (other.own != nil || other.rival != nil) && field(other) == field(c) && r.isWordy(other.value) == r.isWordy(c.value) && !r.endsRange(claims, j) {
				if count++; j <= i {
					rank++
				}
			}
		}
		if count == int(end-first) {
			c.referent, c.paired = first+int32(max(0, rank-1)), true
		}
	}
}

func (r *reading) endsRange(claims []claim, i int) bool {
	return i > 0 && claims[i-1].to == claims[i].from && r.tokens[claims[i].from].Gap&^(lex.Space|lex.Symbol) == lex.Dash
}

// shareByClause gives a clause's values to the subject in it, or else to the one before it.
func (r *reading) shareByClause(claims []claim, first, end int32) {
	referents := r.binder.referents
	at, clause := r.Sentences[claims[0].sentence].From, int32(0)
	start, served := first, int32(none)
	for len(claims) > 0 {
		clause, at = clause+r.clauseBreaks(at, claims[0].from), claims[0].from
		n := 1
		for ; n < len(claims) && r.clauseBreaks(at, claims[n].from) == 0; n++ {
			at = claims[n].from
		}
		for first+1 < end && referents[first].clause < clause && referents[first+1].clause <= clause {
			first++
		}
		last := first
		for last+1 < end && referents[last+1].clause == clause {
			last++
		}
		// The last name of "A, B and C" has no more right to the values than the others.
		endsList := first > start && served < first-1 && referents[first].from-referents[first-1].to <= 1
		alone := first == start || referents[first-1].clause < referents[first].clause
		if own := referents[first].clause; !endsList && (own == clause || own < clause && alone) {
			r.alternate(claims[:n], first, last)
			served = last
		}
		claims = claims[n:]
	}
}

// alternate shares one clause, which must run subject, value, subject, value, or the other way round.
func (r *reading) alternate(claims []claim, first, last int32) {
	// What leads up to the colon of "A beats B: 3 for A" only introduces them.
	all, at := r.binder.referents, claims[0].from
	if r.tokens[at].After(lex.Colon) && last > first+1 && all[first+1].from < at && all[last].from > at {
		for all[first].from < at {
			first++
		}
	}
	referents := all[first : last+1]
	// A word that several results hold, such as a field's label, tells nothing of the order.
	isLabel := func(c *claim) bool { return r.isWordy(c.value) && r.all[c.term].holders > 1 }
	for len(referents) > 1 && len(claims) > 1 && isLabel(&claims[0]) {
		claims = claims[1:]
	}
	for len(referents) > 1 && len(claims) > 1 && isLabel(&claims[len(claims)-1]) {
		claims = claims[:len(claims)-1]
	}
	subjectFirst := referents[0].from < claims[0].from
	if len(referents) > 1 && subjectFirst != (referents[len(referents)-1].from < claims[len(claims)-1].from) {
		return
	}
	for i := range claims {
		c := &claims[i]
		before, _ := slices.BinarySearchFunc(referents, c.from, func(ref referent, at int32) int { return int(ref.from - at) })
		if subjectFirst {
			before--
		}
		c.referent = first + int32(min(before, len(referents)-1))
	}
}
