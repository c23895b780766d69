// Package claim finds an answer's values, and the subject that the answer binds each to.
package claim

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/outline"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
)

// Tie is how closely a value is tied to its subject.
type Tie uint8

// The ties, closest first.
const (
	Direct  Tie = iota // they share a sentence
	Framed             // the subject heads the value's block, row, column or object
	Carried            // the subject is that of the sentence before
	Distant            // it is merely the last one named
	Implied            // none is named, and one call has just been answered
)

// Subject is what one or more mentions add up to, such as the call for Oslo on Monday.
type Subject struct {
	Calls    view.Set
	From, To int32 // the tokens from its first mention to its last
	Sentence int32
	// Names are its surest mention, and up to two that narrowed it further.
	Names [3]*subject.Mention
	// Several reports that it covers more than one subject.
	Several bool

	clause int32
}

// Grade is how surely the subject is named.
func (s *Subject) Grade() name.Grade { return s.Names[0].Grade }

// Claim is a value that the answer gives for a subject.
type Claim struct {
	*Value
	Subject int32
	Tie     Tie
	// Own is where the subject's result holds the value, and Rival where a sibling's does. Either may be nil.
	Own, Rival *Holding
	// OnlySign reports that Own is nil only because the subject's figure has the other sign.
	OnlySign bool
	// Shared reports that its sentence names other subjects too, and Paired that two lists give it its subject.
	Shared, Paired bool
}

// Topic is what a sentence is about.
type Topic struct {
	Subject int32 // None if it has none
	Via     int32 // the sentence that it was inherited from, or None
	Tie     Tie
	listed  bool // it was named as a field, "Order: 7", so the next fields are its too
}

// None stands for no subject, and no sentence.
const None = outline.None

var noTopic = Topic{Subject: None, Via: None}

// Binding is an answer's claims about the calls of one family. Its memory is reused.
type Binding struct {
	Family   view.Family
	Subjects []Subject
	Topics   []Topic // by sentence
	Claims   []Claim // in text order

	// Inferred reports that the subjects are not named, and were taken from the values.
	Inferred bool
	// Named has, by call, the grade of its surest mention.
	Named []name.Grade

	view *view.View
	text *prose.Text
}

func (b *Binding) reset(v *view.View, text *prose.Text, family view.Family) {
	b.Family, b.Inferred, b.view, b.text = family, false, v, text
	b.Subjects, b.Topics, b.Claims = b.Subjects[:0], b.Topics[:0], b.Claims[:0]
	b.Named = append(b.Named[:0], make([]name.Grade, len(v.Calls))...)
	for range text.Sentences {
		b.Topics = append(b.Topics, noTopic)
	}
}

// Bind gives each value the subject that it has among the calls of a family, given that family's mentions.
func (b *Binding) Bind(v *view.View, text *prose.Text, family view.Family, mentions []subject.Mention, values []Value) {
	b.reset(v, text, family)
	mentions = b.outsideValues(mentions, values)
	for _, m := range mentions {
		for _, call := range m.Calls[:min(len(m.Calls), view.LargestSet)] {
			b.Named[call] = max(b.Named[call], m.Grade)
		}
	}
	b.nameRecords(mentions)
	for i := range text.Sentences {
		sentence, first := &text.Sentences[i], int32(len(b.Subjects))
		var within []subject.Mention
		within, mentions = cutMentions(mentions, sentence)
		within = b.withoutQuotedAliases(sentence, within)
		b.addSubjects(int32(i), within)
		b.setTopic(int32(i), first)
		n := 0
		for n < len(values) && int(values[n].Sentence) == i {
			n++
		}
		ahead := b.aheadOfYardstick(values[:n], within)
		if ahead > 0 {
			b.bindSentence(b.inherit(sentence), values[:ahead], nil, first)
		}
		b.bindSentence(b.Topics[i], values[ahead:n], within, first)
		values = values[n:]
	}
}

// aheadOfYardstick counts the values before a first name that is only compared with, as in "It costs 5, less than B". They are not B's.
func (b *Binding) aheadOfYardstick(values []Value, names []subject.Mention) (n int) {
	if len(values) == 0 || len(names) == 0 || values[0].From >= names[0].From {
		return 0
	}
	if !b.text.Cues(max(values[0].To, names[0].From-2), names[0].From).Has(cue.Comparison) {
		return 0
	}
	for n < len(values) && values[n].From < names[0].From {
		n++
	}
	return n
}

// Imply gives every value to one call, which the answer follows without naming it.
func (b *Binding) Imply(v *view.View, text *prose.Text, call int32, values []Value) {
	b.reset(v, text, v.Calls[call].Family)
	b.Subjects = append(b.Subjects, Subject{Calls: view.Set{call}, Names: [3]*subject.Mention{{Grade: name.Whole}}})
	for i := range values {
		b.Claims = append(b.Claims, b.weighed(Claim{Value: &values[i], Tie: Implied}))
	}
}

// outsideValues drops a name that is only a part of a longer value, as "Paris" is of a result's "Paris Rent-a-Car".
func (b *Binding) outsideValues(mentions []subject.Mention, values []Value) []subject.Mention {
	isInside := func(m subject.Mention) bool {
		at, _ := slices.BinarySearchFunc(values, m.To, func(v Value, to int32) int { return cmp.Compare(v.To, to) })
		if at == len(values) || values[at].From > m.From || values[at].To-values[at].From <= m.To-m.From {
			return false
		}
		namesSubject := func(h Holding) bool {
			return m.Calls.Has(h.Call) && (h.IsName(b.view.Calls[h.Call].Text()) || h.Kind != lex.Word || m.Grade != name.Whole)
		}
		return !slices.ContainsFunc(values[at].Holders, namesSubject)
	}
	if !slices.ContainsFunc(mentions, isInside) {
		return mentions
	}
	return slices.DeleteFunc(slices.Clone(mentions), isInside)
}

// bindSentence adds the claims of one sentence, whose own subjects start at first.
func (b *Binding) bindSentence(topic Topic, values []Value, names []subject.Mention, first int32) {
	if topic.Subject == None {
		return
	}
	start := len(b.Claims)
	for i := range values {
		v := &values[i]
		for len(names) > 0 && names[0].To <= v.From {
			names = names[1:]
		}
		if len(names) > 0 && names[0].From < v.To {
			continue
		}
		c := b.weighed(Claim{Value: v, Subject: topic.Subject, Tie: topic.Tie})
		if c.Own != nil || c.Rival != nil || b.text.Tokens[v.From].Kind != lex.Word {
			b.Claims = append(b.Claims, c)
		}
	}
	if claims := b.Claims[start:]; len(claims) > 0 && topic.Tie == Direct && b.Subjects[topic.Subject].Several {
		b.share(claims, first, topic.Subject)
	}
}

// weighed is the claim with those who hold its value.
func (b *Binding) weighed(c Claim) Claim {
	calls := b.Subjects[c.Subject].Calls
	c.Own, c.Rival, c.OnlySign = nil, nil, false
	var opposite *Holding
	for i := range c.Holders {
		h := &c.Holders[i]
		agrees := h.Negative == b.isNegative(c.Value, h)
		switch isOwn := calls.Has(h.Call); {
		case isOwn && agrees:
			c.Own = closer(c.Own, h)
		case isOwn:
			opposite = h
		case b.view.Calls[h.Call].Family == b.Family && (agrees || !h.IsState):
			c.Rival = closer(c.Rival, h)
		}
	}
	if c.Own != nil || opposite == nil {
		return c
	}
	// Words can carry a sign ("down 3"), so only a sibling with that very figure makes it matter.
	switch {
	case c.Rival == nil || c.Rival.Field != opposite.Field || !opposite.IsState && c.Rival.Negative == opposite.Negative:
		c.Own = opposite
	case !opposite.IsState:
		c.OnlySign = true
	}
	return c
}

func (b *Binding) isNegative(v *Value, h *Holding) bool {
	token := &b.text.Tokens[v.From]
	if h.IsState {
		return !token.After(fact.HardMarks) && b.text.Cues(v.From-2, v.From).Has(cue.Negation)
	}
	return token.Is(lex.Negative)
}

func closer(best, h *Holding) *Holding {
	if best == nil || h.Match < best.Match {
		return h
	}
	return best
}

// IsWordy reports a word or a phrase, as against a single figure or code.
func (v *Value) IsWordy(text *prose.Text) bool {
	return v.To-v.From > 1 || text.Tokens[v.From].Kind == lex.Word
}
