package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
)

// tie is how closely a value is tied to its subject.
type tie uint8

const (
	direct  tie = iota // they share a sentence
	framed             // the subject heads the value's block, row, column or object
	carried            // the subject is that of the sentence before
	distant            // it is merely the last one named
	implied            // none is named, and one call has just been answered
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

// topic is what a sentence is about.
type topic struct {
	referent int32
	via      int32 // the sentence that it was inherited from
	tie      tie
	listed   bool // it was named as a field, "Order: 7", so the next fields are its too
}

var noTopic = topic{referent: none, via: none}

// binder holds the subjects that an answer speaks of.
type binder struct {
	referents []referent // of all families
	topics    []topic    // by sentence, for the family at hand
}

// mentionsIn cuts off the mentions before a sentence, and splits off those in it.
func mentionsIn(mentions []mention, s *outline.Sentence) (within, after []mention) {
	for len(mentions) > 0 && mentions[0].from < s.From {
		mentions = mentions[1:]
	}
	n := 0
	for n < len(mentions) && mentions[n].from < s.To {
		n++
	}
	return mentions[:n], mentions[n:]
}

// bindFamily gives each value the subject that it has among the calls of one family.
func (r *reading) bindFamily(mentions []mention) {
	b, family := &r.binder, mentions[0].family
	b.topics = slices.Grow(b.topics[:0], len(r.Sentences))[:len(r.Sentences)]
	for i := range b.topics {
		b.topics[i] = noTopic
	}
	r.nameRecords(mentions)
	values := r.values
	for i := range r.Sentences {
		var within []mention
		within, mentions = mentionsIn(mentions, &r.Sentences[i])
		n := 0
		for n < len(values) && int(values[n].sentence) == i {
			n++
		}
		first := len(b.referents)
		within = r.withoutQuotedAliases(&r.Sentences[i], within)
		r.addReferents(int32(i), within)
		r.setTopic(int32(i), first)
		r.bindSentence(family, values[:n], within, first)
		values = values[n:]
	}
}

// withoutQuotedAliases reads a result's name as a value where the answer names its subjects
// by their arguments, as in "ORD-7: Blue kettle".
func (r *reading) withoutQuotedAliases(s *outline.Sentence, within []mention) []mention {
	isQuoted := func(m mention) bool { return m.grade == alias && r.calls[m.calls[0]].spelledOut }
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

// nameRecords gives each row and object the subject that its short members name.
func (r *reading) nameRecords(mentions []mention) {
	b := &r.binder
	for i := range r.Sentences {
		s := &r.Sentences[i]
		if s.Record == outline.None {
			continue
		}
		var within []mention
		within, mentions = mentionsIn(mentions, s)
		for m := range within {
			m, record := &within[m], &b.topics[s.Record]
			if record.referent == none {
				*record = topic{referent: int32(len(b.referents)), via: none, tie: framed}
				b.referents = append(b.referents, referent{calls: m.calls, from: m.from, to: m.to, best: m, sentence: int32(i)})
				continue
			}
			ref := &b.referents[record.referent]
			remark := int32(i) != ref.sentence && (s.To-s.From > m.to-m.from+2 || m.grade < ref.best.grade)
			if !r.absorb(ref, m) && !remark {
				ref.calls, ref.several = r.unite(ref.calls, m.calls), true
			}
		}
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

func (r *reading) topicAt(sentence int32) topic {
	if sentence == outline.None {
		return noTopic
	}
	return r.binder.topics[sentence]
}

// setTopic takes the referents from first on as the sentence's own.
func (r *reading) setTopic(sentence int32, first int) {
	b := &r.binder
	own := b.referents[first:]
	if len(own) == 0 {
		if b.topics[sentence].referent == none {
			b.topics[sentence] = r.inherit(&r.Sentences[sentence])
		} else {
			r.narrow(&b.referents[b.topics[sentence].referent], nil)
		}
		return
	}
	all := own[0]
	for i := range own[1:] {
		other := &own[i+1]
		if both := r.intersect(all.calls, other.calls); !all.several && len(both) == min(len(all.calls), len(other.calls)) {
			all.narrowBy(both, other)
		} else {
			all.calls, all.several = r.unite(all.calls, other.calls), true
		}
	}
	b.topics[sentence] = topic{referent: int32(first), via: none, listed: r.isField(&own[0])}
	if len(own) > 1 {
		b.topics[sentence].referent = int32(len(b.referents))
		b.referents = append(b.referents, all)
	}
}

// isField reports whether a subject is named as the value of a short label.
func (r *reading) isField(ref *referent) bool {
	const longestLabel = 4
	start := r.Sentences[ref.sentence].From
	return ref.from > start && ref.from-start <= longestLabel && r.tokens[ref.from].After(lex.Colon)
}

func (r *reading) inherit(s *outline.Sentence) topic {
	under, before := r.topicAt(s.Under), r.topicAt(s.Before)
	under.via, under.tie, under.listed = s.Under, max(under.tie, framed), false
	if column := r.topicAt(s.Column); column.referent != none && column.tie == direct {
		return r.cross(column, under, s.Column)
	}
	if before.referent == none || before.referent == under.referent {
		return under
	}
	before.via = s.Before
	switch {
	case s.Link == outline.Apart:
		before.tie, before.listed = distant, false
	case before.listed:
		before.tie = max(before.tie, framed)
	case s.Link == outline.Continues:
		before.tie = max(before.tie, carried)
	default:
		before.tie = distant
	}
	if under.referent == none || under.tie > framed {
		return before
	}
	outer, inner := &r.binder.referents[under.referent], &r.binder.referents[before.referent]
	switch {
	case outer.several || before.tie == framed:
		return before
	case s.Link == outline.Continues && !slices.Equal(outer.calls, inner.calls):
		return noTopic
	}
	return under
}

// cross is the topic of a table cell whose column names a subject.
func (r *reading) cross(column, row topic, head int32) topic {
	b := &r.binder
	column.via, column.tie, column.listed = head, framed, false
	if row.referent == none || row.tie > framed {
		return column
	}
	ref := b.referents[column.referent]
	if both := r.intersect(ref.calls, b.referents[row.referent].calls); len(both) > 0 {
		ref.narrowBy(both, &b.referents[row.referent])
	} else if r.Sentences[b.referents[row.referent].sentence].Record != outline.None {
		return noTopic // a matrix of one subject against another
	}
	column.referent = int32(len(b.referents))
	b.referents = append(b.referents, ref)
	return column
}
