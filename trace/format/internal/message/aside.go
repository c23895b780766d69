package message

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/internal/pack"
)

// Aside is what a reader and the engine agree on, so that a quiet conversation can wait on disk.
type Aside struct {
	// Owner is set by a reader that calls TakeUp before each use of the conversation. Without one it stays in memory.
	Owner Owner
	// Shelf is set by the engine while the conversation is put aside.
	Shelf Shelf
	// SharesName marks a conversation that a later one of the same name need not be the rest of.
	SharesName bool
	// Unobserved marks one whose calls are not timed by their arrival in a live log.
	Unobserved bool
	// Cut is set before OnEnd when a limit ends the conversation, and the log may hold more of it.
	Cut bool
}

// Owner is what a reader knows of one conversation.
type Owner interface {
	// Pack codes what is large or points into the trace. Having written that, it lets go of it.
	Pack(*pack.Coder)
}

// Stateless is the Owner for a reader that knows nothing but the conversation itself.
type Stateless struct{}

// Pack codes nothing.
func (Stateless) Pack(*pack.Coder) {}

// Shelf holds a conversation that is put aside.
type Shelf interface{ TakeUp() }

// Mark is something that the rest of a conversation would repeat. One field is set, or a history with its name.
type Mark struct {
	Name, ID string
	History  uint64
}

// Trace is the trace as built so far. While the conversation is put aside, it has only its description.
func (c *Conversation) Trace() *trace.Trace { return c.trace }

// TakeUp brings the conversation back, if it was put aside.
func (c *Conversation) TakeUp() {
	if c.Shelf != nil {
		c.Shelf.TakeUp()
	}
}

// Pack moves the conversation into a coder, or back out of it.
func (c *Conversation) Pack(coder *pack.Coder) {
	if coder.Reading {
		c.Builder = new(trace.Builder)
	}
	c.Builder.Pack(coder, c.trace)
	c.Owner.Pack(coder)
	if !coder.Reading {
		c.Builder = nil
	}
}
