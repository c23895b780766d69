// Package overview is the first screen: the causes of the session's findings, its traces, and its tools.
package overview

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
)

// Overview is a screen.Screen.
type Overview struct {
	*screen.Host
	recent    bool
	directory string // that the inputs share

	report    triage.Report
	causes    []triage.Cause
	counts    traceCounts
	uncounted int // the traces that the report leaves out
	reportOf  int // the session's version
	reportDue time.Time

	index *traceIndex
	epoch int
	// pin is the trace that the cursor stays on while the list changes, or nil to refill at the top.
	pin *pin
	// search is nil unless one of the criteria is a text.
	search *search

	lists [sectionCount]layout.List
	focus section
	// chosen is set once the user has moved: the focus is then theirs.
	chosen  bool
	areas   areas
	columns traceColumns
	preview preview
	peeking bool // a trace is being read for a preview
}

type section int

const (
	causesSection section = iota
	tracesSection
	toolsSection
	sectionCount
)

// SectionNames lists the sections, in the order of their digits.
var SectionNames = []string{causesSection: "Causes", tracesSection: "Traces", toolsSection: "Tools"}

type pin struct {
	identity
	trace int // negative until it is found again in a new epoch
}

// New makes the overview. Recent says that the inputs are the latest logs of coding agents, the newest first.
func New(s *screen.Host, recent bool) *Overview {
	by := findingsFirst
	if recent {
		by = asRead
	}
	return &Overview{Host: s, recent: recent, directory: s.Session.Directory(), index: newTraceIndex(s.Session, by, nil), reportOf: -1}
}

// Sync takes in the traces that have come.
func (o *Overview) Sync() {
	if epoch := o.Session.Epoch(); epoch != o.epoch {
		o.epoch, o.preview = epoch, preview{}
		o.index = newTraceIndex(o.Session, o.index.order, o.index.criteria)
		o.restartSearch()
		if o.pin != nil {
			o.pin.trace = -1
		}
	}
	o.syncTraces()
	o.syncReport()
	if !o.chosen {
		o.focus = tracesSection
		if o.report.Flagged > 0 && !o.recent {
			o.focus = causesSection
		}
	}
	if o.lists[o.focus].Count == 0 {
		o.focus = tracesSection
	}
}

func (o *Overview) syncTraces() {
	from, list := o.index.taken, &o.lists[tracesSection]
	o.index.update(o.takeHits())
	for i := from; o.pin != nil && o.pin.trace < 0 && i < o.index.taken; i++ {
		if identityOf(o.Session.Summary(i)) == o.pin.identity {
			o.pin.trace = i
		}
	}
	list.Count = len(o.index.rows)
	if o.pin != nil && o.pin.trace >= 0 {
		row, _ := o.index.find(o.pin.trace)
		list.Keep(row)
	}
	list.Move(0)
	if !o.index.isComplete() {
		o.Unfinished = true
	}
	o.advanceSearch()
}

// syncReport groups the findings again, for no more than a tenth of the time.
func (o *Overview) syncReport() {
	const shortestRest = 250 * time.Millisecond
	if o.reportOf == o.Session.Version() {
		return
	}
	if o.Clock.Now.Before(o.reportDue) && !o.Session.Progress().Done {
		o.Clock.WakeAt(o.reportDue)
		return
	}
	began, causes, tools := time.Now(), o.causes, o.report.Tools
	o.report, o.counts, o.reportOf = o.Session.Triage(), countTraces(o.Session), o.Session.Version()
	o.causes, o.uncounted = o.listCauses(), o.Session.Len()-o.report.Totals.Traces
	if o.Session.Len() > 0 {
		o.reportDue = o.Clock.Now.Add(max(shortestRest, 10*time.Since(began)))
	}
	refill(&o.lists[causesSection], o.chosen, causes, o.causes, func(a, b triage.Cause) bool { return a.Key == b.Key || slices.Contains(b.Also, a.Key) })
	refill(&o.lists[toolsSection], o.focus == toolsSection, tools, o.report.Tools, func(a, b triage.Tool) bool { return a.Name == b.Name })
}

// refill gives a list new items. If the user has chosen one, the cursor goes with it.
func refill[T any](m *layout.List, chosen bool, old, now []T, same func(a, b T) bool) {
	m.Count = len(now)
	if chosen && m.Cursor < len(old) {
		if at := slices.IndexFunc(now, func(item T) bool { return same(old[m.Cursor], item) }); at >= 0 {
			m.Keep(at)
		}
	}
	m.Move(0)
}

// selectedTrace is the number in the session of the trace under the cursor.
func (o *Overview) selectedTrace() (i int, ok bool) {
	if len(o.index.rows) == 0 {
		return 0, false
	}
	return o.index.rows[o.lists[tracesSection].Cursor].Item(), true
}

// rememberCursor notes where the user has put the cursor.
func (o *Overview) rememberCursor() {
	o.chosen = o.Session.Len() > 0
	if i, ok := o.selectedTrace(); ok && o.focus == tracesSection {
		o.pin = &pin{identityOf(o.Session.Summary(i)), i}
	}
}

// relist starts the list of traces afresh.
func (o *Overview) relist(by *order, criteria []criterion) {
	if !slices.ContainsFunc(criteria, func(t criterion) bool { return t.facet == textFacet }) {
		o.endSearch()
	}
	o.index = newTraceIndex(o.Session, by, criteria)
	o.pin, o.lists[tracesSection] = nil, layout.List{}
	o.focus, o.chosen = tracesSection, true
	o.syncTraces()
}

func (o *Overview) narrow(t criterion) {
	others := slices.DeleteFunc(slices.Clone(o.index.criteria), func(old criterion) bool { return old.facet == t.facet })
	o.relist(o.index.order, append(others, t))
}

// widen drops the latest criterion, and returns to where it was chosen.
func (o *Overview) widen() {
	criteria := o.index.criteria
	if last := len(criteria) - 1; last >= 0 {
		o.relist(o.index.order, criteria[:last])
		o.focusOn(criteria[last].origin)
	}
}

// open shows a trace once it is read, and then hands it to arrange.
func (o *Overview) open(i int, arrange func(*debugger.Debugger)) {
	o.Open(o.Session.Fetch(i), func(judge *analyze.Judge, err error) {
		if err != nil {
			o.Notice = err.Error()
			return
		}
		d := debugger.New(o.Host, judge)
		o.Push(d)
		arrange(d)
	})
}

func (o *Overview) openSelected() {
	if i, ok := o.selectedTrace(); ok {
		o.rememberCursor()
		o.openFor(i, o.index.criteria...)
	}
}

// openFor opens a trace on what it was chosen for.
func (o *Overview) openFor(i int, criteria ...criterion) {
	var q *screen.Query
	if o.focus == tracesSection && (o.namesCall(i) || o.search.has(i)) {
		q = screen.ParseQuery(o.search.query.Text)
		q.Exact = o.namesCall(i)
	}
	o.open(i, func(d *debugger.Debugger) {
		d.Listed = true
		showFindingOf(d, criteria)
		if q != nil {
			o.SearchFromStart(d, q)
		}
	})
}

func showFindingOf(d *debugger.Debugger, criteria []criterion) {
	for _, t := range criteria {
		if t.finding != nil {
			d.ShowFinding(t.finding)
		}
	}
}
