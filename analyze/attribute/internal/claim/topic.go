package claim

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
)

func (b *Binding) topicAt(sentence int32) Topic {
	if sentence == None {
		return noTopic
	}
	return b.Topics[sentence]
}

// setTopic takes the subjects from first on as the sentence's own. If they are several, it adds one that covers them all.
func (b *Binding) setTopic(sentence, first int32) {
	own, topic := b.Subjects[first:], &b.Topics[sentence]
	switch {
	case len(own) == 0 && topic.Subject == None:
		*topic = b.inherit(&b.text.Sentences[sentence])
		return
	case len(own) == 0:
		b.narrow(&b.Subjects[topic.Subject], nil)
		return
	}
	*topic = Topic{Subject: first, Via: None, listed: b.isField(&own[0])}
	if len(own) == 1 {
		return
	}
	all := own[0]
	for i := range own[1:] {
		other := &own[i+1]
		both := all.Calls.Intersect(other.Calls)
		if !all.Several && len(both) == min(len(all.Calls), len(other.Calls)) {
			all.narrowBy(both, other)
		} else {
			all.Calls, all.Several = all.Calls.Unite(other.Calls), true
		}
	}
	topic.Subject = int32(len(b.Subjects))
	b.Subjects = append(b.Subjects, all)
}

// isField reports whether a subject is named as the value of a short label.
func (b *Binding) isField(s *Subject) bool {
	const longestLabel = 4
	start := b.text.Sentences[s.Sentence].From
	return s.From > start && s.From-start <= longestLabel && b.text.Tokens[s.From].After(lex.Colon)
}

// inherit is the topic of a sentence that names nothing: that of its column, its heading or the sentence before.
func (b *Binding) inherit(s *outline.Sentence) Topic {
	under := Topic{Subject: b.topicAt(s.Under).Subject, Via: s.Under, Tie: max(b.topicAt(s.Under).Tie, Framed)}
	if column := b.topicAt(s.Column); column.Subject != None && column.Tie == Direct {
		return b.cross(Topic{Subject: column.Subject, Via: s.Column, Tie: Framed}, under)
	}
	before := b.goOn(s)
	switch {
	case before.Subject == None || before.Subject == under.Subject:
		return under
	case under.Subject == None || under.Tie > Framed:
		return before
	}
	outer, inner := &b.Subjects[under.Subject], &b.Subjects[before.Subject]
	switch {
	case outer.Several || before.Tie == Framed:
		return before
	case s.Link == outline.Continues && !slices.Equal(outer.Calls, inner.Calls):
		return noTopic
	}
	return under
}

// goOn is the topic of the sentence before, as loosely as this one is linked to it.
func (b *Binding) goOn(s *outline.Sentence) Topic {
	before := b.topicAt(s.Before)
	before.Via = s.Before
	switch {
	case s.Link == outline.Apart:
		before.Tie, before.listed = Distant, false
	case before.listed:
		before.Tie = max(before.Tie, Framed)
	case s.Link == outline.Continues:
		before.Tie = max(before.Tie, Carried)
	default:
		before.Tie = Distant
	}
	return before
}

// cross is the topic of a table's cell whose column names a subject.
func (b *Binding) cross(column, row Topic) Topic {
	if row.Subject == None || row.Tie > Framed {
		return column
	}
	s, ofRow := b.Subjects[column.Subject], &b.Subjects[row.Subject]
	if both := s.Calls.Intersect(ofRow.Calls); len(both) > 0 {
		s.narrowBy(both, ofRow)
	} else if b.text.Sentences[ofRow.Sentence].Record != None {
		return noTopic // It is a matrix of one subject against another.
	}
	column.Subject = int32(len(b.Subjects))
	b.Subjects = append(b.Subjects, s)
	return column
}
