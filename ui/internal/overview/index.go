package overview

import (
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/ui/internal/ranked"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// order is a way to sort traces. Ties keep the order of reading.
type order struct {
	name string
	rank func(session.Summary) uint32 // lowest first
}

func descending(n int64) uint32 { return math.MaxUint32 - uint32(max(0, min(n, math.MaxUint32))) }

var (
	findingsFirst = &order{"findings first", func(s session.Summary) uint32 {
		return uint32(slices.IndexFunc([]int{s.Errors, s.Warnings, s.Notes, s.Failed, 1}, func(n int) bool { return n > 0 }))
	}}
	asRead = &order{"as read", func(session.Summary) uint32 { return 0 }}
	orders = []*order{
		findingsFirst,
		{"newest first", func(s session.Summary) uint32 { return descending(s.Time.Unix()) }},
		{"oldest first", func(s session.Summary) uint32 { return uint32(s.Time.Unix()) | noTime(s) }},
		{"most calls first", func(s session.Summary) uint32 { return descending(int64(s.Calls)) }},
		{"most errors first", func(s session.Summary) uint32 { return descending(int64(s.Errors)) }},
		asRead,
	}
)

// noTime is the last rank for a trace without a time, and otherwise zero.
func noTime(s session.Summary) uint32 {
	if s.Time.IsZero() {
		return math.MaxUint32
	}
	return 0
}

// traceIndex lists the traces that pass some criteria, in some order. It takes in a
// bounded number at a time, and looks again only at those that are still growing.
type traceIndex struct {
	session  *session.Session
	order    *order
	criteria []criterion
	rows     ranked.List

	taken, version int
	growing        []placement
	verdicts       map[*session.Profile]bool
	// examples gives for each cause a trace that shows it, whatever the criteria.
	examples map[triage.Key]int
}

// placement is where a trace stands among the rows, if it does.
type placement struct {
	entry  ranked.Entry
	listed bool
}

func newTraceIndex(s *session.Session, by *order, criteria []criterion) *traceIndex {
	return &traceIndex{session: s, order: by, criteria: criteria, verdicts: map[*session.Profile]bool{}, examples: map[triage.Key]int{}}
}

func (x *traceIndex) isComplete() bool { return x.taken == x.session.Len() }

func (x *traceIndex) place(i int, s session.Summary) placement {
	passes, known := x.verdicts[s.Profile]
	if !known {
		passes = !slices.ContainsFunc(x.criteria, func(t criterion) bool { return t.profile != nil && !t.profile(s.Profile) })
		x.verdicts[s.Profile] = passes
		for _, cause := range s.Causes {
			if _, found := x.examples[cause]; !found {
				x.examples[cause] = i
			}
		}
	}
	passes = passes && !slices.ContainsFunc(x.criteria, func(t criterion) bool { return t.trace != nil && !t.trace(i, s) })
	return placement{ranked.NewEntry(x.order.rank(s), i), passes}
}

// find is the row of a trace, or of the next one if it is not listed.
func (x *traceIndex) find(i int) (row int, listed bool) {
	row = x.rows.Index(ranked.NewEntry(x.order.rank(x.session.Summary(i)), i))
	return row, row < len(x.rows) && x.rows[row].Item() == i
}

// tracesPerFrame is how many traces are taken in between two frames.
const tracesPerFrame = 1 << 12

// update is given the traces that may now pass the criteria, though they have not changed.
func (x *traceIndex) update(hits []int32) {
	var added []ranked.Entry
	if version := x.session.Version(); version != x.version || len(hits) > 0 {
		x.version, added = version, x.review()
	}
	for end := min(x.session.Len(), x.taken+tracesPerFrame); x.taken < end; x.taken++ {
		summary := x.session.Summary(x.taken)
		p := x.place(x.taken, summary)
		if p.listed {
			added = append(added, p.entry)
		}
		if summary.Growing {
			x.growing = append(x.growing, p)
		}
	}
	x.rows.Insert(added)
	x.admit(hits)
}

// admit lists those of some traces that were passed over when they were taken in, and now pass.
func (x *traceIndex) admit(traces []int32) {
	var added []ranked.Entry
	for _, trace := range traces {
		i := int(trace)
		if _, listed := x.find(i); listed || i >= x.taken {
			continue
		}
		if p := x.place(i, x.session.Summary(i)); p.listed {
			added = append(added, p.entry)
		}
	}
	x.rows.Insert(added)
}

// review takes out the growing traces that have moved, and gives their new entries.
func (x *traceIndex) review() (added []ranked.Entry) {
	var removed []ranked.Entry
	still := x.growing[:0]
	for _, old := range x.growing {
		summary := x.session.Summary(old.entry.Item())
		now := x.place(old.entry.Item(), summary)
		if now != old && old.listed {
			removed = append(removed, old.entry)
		}
		if now != old && now.listed {
			added = append(added, now.entry)
		}
		if summary.Growing {
			still = append(still, now)
		}
	}
	x.growing = still
	x.rows.Remove(removed)
	return added
}
