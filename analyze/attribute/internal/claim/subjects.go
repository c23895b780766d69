package claim

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
)

// narrowTo keeps the calls that a further mention leaves.
func (s *Subject) narrowTo(calls view.Set, by *subject.Mention) {
	narrower := len(calls) < len(s.Calls)
	s.Calls = calls
	if by.Grade > s.Grade() {
		s.Names[0], by = by, s.Names[0]
		narrower = len(calls) < len(by.Calls)
	}
	if narrower {
		s.Names[1], s.Names[2] = by, s.Names[1]
	}
}

// narrowBy takes on the names of an outer subject that this one is part of.
func (s *Subject) narrowBy(calls view.Set, outer *Subject) {
	s.narrowTo(calls, outer.Names[0])
	if outer.Names[1] != nil && !outer.Several {
		s.Names[1], s.Names[2] = outer.Names[1], outer.Names[0]
	}
}

// absorb narrows a subject by a mention, and reports false if they have no call in common.
func (s *Subject) absorb(m *subject.Mention) bool {
	both := s.Calls.Intersect(m.Calls)
	if len(both) == 0 || s.Several {
		return false
	}
	s.narrowTo(both, m)
	s.To = m.To
	return true
}

func subjectOf(m *subject.Mention, sentence int32) Subject {
	return Subject{Calls: m.Calls, From: m.From, To: m.To, Names: [3]*subject.Mention{m}, Sentence: sentence}
}

// cutMentions drops the mentions before a sentence, and splits off those in it.
func cutMentions(mentions []subject.Mention, s *outline.Sentence) (within, after []subject.Mention) {
	for len(mentions) > 0 && mentions[0].From < s.From {
		mentions = mentions[1:]
	}
	n := 0
	for n < len(mentions) && mentions[n].From < s.To {
		n++
	}
	return mentions[:n], mentions[n:]
}

// nameRecords gives each row and object the subject that its short members name.
func (b *Binding) nameRecords(mentions []subject.Mention) {
	for i := range b.text.Sentences {
		cell := &b.text.Sentences[i]
		if cell.Record == None {
			continue
		}
		var within []subject.Mention
		within, mentions = cutMentions(mentions, cell)
		for n := range within {
			m, record := &within[n], &b.Topics[cell.Record]
			if record.Subject == None {
				*record = Topic{Subject: int32(len(b.Subjects)), Via: None, Tie: Framed}
				b.Subjects = append(b.Subjects, subjectOf(m, int32(i)))
				continue
			}
			s := &b.Subjects[record.Subject]
			isRemark := int32(i) != s.Sentence && (cell.To-cell.From > m.To-m.From+2 || m.Grade < s.Grade())
			absorbed := s.absorb(m)
			if !absorbed && !isRemark {
				s.Calls, s.Several = s.Calls.Unite(m.Calls), true
			}
		}
	}
}

// addSubjects joins the mentions of a clause that agree. A lone date beside a real name is a value, and no subject.
func (b *Binding) addSubjects(sentence int32, within []subject.Mention) {
	first := len(b.Subjects)
	hasName := slices.ContainsFunc(within, func(m subject.Mention) bool { return m.Grade > name.Faint })
	clause, at := int32(0), b.text.Sentences[sentence].From
	for i := range within {
		m := &within[i]
		if len(within) > 1 {
			clause += b.text.ClauseBreaks(at, m.From)
			at = m.To - 1
		}
		if n := len(b.Subjects); n > first && b.Subjects[n-1].clause == clause && b.Subjects[n-1].absorb(m) {
			continue
		}
		if m.Grade > name.Faint || !hasName || len(m.Calls) > 1 {
			s := subjectOf(m, sentence)
			s.clause = clause
			b.Subjects = append(b.Subjects, s)
		}
	}
	for i := first; i < len(b.Subjects); i++ {
		b.narrow(&b.Subjects[i], within)
	}
}

// narrow lets the "Tuesday" of one clause take its city from an earlier one, or from a heading.
func (b *Binding) narrow(s *Subject, within []subject.Mention) {
	const reach = 6
	if len(s.Calls) == 1 && s.Grade() == name.Whole {
		return
	}
	by := func(outer *Subject) {
		both := s.Calls.Intersect(outer.Calls)
		if len(both) > 0 && len(both) < len(s.Calls) || len(both) <= view.LargestSet && slices.Equal(outer.Calls, s.Calls) {
			s.narrowBy(both, outer)
		}
	}
	at, _ := slices.BinarySearchFunc(within, s.From, func(m subject.Mention, from int32) int { return cmp.Compare(m.From, from) })
	for i := at - 1; i >= max(0, at-reach); i-- {
		earlier := subjectOf(&within[i], s.Sentence)
		by(&earlier)
	}
	sentence := &b.text.Sentences[s.Sentence]
	for _, outer := range [...]int32{sentence.Column, sentence.Under} {
		if t := b.topicAt(outer); t.Subject != None && t.Tie <= Framed {
			by(&b.Subjects[t.Subject])
		}
	}
}

// withoutQuotedAliases reads a result's name as a value where an argument names the subject, as in "ORD-7: Blue kettle".
func (b *Binding) withoutQuotedAliases(s *outline.Sentence, within []subject.Mention) []subject.Mention {
	isQuoted := func(m subject.Mention) bool {
		return m.Grade == name.Alias && (b.Named[m.Calls[0]] == name.Whole || b.text.Tokens[m.From].Kind == lex.Number)
	}
	if !slices.ContainsFunc(within, isQuoted) {
		return within
	}
	outer := b.inherit(s)
	isGoverned := outer.Subject != None && outer.Tie <= Framed && !b.Subjects[outer.Subject].Several && b.Subjects[outer.Subject].Grade() == name.Whole
	if isGoverned || slices.ContainsFunc(within, func(m subject.Mention) bool { return m.Grade == name.Whole }) {
		return slices.DeleteFunc(slices.Clone(within), isQuoted)
	}
	return within
}
