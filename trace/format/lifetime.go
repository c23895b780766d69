package format

import (
	"cmp"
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
	if r.live {
		c.Observe(r.arrival)
	}
	c.extent = extentOf(r.record)
	if held := at.Origin(); held.Offset < c.extent.Start {
		c.extent.Start, c.extent.Line = held.Offset, held.Line
	}
	c.OnChange(func() { r.noteChange(c) })
	c.idleSince = r.clock
	r.open = append(r.open, c)
	r.traces++
	return c
}

func (r *reader) noteChange(c *conversation) {
	r.clock++
	c.idleSince, c.extent.End = r.clock, r.position
	if !c.changed {
		c.changed, r.changed = true, append(r.changed, c)
	}
}

// announce tells the sink of new conversations, once their first record has named them.
func (r *reader) announce() {
	for _, c := range r.open[r.announced:] {
		r.sink.Begin(c.Trace())
	}
	r.announced = len(r.open)
}

// Interleaved conversations stay open while memory allows, since a log does not say when one is over.
// Past the budget those that have been quiet longest are ended, but none that changed
// within the last idleLimit changes, or within openIdleLimit if it waits for a result.
const (
	openBudget    = 12 << 20
	idleLimit     = 20_000
	openIdleLimit = 1_000_000
	sweepEvery    = 16384
)

func (r *reader) sweepIfDue() {
	if r.clock-r.swept < max(sweepEvery, len(r.open)) {
		return
	}
	r.swept = r.clock
	weight := 0
	for _, c := range r.open {
		weight += c.Trace().Weight()
	}
	if weight <= openBudget {
		return
	}
	quiet := slices.DeleteFunc(slices.Clone(r.open), func(c *conversation) bool { return r.clock-c.idleSince <= idleLimit })
	slices.SortFunc(quiet, func(a, b *conversation) int { return cmp.Compare(a.idleSince, b.idleSince) })
	for _, c := range quiet {
		if weight > openBudget*3/4 && (r.clock-c.idleSince > openIdleLimit || !c.hasOpenCall()) {
			c.over, weight = true, weight-c.Trace().Weight()
		}
	}
	r.endWhere(func(c *conversation) bool { return c.over })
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
		c.OnChange(nil)
		r.expireByLog(c)
		c.End()
		c.over = true
		r.reportStrangers(c)
		r.sink.End(c.Trace(), c.extent)
		return true
	})
	r.announced = len(r.open)
}

// reportGrowth tells the sink which conversations changed since it last did.
func (r *reader) reportGrowth() {
	for _, c := range r.changed {
		if c.changed = false; !c.over {
			r.reportStrangers(c)
			r.await(c)
			r.sink.Grow(c.Trace())
		}
	}
	clear(r.changed)
	r.changed = r.changed[:0]
}

func (r *reader) reportStrangers(c *conversation) {
	for _, problem := range c.strangers {
		r.sink.Problem(problem)
	}
	c.strangers = nil
}

// readHeldBack reads what was held back in case more of it came.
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
func (r *reader) end(failed bool) {
	r.endList(false)
	r.readHeldBack()
	r.endWhere(func(*conversation) bool { return true })
	if problem, worthTelling := r.verdict(failed); worthTelling {
		r.sink.Problem(problem)
	}
}
