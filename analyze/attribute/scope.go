package attribute

import (
	"slices"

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
