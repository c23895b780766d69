package engine

import (
	"cmp"
	"container/list"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/spool"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// openConversations is the conversations that later records may add to.
type openConversations struct {
	list    []*openConversation // those in memory
	aside   list.List           // of the others, in the order in which they were put aside
	fresh   []*openConversation // that the sink does not know of yet
	latest  *openConversation   // to start
	changed []*openConversation // since the sink was last told
	clock   int                 // counts changes to conversations
	swept   int                 // the clock at the last sweep
	gap     *trace.Place        // the unreadable record just before this one
	lastGap int32               // the line of the latest
}

type openConversation struct {
	*message.Conversation
	reader    *reader
	extent    Extent
	place     *list.Element // in aside
	packed    spool.Ticket
	number    int   // counts the conversations before it
	toldGap   int32 // the line of the latest unreadable record that it knows of, or started after
	unrested  bool  // it was put aside with a last turn that only Rest lets be judged
	idleSince int   // the clock at the last change
	changed   bool  // since the sink was last told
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
		reader:       r,
		number:       r.seen.traces,
		toldGap:      r.open.lastGap,
	}
	r.labelByWrappers(c.Conversation)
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
	r.open.list, r.open.fresh = append(r.open.list, c), append(r.open.fresh, c)
	r.open.latest = c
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
	r.labelByWrappers(c)
	r.accountForMessages(c)
	r.refusals.give(c.Trace())
	r.markAbridged(c.Trace())
	r.sink.Whole(c.Trace(), extent)
	// Traces that come whole make the open ones older too.
	const changesPerTrace = 8
	r.open.clock += changesPerTrace
	r.sweepIfDue()
}

func (r *reader) noteChange(c *openConversation) {
	r.open.clock++
	r.refusals.give(c.Trace())
	r.markAbridged(c.Trace())
	c.idleSince, c.extent.End = r.open.clock, r.position
	if !c.changed {
		c.changed = true
		r.open.changed = append(r.open.changed, c)
	}
	r.open.tellGap(c)
}

// tellGap tells a conversation of the latest unreadable record, unless it knows. That is no sign of life.
func (open *openConversations) tellGap(c *openConversation) {
	if c.toldGap != open.lastGap {
		c.toldGap = open.lastGap
		t := c.Trace()
		t.Gaps = append(t.Gaps, trace.Place{Line: open.lastGap, Message: trace.NoMessage})
	}
}

// markGap tells the open conversations, and any that starts with the next record, that they may lack a line.
func (open *openConversations) markGap(line int) {
	open.gap = &trace.Place{Line: int32(line), Message: trace.NoMessage}
	open.lastGap = open.gap.Line
	// The others learn of the latest one when they change or end, or a log of many conversations and many broken lines
	// would take their product in memory.
	const told = 256
	for _, c := range open.list[max(0, len(open.list)-told):] {
		c.toldGap = open.lastGap
		c.Gap(*open.gap)
	}
}

// awaitsResults reports whether the latest conversation has an open call.
func (r *reader) awaitsResults() bool {
	if r.open.latest != nil {
		r.open.latest.Conversation.TakeUp()
	}
	return len(r.open.list) > 0 && slices.MaxFunc(r.open.list, byStart).HasOpenCall()
}

func byStart(a, b *openConversation) int { return cmp.Compare(a.number, b.number) }

// announce tells the sink of new conversations, once their first record has named them.
func (r *reader) announce() {
	for _, c := range r.open.fresh {
		if !c.SharesName {
			r.checkName(c.Trace())
		}
		r.sink.Begin(c.Trace())
	}
	clear(r.open.fresh)
	r.open.fresh = r.open.fresh[:0]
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

func (r *reader) Finish(done *message.Conversation) {
	done.TakeUp()
	r.announce()
	for i, c := range slices.Backward(r.open.list) {
		if c.Conversation == done {
			r.open.list = slices.Delete(r.open.list, i, i+1)
			r.endConversation(c)
			return
		}
	}
}

func (r *reader) endConversation(c *openConversation) {
	if c.OnEnd != nil {
		c.OnEnd()
	}
	c.OnChange(nil)
	r.open.tellGap(c)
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
	r.endAll()
	r.countLost()
}

// endAll ends the conversations in the order in which they started.
func (r *reader) endAll() {
	r.announce()
	all := r.open.list
	for place := r.open.aside.Front(); place != nil; place = place.Next() {
		all = append(all, place.Value.(*openConversation))
	}
	slices.SortFunc(all, byStart)
	r.open.list = nil
	// The sink is let judge what has come back from the disk, before more does.
	const mostUnjudged = 512 << 10
	unjudged := 0
	for i, c := range all {
		if c.Shelf != nil {
			r.unpack(c)
			unjudged += c.Trace().Weight()
		}
		r.endConversation(c)
		all[i] = nil
		if unjudged < mostUnjudged {
			continue
		}
		unjudged = 0
		more := r.sink.Pause()
		r.sink.Resume()
		if !more {
			return
		}
	}
}
