package run

import (
	"github.com/crosswire-tui/crosswire/internal/spool"
	"github.com/crosswire-tui/crosswire/trace"
)

// queue holds back the outcomes of traces that ended before an earlier one did.
// One trace may stay open for a whole log, so past a point their text waits on disk.
type queue struct {
	emit    func(Outcome)
	fail    func(error)
	slots   []*slot
	open    map[*trace.Trace]*slot
	held    int // bytes of text in memory
	spill   spool.File
	spilled int64
}

type slot struct {
	Outcome
	offset int64 // in the spill
	length int32
	filled bool
}

func (q *queue) add(outcome Outcome) {
	if len(q.slots) == 0 {
		q.emit(outcome)
	} else if outcome.Text != nil || outcome.Then != nil {
		q.slots = append(q.slots, new(slot))
		q.hold(q.slots[len(q.slots)-1], outcome)
	}
}

func (q *queue) reserve(t *trace.Trace) {
	s := new(slot)
	q.open[t], q.slots = s, append(q.slots, s)
}

func (q *queue) hold(s *slot, outcome Outcome) {
	const inMemory = 4 << 20
	s.Outcome, s.filled = outcome, true
	if q.held > inMemory && len(s.Text) > 0 && s != q.slots[0] {
		// If the disk is full, the text can still wait in memory.
		if _, err := q.spill.Write(s.Text); err == nil && q.spilled >= 0 {
			s.offset, s.length, s.Text = q.spilled, int32(len(s.Text)), nil
			q.spilled += int64(s.length)
		} else {
			q.spilled = -1
		}
	}
	q.held += len(s.Text)
}

func (q *queue) fill(t *trace.Trace, outcome Outcome) {
	q.hold(q.open[t], outcome)
	delete(q.open, t)
	for len(q.slots) > 0 && q.slots[0].filled {
		s := q.slots[0]
		q.slots[0], q.slots, q.held = nil, q.slots[1:], q.held-len(s.Text)
		if s.length > 0 {
			s.Text = make([]byte, s.length)
			if _, err := q.spill.ReadAt(s.Text, s.offset); err != nil {
				s.Text = nil
				q.fail(err)
			}
		}
		q.emit(s.Outcome)
	}
}

func (q *queue) close() { q.spill.Close() }
