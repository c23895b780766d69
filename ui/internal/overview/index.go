package overview

import (
	"math"
	"slices"
	"time"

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
	// examples gives for each cause a listed trace that shows it.
	examples map[triage.Key]int
	// profiles counts the listed traces, and ended has those of them that have ended and await a recount.
	profiles map[*session.Profile]int
	ended    []int
	// times counts the traces that pass whatever the period, so that the chart shows what lies around that.
	times     histogram
	isCharted []bool
}

// placement is where a trace stands among the rows, if it does.
type placement struct {
	entry           ranked.Entry
	listed, charted bool
	profile         *session.Profile
	time            time.Time
}

func newTraceIndex(s *session.Session, by *order, criteria []criterion) *traceIndex {
	return &traceIndex{session: s, order: by, criteria: criteria, verdicts: map[*session.Profile]bool{}, examples: map[triage.Key]int{}, profiles: map[*session.Profile]int{}}
}

func (x *traceIndex) isComplete() bool { return x.taken == x.session.Len() }

func (x *traceIndex) place(i int, s session.Summary) placement {
	passes, known := x.verdicts[s.Profile]
	if !known {
		passes = !slices.ContainsFunc(x.criteria, func(t criterion) bool { return t.profile != nil && !t.profile(s.Profile) })
		x.verdicts[s.Profile] = passes
	}
	p := placement{entry: ranked.NewEntry(x.order.rank(s), i), listed: passes, charted: passes, profile: s.Profile, time: s.Time}
	for _, t := range x.criteria {
		if p.charted && t.trace != nil && !t.trace(i, s) {
			p.listed, p.charted = false, t.facet == timeFacet
		}
	}
	if p.listed && !s.Growing && len(x.criteria) > 0 {
		x.ended = append(x.ended, i)
	}
	return p
}

// count adds a placement to the figures, or with -1 takes it away.
func (x *traceIndex) count(p placement, traces int) {
	i := p.entry.Item()
	if p.charted && x.isCharted[i] != (traces > 0) {
		x.isCharted[i] = traces > 0
		x.times.add(p.time, p.profile, traces)
	}
	if !p.listed {
		return
	}
	if x.profiles[p.profile] == 0 {
		for _, cause := range slices.Concat(p.profile.Causes, p.profile.Failures) {
			if _, found := x.examples[cause]; !found {
				x.examples[cause] = i
			}
		}
	}
	x.profiles[p.profile] += traces
}

// open lists the listed traces that have not ended.
func (x *traceIndex) open() (traces []int) {
	for _, p := range x.growing {
		if p.listed {
			traces = append(traces, p.entry.Item())
		}
	}
	return traces
}

// find is the row of a trace, or of the next one if it is not listed.
func (x *traceIndex) find(i int) (row int, listed bool) {
	row = x.rows.Index(ranked.NewEntry(x.order.rank(x.session.Summary(i)), i))
	return row, row < x.rows.Len() && x.rows.At(row).Item() == i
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
		x.isCharted = append(x.isCharted, false)
		x.count(p, 1)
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
		p := x.place(i, x.session.Summary(i))
		x.count(p, 1)
		if p.listed {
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
		if now != old {
			x.count(old, -1)
			x.count(now, 1)
		}
		moved := now.entry != old.entry || now.listed != old.listed
		if moved && old.listed {
			removed = append(removed, old.entry)
		}
		if moved && now.listed {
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
