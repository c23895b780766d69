package claim

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/subject"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
)

// Infer binds an answer that has no name that was recognised, as when it translates them.
// Each sentence or table row is taken to be about the one call that holds its first value.
func (b *Binding) Infer(v *view.View, text *prose.Text, family view.Family, values []Value) {
	b.reset(v, text, family)
	b.Inferred = true
	rowOf := func(value *Value) int32 {
		if record := text.Sentences[value.Sentence].Record; record != None {
			return record
		}
		return value.Sentence
	}
	row := int32(None)
	for i := range values {
		value := &values[i]
		holder := b.soleHolder(value)
		if holder == None {
			continue
		}
		if rowOf(value) != row {
			row = rowOf(value)
			m := &subject.Mention{From: value.From, To: value.To, Calls: view.Set{holder}, Grade: name.Partial}
			b.Subjects = append(b.Subjects, subjectOf(m, value.Sentence))
		}
		b.Claims = append(b.Claims, b.weighed(Claim{Value: value, Subject: int32(len(b.Subjects) - 1), Tie: Framed}))
	}
}

// soleHolder is the only call of the family that holds a value, or None.
func (b *Binding) soleHolder(value *Value) int32 {
	holder := int32(None)
	for _, h := range value.Holders {
		if b.view.Calls[h.Call].Family != b.Family || h.Call == holder {
			continue
		}
		if holder != None || h.IsState {
			return None
		}
		holder = h.Call
	}
	return holder
}
