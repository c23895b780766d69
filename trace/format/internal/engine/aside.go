package engine

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/heap"
	"github.com/crosswire-tui/crosswire/internal/spool"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/internal/pack"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// A log seldom says when a conversation is over, so all stay open. The quiet ones are put aside: their state goes
// to a temporary file, and comes back when a record adds to them or when they end. No record is read twice.

// Limits bound the memory of the open conversations. Weights are in bytes, and times are counts of changes to conversations.
type Limits struct {
	// Budget is the weight past which the quietest are put aside. It grows when they are taken up again, to MostBudget.
	Budget, MostBudget int
	// Idle is the time for which a conversation must have been quiet, and SweepEvery the time between two looks.
	Idle, SweepEvery int
	// MostOpen is the count past which the quietest are ended, and MostHeld the weight, for those that cannot be put aside.
	MostOpen, MostHeld int
	// MostHeldBack is the weight of the records that a Flusher may hold back.
	MostHeldBack int
}

// DefaultLimits are the ones that docs/performance.md states.
var DefaultLimits = Limits{
	Budget: 8 << 20, MostBudget: 64 << 20,
	Idle: 10_000, SweepEvery: 8192,
	MostOpen: 100_000, MostHeld: 256 << 20, MostHeldBack: 128 << 20,
}

// shelf is where conversations are put aside.
type shelf struct {
	spool.Shelf
	coder   pack.Coder
	takenUp int // the weight of all that records have called back
}

func (r *reader) Limits() Limits { return r.config.Limits }

func (r *reader) sweepIfDue() {
	open := &r.open
	if open.clock-open.swept >= max(r.config.Limits.SweepEvery, min(len(open.list), r.config.Limits.Idle)) {
		open.swept = open.clock
		r.sweep()
	}
}

func (r *reader) sweep() {
	open, limits := &r.open, r.config.Limits
	budget := min(limits.Budget+r.shelf.takenUp, limits.MostBudget)
	weight := 0
	for _, c := range open.list {
		weight += c.Trace().Weight()
	}
	const many = 10_000
	if open.aside.Len()+len(open.list) > many || min(weight, budget) > 2*limits.Budget {
		heap.Loosen()
	}
	if weight <= budget {
		return
	}
	r.announce()
	r.reportGrowth()
	for _, c := range r.quietest() {
		if weight <= budget {
			break
		}
		own := c.Trace().Weight()
		switch {
		case r.putAside(c):
			weight -= own
		case weight > limits.MostHeld:
			r.cut(c)
			weight -= own
		}
	}
	open.list = slices.DeleteFunc(open.list, func(c *openConversation) bool { return c.over || c.Shelf != nil })
	for open.aside.Len() > 0 && open.aside.Len()+len(open.list) > limits.MostOpen {
		c := open.aside.Front().Value.(*openConversation)
		r.unpack(c)
		r.cut(c)
	}
}

// quietest lists the conversations in memory that are quiet, the longest so first.
func (r *reader) quietest() []*openConversation {
	// A long conversation is dear to move, so it must have been quiet for longer: one change for so many bytes.
	const bytesPerChange = 1024
	quiet := slices.DeleteFunc(slices.Clone(r.open.list), func(c *openConversation) bool {
		return r.open.clock-c.idleSince <= max(r.config.Limits.Idle, c.Trace().Weight()/bytesPerChange-bytesPerChange)
	})
	slices.SortFunc(quiet, func(a, b *openConversation) int { return cmp.Compare(a.idleSince, b.idleSince) })
	return quiet
}

// putAside reports whether the conversation's reader and the sink allow it.
func (r *reader) putAside(c *openConversation) bool {
	isTimed := r.live.isLive && r.config.Timeout != 0 && slices.ContainsFunc(c.Trace().Calls, canExpire)
	if c.Owner == nil || isTimed || !r.sink.PutAside(c.Trace(), c.extent) {
		return false
	}
	c.unrested = r.live.isLive && awaitsRest(c.Trace())
	coder := &r.shelf.coder
	*coder = pack.Coder{Bytes: coder.Bytes[:0]}
	c.Pack(coder)
	r.shelf.Put(&c.packed, coder.Bytes)
	c.Shelf, c.place = c, r.open.aside.PushBack(c)
	return true
}

func canExpire(call *trace.Call) bool {
	return call.Status() == trace.Pending && !call.Has(trace.ProviderRun)
}

// awaitsRest reports a last turn that has some results, and waits for another or for a call.
func awaitsRest(t *trace.Trace) bool {
	if len(t.Turns) == 0 {
		return false
	}
	last := t.Turns[len(t.Turns)-1]
	isStray := func(result *trace.Result) bool { return result.Call == nil }
	isPending := func(call *trace.Call) bool { return call.Status() == trace.Pending }
	return !last.Rested && len(last.Results) > 0 && (slices.ContainsFunc(last.Results, isStray) || slices.ContainsFunc(last.Calls, isPending))
}

// TakeUp brings a conversation back for its reader.
func (c *openConversation) TakeUp() {
	r := c.reader
	r.unpack(c)
	c.idleSince = r.open.clock
	r.open.list = append(r.open.list, c)
	// One that comes back tells of others that will, and all of them grow.
	const foresight = 8
	r.shelf.takenUp = min(r.shelf.takenUp+foresight*c.Trace().Weight(), r.config.Limits.MostBudget)
}

func (r *reader) unpack(c *openConversation) {
	bytes, err := r.shelf.Take(&c.packed)
	if err != nil {
		cause := "the conversation that starts here was put aside, and could not be read back: " + err.Error()
		r.sink.Problem(source.Problem{Source: c.Trace().Source, Line: c.Trace().Line, Cause: cause})
		c.awaited = 0
	}
	c.Pack(&pack.Coder{Bytes: bytes, Reading: true})
	r.open.aside.Remove(c.place)
	c.Shelf, c.place, c.unrested = nil, nil, false
	c.OnChange(func() { r.noteChange(c) })
	if r.live.isLive && !c.Unobserved {
		c.Observe(r.arrival)
	}
}

// cut ends a conversation that the log may hold more of.
func (r *reader) cut(c *openConversation) {
	c.Cut = true
	if !c.SharesName {
		r.Lose(message.Mark{Name: c.Trace().ID})
	}
	r.endConversation(c)
}
