package trace

import "sort"

// Declaration is a list of tools that the model was offered.
type Declaration struct {
	// List is the JSON as the API spells it. It is empty for a request that declared none.
	List Span
	// From counts the calls that were issued before it.
	From int32
	// Exact reports that the later calls were made in reply to it. Otherwise they may have been made under another list.
	Exact bool
}

// Declarations lists those that came before a call, the latest last.
func (t *Trace) Declarations(c *Call) []Declaration {
	return t.declared[:sort.Search(len(t.declared), func(i int) bool { return t.declared[i].From >= c.Issued })]
}

// Declared is the list of tools that stood when a turn began, as far as the log tells.
func (t *Trace) Declared(turn *Turn) Span {
	before := sort.Search(len(t.Calls), func(i int) bool { return t.Calls[i].Turn.Index >= turn.Index })
	if all := t.Declarations(&Call{Issued: int32(before) + 1}); len(all) > 0 {
		return all[len(all)-1].List
	}
	return Span{}
}

// Declare says which tools the calls from now on were offered.
func (b *Builder) Declare(list Span, exact bool) {
	t := b.trace
	d, n := Declaration{list, int32(len(t.Calls)), exact}, len(t.declared)
	if n == 0 && list.IsEmpty() {
		return
	}
	t.declared = append(t.declared, d)
}

// Declared is the latest list of tools.
func (b *Builder) Declared() Span {
	if n := len(b.trace.declared); n > 0 {
		return b.trace.declared[n-1].List
	}
	return Span{}
}

// SendTo says which provider the history is now sent to. It may be empty.
func (b *Builder) SendTo(provider string) {
	t := b.trace
	if t.Provider == provider {
		return
	}
	t.Provider, t.Accepted = provider, 0
	for _, turn := range t.Turns {
		if len(turn.Calls) > 0 {
			b.touch(turn)
		}
	}
}

// DroppedReasoning is where c was sent back without the reasoning that its provider requires with it.
func (t *Trace) DroppedReasoning(c *Call) (Place, bool) {
	at, dropped := t.unreasoned[c]
	return at, dropped
}

// DropReasoning records that.
func (b *Builder) DropReasoning(call *Call, at Place) {
	put(&b.trace.unreasoned, call, at)
	b.touch(call.Turn)
}
