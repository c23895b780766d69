package check

import "github.com/crosswire-tui/crosswire/trace"

// queue holds back the reports of traces that ended before an earlier one did.
type queue struct {
	emit  func(step func())
	slots []*slot
	open  map[*trace.Trace]*slot
}

type slot struct{ deliver func() }

func (q *queue) add(deliver func()) {
	if len(q.slots) == 0 {
		q.emit(deliver)
	} else {
		q.slots = append(q.slots, &slot{deliver})
	}
}

func (q *queue) reserve(t *trace.Trace) {
	q.open[t] = new(slot)
	q.slots = append(q.slots, q.open[t])
}

func (q *queue) fill(t *trace.Trace, deliver func()) {
	q.open[t].deliver = deliver
	delete(q.open, t)
	for len(q.slots) > 0 && q.slots[0].deliver != nil {
		q.emit(q.slots[0].deliver)
		q.slots[0], q.slots = nil, q.slots[1:]
	}
}
