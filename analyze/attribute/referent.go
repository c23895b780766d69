package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
)

// referent is what one or more mentions add up to, such as the call for Oslo on Monday.
type referent struct {
	calls    set
	from, to int32 // the tokens from its first mention to its last
	best     *mention
	others   [2]*mention // that narrowed it further
	sentence int32
	clause   int32
	several  bool // it covers more than one subject
}

// narrowTo keeps the calls that a further mention leaves.
func (ref *referent) narrowTo(calls set, by *mention) {
	narrower := len(calls) < len(ref.calls)
	if ref.calls = calls; by.grade > ref.best.grade {
		ref.best, by, narrower = by, ref.best, len(calls) < len(by.calls)
	}
	if narrower {
		ref.others = [...]*mention{by, ref.others[0]}
	}
}

// narrowBy takes on the names of an outer subject that this one is part of.
func (ref *referent) narrowBy(calls set, outer *referent) {
	ref.narrowTo(calls, outer.best)
	if outer.others[0] != nil && !outer.several {
		ref.others = [...]*mention{outer.others[0], outer.best}
	}
}

// absorb narrows a referent by a mention, unless they have no call in common.
func (r *reading) absorb(ref *referent, m *mention) bool {
	both := r.intersect(ref.calls, m.calls)
	if len(both) == 0 || ref.several {
		return false
	}
	ref.narrowTo(both, m)
	ref.to = m.to
	return true
}

func (r *reading) addReferents(sentence int32, within []mention) {
	b, first := &r.binder, len(r.binder.referents)
	best := faint
	for i := range within {
		best = max(best, within[i].grade)
	}
	clause, at := int32(0), r.Sentences[sentence].From
	for i := range within {
		m := &within[i]
		if len(within) > 1 {
			clause, at = clause+r.clauseBreaks(at, m.from), m.to-1
		}
		n := len(b.referents)
		if n > first && b.referents[n-1].clause == clause && r.absorb(&b.referents[n-1], m) {
			continue
		}
		if m.grade > faint || best == faint || len(m.calls) > 1 {
			b.referents = append(b.referents, referent{calls: m.calls, from: m.from, to: m.to, best: m, sentence: sentence, clause: clause})
		}
	}
	for i := first; i < len(b.referents); i++ {
		r.narrow(&b.referents[i], within)
	}
}

// narrow lets the "Tuesday" of one clause take its city from an earlier one, or from a heading.
func (r *reading) narrow(ref *referent, within []mention) {
	const reach = 6
	if len(ref.calls) == 1 && ref.best.grade == whole {
		return
	}
	by := func(outer *referent) {
		if both := r.intersect(ref.calls, outer.calls); len(both) > 0 && len(both) < len(ref.calls) || slices.Equal(outer.calls, ref.calls) {
			ref.narrowBy(both, outer)
		}
	}
	at, _ := slices.BinarySearchFunc(within, ref.from, func(m mention, from int32) int { return int(m.from - from) })
	for i := at - 1; i >= max(0, at-reach); i-- {
		by(&referent{calls: within[i].calls, best: &within[i]})
	}
	s := &r.Sentences[ref.sentence]
	for _, outer := range [...]int32{s.Column, s.Under} {
		if t := r.topicAt(outer); t.referent != none && t.tie <= framed {
			by(&r.binder.referents[t.referent])
		}
	}
}

// clauseBreaks counts where a clause starts after token from, up to token to.
func (r *reading) clauseBreaks(from, to int32) (count int32) {
	for at := from + 1; at <= to; at++ {
		token := &r.tokens[at]
		if token.After(lex.Comma|lex.Semicolon|lex.Stop|lex.Bar) || token.Kind == lex.Word && cue.Of(token).Has(cue.Conjunction) {
			count++
		}
	}
	return count
}

// withoutQuotedAliases reads a result's name as a value where the answer names its subjects
// by their arguments, as in "ORD-7: Blue kettle".
func (r *reading) withoutQuotedAliases(s *outline.Sentence, within []mention) []mention {
	isQuoted := func(m mention) bool {
		return m.grade == alias && (r.calls[m.calls[0]].spelledOut || r.tokens[m.from].Kind == lex.Number)
	}
	if !slices.ContainsFunc(within, isQuoted) {
		return within
	}
	outer := r.inherit(s)
	governed := outer.referent != none && outer.tie <= framed && !r.binder.referents[outer.referent].several &&
		r.binder.referents[outer.referent].best.grade == whole
	if governed || slices.ContainsFunc(within, func(m mention) bool { return m.grade == whole }) {
		return slices.DeleteFunc(slices.Clone(within), isQuoted)
	}
	return within
}
