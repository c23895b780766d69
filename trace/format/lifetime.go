package format

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// start opens a conversation that later records may add to.
func (r *reader) start(format string, promises trace.Promises, at tape.Value) *conversation {
	c := newConversation(r.store, r.name, format, promises, at)
	if r.gap != nil {
		c.Gap(*r.gap)
	}
	c.idleSince = r.clock
	r.open = append(r.open, c)
	r.traces++
	return c
}

// announce tells the hooks of new conversations, once their first record has named them.
func (r *reader) announce() {
	for _, c := range r.open[r.announced:] {
		r.hooks.Begin(c.Trace())
	}
	r.announced = len(r.open)
}

// A conversation ends early when this many changes have come for others and none
// for it, so that memory does not grow with the log. One with an open call waits longer.
const (
	idleLimit     = 50_000
	openIdleLimit = 10 * idleLimit
	sweepEvery    = 256
)

func (r *reader) sweep() {
	for _, c := range r.open {
		if version := c.Trace().Version(); version != c.version {
			r.clock += version - c.version
			c.version, c.idleSince = version, -1
		}
	}
	r.endWhere(func(c *conversation) bool {
		if c.idleSince < 0 {
			c.idleSince = r.clock
		}
		idle := r.clock - c.idleSince
		return idle > openIdleLimit || idle > idleLimit && !c.hasOpenCall()
	})
}

// finish ends a conversation that the log says is over.
func (r *reader) finish(done *conversation) {
	r.endWhere(func(c *conversation) bool { return c == done })
}

func (r *reader) endWhere(over func(*conversation) bool) {
	r.announce()
	r.open = slices.DeleteFunc(r.open, func(c *conversation) bool {
		if !over(c) {
			return false
		}
		if c.release != nil {
			c.release()
		}
		c.End()
		r.reportStrangers(c)
		r.hooks.End(c.Trace())
		return true
	})
	r.announced = len(r.open)
}

// reportGrowth tells the hooks which conversations changed since it last did.
func (r *reader) reportGrowth() {
	for _, c := range r.open {
		r.reportStrangers(c)
		if t := c.Trace(); t.Version() != c.reported {
			c.reported = t.Version()
			r.hooks.Grow(t)
		}
	}
}

func (r *reader) reportStrangers(c *conversation) {
	for _, problem := range c.strangers {
		r.hooks.Problem(problem)
	}
	c.strangers = nil
}

// readHeldBack reads what is held back in case more of it comes.
func (r *reader) readHeldBack() {
	r.flushStreams()
	for _, j := range r.journals {
		if held, ok := r.journalReaders[j].(flusher); ok {
			held.flush()
		}
	}
	r.announce()
}

// end closes the log, and says why if it held no trace.
func (r *reader) end(forced string, failed bool) {
	r.readHeldBack()
	r.endWhere(func(*conversation) bool { return true })
	if problem, worthTelling := r.verdict(forced, failed); worthTelling {
		r.hooks.Problem(problem)
	}
}
