package timeline

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
)

// scale is what the length of a bar means: the best that the log can tell.
type scale uint8

const (
	byOrder scale = iota
	byDuration
	byClock
)

// stretch lies between two readings of a scale.
type stretch struct{ from, to int64 }

// axis places bars on a scale.
type axis struct {
	scale scale
	stretch
	gaps     []stretch // in which neither a call nor the model ran: they take no room
	observed bool
}

// reach is where a call starts and ends on a scale. An open call reaches the present if it is running, and else only its start.
func (p *timelinePane) reach(call *trace.Call, on scale) (start, end int64, known bool) {
	latency, timed := call.Latency()
	switch on {
	case byClock:
		waited, _ := p.Waited(call)
		if call.Result == nil && call.Has(trace.Expired) {
			waited = p.Trace.Patience
		}
		return int64(call.Time), int64(call.Time) + int64(latency+waited), call.Time != 0
	case byDuration:
		return 0, int64(latency), timed
	}
	start = int64(call.Issued + call.Turn.ResultsBefore)
	if call.Result == nil {
		return start, start, true
	}
	calls := p.Trace.Calls
	issued := sort.Search(len(calls), func(i int) bool { return calls[i].Turn.ResultsBefore >= call.Result.Completed })
	return start, max(start, int64(issued)+int64(call.Result.Completed)), true
}

func (p *timelinePane) axisOf(rows []row) axis {
	var calls []*trace.Call
	var bars []stretch
	for _, r := range rows {
		if r.call != nil {
			calls = append(calls, r.call)
		} else if r.pause.Party == profile.Model {
			bars = append(bars, stretch{int64(r.pause.From), int64(r.pause.To)})
		}
	}
	a := axis{stretch: stretch{math.MaxInt64, math.MinInt64}}
	for _, call := range calls {
		_, timed := call.Latency()
		_, running := p.Waited(call)
		hasStartAndEnd := timed && call.Time != 0
		if running || hasStartAndEnd {
			a.scale, a.observed = byClock, a.observed || call.Has(trace.Observed)
		} else if timed {
			a.scale = max(a.scale, byDuration)
		}
	}
	if p.isSorted() {
		a.scale = byDuration
	}
	if a.scale != byClock {
		bars = nil
	}
	for _, call := range calls {
		if start, end, known := p.reach(call, a.scale); known {
			bars = append(bars, stretch{start, end})
		}
	}
	for _, bar := range bars {
		a.from, a.to = min(a.from, bar.from), max(a.to, bar.to)
	}
	if a.scale == byClock {
		a.cutGaps(bars)
	}
	return a
}

// cutGaps leaves out the time between bars if it would take a good part of the axis: a user may be away for hours.
func (a *axis) cutGaps(bars []stretch) {
	slices.SortFunc(bars, func(x, y stretch) int { return cmp.Compare(x.from, y.from) })
	reached := a.from
	for _, bar := range bars {
		if bar.from > reached {
			a.gaps = append(a.gaps, stretch{reached, bar.from})
		}
		reached = max(reached, bar.to)
	}
	if busy := a.busy(a.to); busy == 0 || busy > (a.to-a.from)/4*3 {
		a.gaps = nil
	}
}

// busy is how far a reading is along the axis.
func (a axis) busy(at int64) int64 {
	along := at - a.from
	for _, gap := range a.gaps {
		if gap.to <= at {
			along -= gap.to - gap.from
		}
	}
	return along
}

func (a axis) cells(length int64, width int) int {
	share := float64(length) / max(1, float64(a.busy(a.to)))
	return layout.Clamp(int(math.Round(share*float64(width))), 0, width)
}

func (a axis) column(at int64, width int) int { return a.cells(a.busy(at), width) }
