// Package journal has a file for each log whose records make sense only together.
//
// A journal sees the engine through [engine.Host], and uses nothing of another's file.
// What several need is in a file that declares no format, as this one.
package journal

import (
	"hash/maphash"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// byName is the open conversations of a journal that names one in each record.
type byName struct {
	host     engine.Host
	format   string
	promises trace.Promises
	open     map[string]*message.Conversation
}

func newByName(h engine.Host, format string, promises trace.Promises) *byName {
	return &byName{h, format, promises, map[string]*message.Conversation{}}
}

// named is the open conversation of that name, which starts at record if there is none.
func (n *byName) named(name string, record tape.Value) *message.Conversation {
	c := n.open[name]
	if c == nil {
		c = n.host.Start(n.format, n.promises, record)
		n.keep(name, c)
	}
	c.TakeUp()
	return c
}

func (n *byName) keep(name string, c *message.Conversation) {
	name = strings.Clone(name)
	c.Describe(name, "")
	c.OnEnd = func() { delete(n.open, name) }
	c.Owner, c.SharesName = message.Stateless{}, false
	n.open[name] = c
}

// finish ends the conversation of that name, if it is open.
func (n *byName) finish(name string) {
	if c := n.open[name]; c != nil {
		n.host.Finish(c)
	}
}

// current is the conversation of a journal that has one at a time, and names it only in a header.
type current struct {
	*message.Conversation
	host     engine.Host
	format   string
	promises trace.Promises
}

func newCurrent(h engine.Host, format string, promises trace.Promises) current {
	return current{host: h, format: format, promises: promises}
}

// begin ends the last conversation and begins another, unless the header only resumes it.
func (c *current) begin(name string, header tape.Value) {
	if c.isOpen() && name != "" && c.Trace().ID == name {
		return
	}
	if c.isOpen() {
		c.host.Finish(c.Conversation)
	}
	c.Conversation = c.host.Start(c.format, c.promises, header)
	c.Describe(name, "")
}

// ensure begins a conversation for a log whose header is lost.
func (c *current) ensure(record tape.Value) {
	if !c.isOpen() {
		c.begin("", record)
		c.Trace().Promises.JoinedMidway = true
	}
}

func (c *current) isOpen() bool { return c.Conversation != nil && !c.Trace().Ended }

var idSeed = maphash.MakeSeed()

// idHash stands for the ID of a record in a table that has an entry for each, and keeps no record alive.
func idHash(id tape.Value) uint64 { return maphash.String(idSeed, id.Raw()) }
