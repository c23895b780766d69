package engine

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// openConversations is the conversations that later records may add to.
type openConversations struct {
	list      []*openConversation // in the order in which they started
	announced int                 // how many of list the sink knows of
	changed   []*openConversation // since the sink was last told
	clock     int                 // counts changes to conversations
	swept     int                 // the clock at the last sweep
	gap       *trace.Place        // the unreadable record just before this one
}

type openConversation struct {
	*message.Conversation
	extent    Extent
	idleSince int  // the clock at the last change
	changed   bool // since the sink was last told
	over      bool
	awaited   int // how many of its calls have had their timeout started
}

func (r *reader) Start(format string, promises trace.Promises, at tape.Value) *message.Conversation {
	return r.start(format, promises, at).Conversation
}

func (r *reader) start(format string, promises trace.Promises, at tape.Value) *openConversation {
	c := &openConversation{
		Conversation: message.NewConversation(r.log, r.nameOf(at), format, promises, at),
		extent:       extentOf(r.record),
		idleSince:    r.open.clock,
	}
	c.Trace().Rearranged = r.log.IsRearranged()
	if r.open.gap != nil {
		c.Gap(*r.open.gap)
	}
	if r.live.isLive {
		c.Observe(r.arrival)
	}
	if origin := at.Origin(); origin.Offset < c.extent.Start {
		c.extent.Start, c.extent.Line = origin.Offset, origin.Line
	}
	c.OnChange(func() { r.noteChange(c) })
	r.open.list = append(r.open.list, c)
	r.seen.traces++
	return c
}

// whole builds the trace of an exchange that no other record adds to. It is safe on any goroutine.
func (r *reader) whole(store trace.Store, x *message.Exchange) *message.Conversation {
	c := message.NewConversation(store, r.nameOf(x.Record), x.Dialect.Name, x.Dialect.Promises, x.Record)
	_, c.Borrow = store.(recordStore)
	history.ReadWhole(c, x)
	return c
}

// deliver gives the sink a trace that came whole.
func (r *reader) deliver(c *message.Conversation, extent Extent) {
	r.announce()
	r.seen.traces++
	r.accountForMessages(c)
	r.sink.Whole(c.Trace(), extent)
	// Traces that come whole make the open ones older too.
	const changesPerTrace = 8
	r.open.clock += changesPerTrace
	r.sweepIfDue()
}

func (r *reader) noteChange(c *openConversation) {
	r.open.clock++
	c.idleSince, c.extent.End = r.open.clock, r.position
	if !c.changed {
		c.changed = true
		r.open.changed = append(r.open.changed, c)
	}
}

// markGap tells the open conversations, and any that starts with the next record, that they may lack a line.
func (open *openConversations) markGap(line int) {
	open.gap = &trace.Place{Line: int32(line), Message: trace.NoMessage}
	// Only the latest few are told, or a log of many conversations and many broken lines would take their product in memory.
	const told = 256
	for _, c := range open.list[max(0, len(open.list)-told):] {
		c.Gap(*open.gap)
	}
}

// awaitsResults reports whether the latest conversation has an open call.
func (r *reader) awaitsResults() bool {
	list := r.open.list
	return len(list) > 0 && list[len(list)-1].HasOpenCall()
}

// announce tells the sink of new conversations, once their first record has named them.
func (r *reader) announce() {
	for _, c := range r.open.list[r.open.announced:] {
		r.sink.Begin(c.Trace())
	}
	r.open.announced = len(r.open.list)
}

// reportGrowth tells the sink which conversations changed since it last did.
func (r *reader) reportGrowth() {
	for _, c := range r.open.changed {
		c.changed = false
		if !c.over {
			r.accountForMessages(c.Conversation)
			r.await(c)
			r.sink.Grow(c.Trace())
		}
	}
	clear(r.open.changed)
	r.open.changed = r.open.changed[:0]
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
	open := &r.open
	if open.clock-open.swept < max(sweepEvery, len(open.list)) {
		return
	}
	open.swept = open.clock
	weight := 0
	for _, c := range open.list {
		weight += c.Trace().Weight()
	}
	if weight <= openBudget {
		return
	}
	quiet := slices.DeleteFunc(slices.Clone(open.list), func(c *openConversation) bool { return open.clock-c.idleSince <= idleLimit })
	slices.SortFunc(quiet, func(a, b *openConversation) int { return cmp.Compare(a.idleSince, b.idleSince) })
	for _, c := range quiet {
		if weight <= openBudget*3/4 {
			break
		}
		if open.clock-c.idleSince > openIdleLimit || !c.HasOpenCall() {
			c.over = true
			weight -= c.Trace().Weight()
		}
	}
	r.endWhere(func(c *openConversation) bool { return c.over })
}

func (r *reader) Finish(done *message.Conversation) {
	r.endWhere(func(c *openConversation) bool { return c.Conversation == done })
}

func (r *reader) endWhere(isOver func(*openConversation) bool) {
	r.announce()
	for _, c := range r.open.list {
		if isOver(c) {
			r.endConversation(c)
		}
	}
	r.open.list = slices.DeleteFunc(r.open.list, func(c *openConversation) bool { return c.over })
	r.open.announced = len(r.open.list)
}

func (r *reader) endConversation(c *openConversation) {
	if c.OnEnd != nil {
		c.OnEnd()
	}
	c.OnChange(nil)
	expireByLog(c.Conversation, r.config.Timeout)
	c.End()
	c.over = true
	r.accountForMessages(c.Conversation)
	r.sink.End(c.Trace(), c.extent)
}

// end reads what was held back in case more of it came, and ends every conversation.
func (r *reader) end() {
	r.endList(false)
	r.streams.Flush()
	for _, j := range r.config.Journals {
		if holder, ok := r.journals.readers[j].(Flusher); ok {
			holder.Flush()
		}
	}
	r.endWhere(func(*openConversation) bool { return true })
}
