package run

import (
	"os"

	"github.com/crosswire-tui/crosswire/internal/spool"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// queue holds back the summaries of traces that ended before an earlier one did.
// One trace may stay open for a whole log, so past a point their text waits on disk.
type queue[V any] struct {
	sink    Sink[V]
	slots   []*slot[V]
	open    map[*trace.Trace]*slot[V]
	held    int // bytes of text in memory
	spill   spool.File
	spilled int64 // negative once the disk has refused
}

type slot[V any] struct {
	summary  Summary[V]
	offset   int64 // in the spill
	length   int32
	filled   bool
	absorbed bool // there is no summary
}

func newQueue[V any](sink Sink[V]) *queue[V] {
	return &queue[V]{sink: sink, open: map[*trace.Trace]*slot[V]{}}
}

func (q *queue[V]) add(it *item[V]) {
	if it.problem != nil {
		q.sink.Problem(*it.problem)
	}
	switch {
	case it.kind == beginItem:
		q.open[it.trace] = q.reserve()
	case it.kind == endItem:
		q.open[it.trace].absorbed = it.trace.Absorbed
		q.fill(q.open[it.trace], it.summary)
		delete(q.open, it.trace)
		q.release()
	case it.kind == wholeItem && len(q.slots) > 0:
		q.fill(q.reserve(), it.summary)
	case it.kind == wholeItem:
		q.sink.Take(it.summary)
	}
}

func (q *queue[V]) reserve() *slot[V] {
	s := new(slot[V])
	q.slots = append(q.slots, s)
	return s
}

func (q *queue[V]) fill(s *slot[V], summary Summary[V]) {
	const inMemory = 4 << 20
	s.summary, s.filled = summary, true
	mustWait := s != q.slots[0] && len(summary.Text) > 0
	if mustWait && q.held > inMemory && q.spilled >= 0 {
		q.putOnDisk(s)
	}
	q.held += len(s.summary.Text)
}

// putOnDisk leaves the text in memory if the disk is full.
func (q *queue[V]) putOnDisk(s *slot[V]) {
	n, err := q.spill.Write(s.summary.Text)
	if err != nil {
		q.spilled = -1
		return
	}
	s.offset, s.length, s.summary.Text = q.spilled, int32(n), nil
	q.spilled += int64(n)
}

// release delivers the summaries that no longer wait for an earlier one.
func (q *queue[V]) release() {
	for len(q.slots) > 0 && q.slots[0].filled {
		s := q.slots[0]
		q.slots[0], q.slots = nil, q.slots[1:]
		q.held -= len(s.summary.Text)
		if s.length > 0 {
			s.summary.Text = q.readBack(s)
		}
		if !s.absorbed {
			q.sink.Take(s.summary)
		}
	}
}

func (q *queue[V]) readBack(s *slot[V]) []byte {
	text := make([]byte, s.length)
	if _, err := q.spill.ReadAt(text, s.offset); err != nil {
		q.sink.Problem(source.Problem{Source: os.TempDir(), Cause: "a part of the report was lost: " + err.Error()})
		return nil
	}
	return text
}

func (q *queue[V]) close() { q.spill.Close() }
