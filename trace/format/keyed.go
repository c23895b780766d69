package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// keyed is the open conversations of a journal, by name.
type keyed struct {
	reader   *reader
	format   string
	promises trace.Promises
	open     map[string]*conversation
}

func (r *reader) keyed(format string, promises trace.Promises) *keyed {
	return &keyed{r, format, promises, map[string]*conversation{}}
}

// named is the open conversation of that name, which starts at record if there is none.
func (k *keyed) named(name string, record tape.Value) *conversation {
	c := k.open[name]
	if c == nil {
		c = k.reader.start(k.format, k.promises, record)
		k.keep(name, c)
	}
	return c
}

func (k *keyed) keep(name string, c *conversation) {
	name = strings.Clone(name)
	c.describe(name, "")
	c.release = func() { delete(k.open, name) }
	k.open[name] = c
}

// finish ends the conversation of that name, if it is open.
func (k *keyed) finish(name string) {
	if c := k.open[name]; c != nil {
		k.reader.finish(c)
	}
}

// current is the conversation of a journal that has one at a time, and names it only in a header.
type current struct {
	*conversation
	reader   *reader
	format   string
	promises trace.Promises
}

func (r *reader) current(format string, promises trace.Promises) current {
	return current{reader: r, format: format, promises: promises}
}

// begin ends the last conversation, unless the header only resumes it, and reports whether it began another.
func (c *current) begin(name string, header tape.Value) bool {
	if c.isOpen() && name != "" && c.Trace().ID == name {
		return false
	}
	if c.isOpen() {
		c.reader.finish(c.conversation)
	}
	c.conversation = c.reader.start(c.format, c.promises, header)
	c.describe(name, "")
	return true
}

// ensure begins a conversation for a log whose header is lost, and reports whether it did.
func (c *current) ensure(record tape.Value) bool {
	if c.isOpen() {
		return false
	}
	c.begin("", record)
	c.Trace().Promises.JoinedMidway = true
	return true
}

func (c *current) isOpen() bool { return c.conversation != nil && !c.Trace().Ended }
