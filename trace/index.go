package trace

import (
	"hash/maphash"
	"slices"
)

type callKey struct {
	id      string
	numeric bool
}

func (c *Call) key() callKey { return callKey{c.ID, c.Has(NumericID)} }

// callIndex finds the latest call with an ID. It is a table of issue numbers,
// because a map would cost a long trace a fifth of its memory.
type callIndex struct {
	slots []int32
	used  int
}

// A short list is quicker to search than to index.
const short = 16

var idSeed = maphash.MakeSeed()

func (x *callIndex) slot(calls []*Call, key callKey) *int32 {
	mask := uint64(len(x.slots) - 1)
	for i := maphash.String(idSeed, key.id); ; i++ {
		if slot := &x.slots[i&mask]; *slot == 0 || calls[*slot-1].key() == key {
			return slot
		}
	}
}

func (x *callIndex) find(calls []*Call, key callKey) *Call {
	if key.id == "" {
		return nil
	}
	if x.slots == nil {
		// Had a later call got an ID, there would be a table.
		for _, call := range slices.Backward(calls[:min(len(calls), short)]) {
			if call.key() == key {
				return call
			}
		}
		return nil
	}
	if issued := *x.slot(calls, key); issued > 0 {
		return calls[issued-1]
	}
	return nil
}

// set records a call that has got its ID.
func (x *callIndex) set(calls []*Call, key callKey, call *Call) {
	if x.slots == nil {
		if len(calls) <= short {
			return
		}
		x.slots = make([]int32, 8*short)
		for _, earlier := range calls {
			if earlier.ID != "" {
				x.set(calls, earlier.key(), earlier)
			}
		}
	}
	if 2*x.used >= len(x.slots) {
		old := x.slots
		x.slots = make([]int32, 2*len(old))
		for _, issued := range old {
			if issued > 0 {
				*x.slot(calls, calls[issued-1].key()) = issued
			}
		}
	}
	slot := x.slot(calls, key)
	if *slot == 0 {
		x.used++
	}
	*slot = call.Issued
}

// queue holds calls in issue order. Those that have ended drop off its front.
type queue []*Call

func (c *Call) awaitsResult() bool {
	return c.Result == nil && (c.Outcome == Pending || c.Outcome == Timeout) && !c.Turn.Rewound
}

func (c *Call) isOpen() bool { return c.awaitsResult() && !c.Turn.Passed && !c.Has(ProviderRun) }

// front is the first call that awaits a result, and whether another does too.
func (q *queue) front() (first *Call, several bool) {
	for len(*q) > 0 && !(*q)[0].awaitsResult() {
		*q = (*q)[1:]
	}
	for len(*q) > 1 && !(*q)[1].awaitsResult() {
		(*q)[1] = (*q)[0]
		*q = (*q)[1:]
	}
	if len(*q) == 0 {
		return nil, false
	}
	return (*q)[0], len(*q) > 1
}

// openCalls finds the candidates for a result that its ID does not settle.
// Most logs never ask, so the queues are filled only on demand.
type openCalls struct {
	indexed     int // how many of the trace's calls have been looked at
	spelled     int // and how many for their arguments
	all         queue
	byTool      map[string]*queue
	byID        map[callKey]*queue // only IDs that open calls share
	byArguments map[string]*queue
	guessed     bool // one of these calls was paired by a guess
}

func (o *openCalls) reset() { *o = openCalls{indexed: o.indexed, spelled: o.spelled} }

func (o *openCalls) update(calls []*Call) {
	for _, call := range calls[o.indexed:] {
		if call.isOpen() {
			o.all = append(o.all, call)
			enqueue(&o.byTool, call.Tool, call)
		}
	}
	o.indexed = len(calls)
}

func enqueue[K comparable](queues *map[K]*queue, key K, call *Call) {
	q := (*queues)[key]
	if q == nil {
		q = new(queue)
		put(queues, key, q)
	}
	*q = append(*q, call)
}
