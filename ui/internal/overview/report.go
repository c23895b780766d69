package overview

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// counting keeps the report up with the listed traces.
type counting struct {
	// recount is nil while every trace is listed, as the session counts those.
	recount *session.Recount
	// reported is what the report was made of, and due when it may be made again.
	reported progress
	due      time.Time
	// isWhole reports that some report since the criteria changed has had every listed trace.
	isWhole bool
	// A message is on its way that will show the recount's progress, or bring a report.
	awaited, summing bool
}

// progress differs whenever a report would.
type progress struct {
	version, listed, counted int
	isComplete               bool
}

// shortestRest is the least time between two reports. It is also how long the old one stays up while a new one is counted.
const shortestRest = 250 * time.Millisecond

func (o *Overview) isNarrowed() bool { return len(o.index.criteria) > 0 }

// restartCount is for new criteria, and for a new epoch.
func (o *Overview) restartCount() {
	if o.counting != nil && o.counting.recount != nil {
		o.counting.recount.Stop()
	}
	o.counting = &counting{reported: progress{version: -1}}
	if o.isNarrowed() {
		o.counting.recount, o.counting.due = o.Session.Recount(), o.Clock.Now.Add(shortestRest)
	}
}

// advanceCount hands the recount the traces that have been listed.
func (o *Overview) advanceCount() progress {
	c := o.counting
	now := progress{version: o.Session.Version(), isComplete: o.index.isComplete()}
	if c.recount == nil {
		return now
	}
	if done := c.recount.Add(o.index.ended); done != nil && !c.awaited {
		o.await(&c.awaited, done)
	}
	counted, added, _ := c.recount.Progress()
	_, isSearching := o.searchProgress()
	o.index.ended = nil
	now.listed, now.counted = o.index.rows.Len(), counted
	now.isComplete = now.isComplete && counted == added && !isSearching
	return now
}

// syncReport groups the listed traces by cause again, for no more than a tenth of the time.
func (o *Overview) syncReport() {
	c, now := o.counting, o.advanceCount()
	if c.reported == now || c.summing {
		return
	}
	isUrgent := now.isComplete && (o.Session.Progress().Done || !c.isWhole)
	if o.Clock.Now.Before(c.due) && !isUrgent {
		o.Clock.WakeAt(c.due)
		return
	}
	began, listed := time.Now(), o.Session.Len()
	var tally *triage.Tally
	if c.recount == nil {
		tally = o.Session.Tally()
	} else {
		tally, listed = c.recount.Tally(o.index.open()), o.index.rows.Len()
	}
	// Tallying tells the open traces' failures, which the index must look at.
	o.index.version = -1
	o.Unfinished = o.Unfinished || len(o.index.growing) > 0
	c.reported, c.summing = now, true
	var report triage.Report
	var took time.Duration
	o.Background(func() { report, took = tally.Report(), time.Since(began) }, func() {
		c.summing, o.Unfinished = false, true
		if c != o.counting {
			return
		}
		if o.Session.Len() > 0 {
			c.due, c.isWhole = o.Clock.Now.Add(max(shortestRest, 10*took)), c.isWhole || now.isComplete
		}
		o.uncounted = listed - report.Totals.Traces
		o.takeReport(tally, report)
	})
}

func (o *Overview) takeReport(tally *triage.Tally, report triage.Report) {
	o.tally, o.report, o.groups = tally, report, tally.By(o.by)
	o.counts, o.listedCounts = countTraces(o.Session.Profiles()), countTraces(maps.All(o.index.profiles))
	o.counts.failedCalls = o.Session.Failed()
	if !report.First.IsZero() && (o.first.IsZero() || report.First.Before(o.first)) {
		o.first = report.First
	}
	if report.Last.After(o.last) {
		o.last = report.Last
	}
	o.causes, o.leading = o.listCauses()
	o.chooseLanes()
	refill(&o.lists[causesSection], o.causes, func(c triage.Cause) bool { return isSame(c, o.picked.cause) })
	refill(&o.lists[toolsSection], report.Tools, func(t triage.Tool) bool { return t.Name == o.picked.tool })
	refill(&o.lists[groupsSection], o.groups, func(g triage.Group) bool { return g.Value == o.picked.value })
	o.settleFocus()
}

// isSame overlooks a slowdown's pattern, which holds figures that change.
func isSame(c triage.Cause, key triage.Key) bool {
	return c.Key == key || slices.Contains(c.Also, key) || c.Rule == triage.SlowTool && key.Rule == c.Rule && key.Tool == c.Tool
}

// refill gives a list new items. If the user has picked one, the cursor goes with it.
func refill[T any](m *layout.List, items []T, isPicked func(T) bool) {
	m.Count = len(items)
	if at := slices.IndexFunc(items, isPicked); at >= 0 {
		m.Keep(at)
	}
	m.Move(0)
}

// isCounting reports that the report does not yet stand for the listed traces.
func (o *Overview) isCounting() bool {
	c := o.counting
	return !c.isWhole || c.recount != nil && !c.reported.isComplete && !o.Clock.Live
}

// countRemark says how far a recount has come, and owns up to what it could not read.
func (o *Overview) countRemark() styled.Line {
	if o.counting.recount == nil {
		return nil
	}
	done, added, unread := o.counting.recount.Progress()
	switch {
	case o.isCounting():
		return styled.Text(fmt.Sprintf("counting %d%%", min(99, 100*done/max(1, added))), o.Theme.Accent)
	case unread > 0:
		return styled.Text(fmt.Sprintf("%d could not be read again", unread), o.Theme.Bad)
	}
	return nil
}
