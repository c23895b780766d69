package trace

import (
	"slices"
	"strings"
)

// Fact is something that the log says of a run as a whole, such as its version or its tenant. Reports call it a label.
type Fact struct{ Name, Value string }

// Label notes a fact, unless one of that name is known. A long one is a text and no label, and a trace keeps only the first few.
func (b *Builder) Label(name, value string) { b.trace.label(name, value) }

func (t *Trace) label(name, value string) {
	const most, longest = 32, 128
	facts := t.Facts
	if name == "" || value == "" || len(name) > longest || len(value) > longest || len(facts) == most ||
		slices.ContainsFunc(facts, func(f Fact) bool { return f.Name == name }) {
		return
	}
	t.Facts = append(t.Facts, Fact{strings.Clone(name), strings.Clone(value)})
}
