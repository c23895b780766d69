// Package overview is the first screen: the causes of the session's findings, its traces and its tools, by time and by label.
package overview

import (
	"slices"
	"strconv"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
)

// Overview is a screen.Screen.
type Overview struct {
	*screen.Host
	recent    bool
	directory string // that the inputs share

	// The report and what follows from it are of the listed traces.
	counting     *counting
	tally        *triage.Tally
	report       triage.Report
	causes       []triage.Cause
	leading      int // the causes that are given room unasked
	listedCounts traceCounts
	uncounted    int    // the traces that the report leaves out
	by           string // the label of the groups, or empty
	groups       []triage.Group
	chart        chart
	// counts is of all traces, and first and last span all reports.
	counts      traceCounts
	first, last time.Time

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
	picked  picked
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
	chartSection
	groupsSection
	sectionCount
)

// SectionNames lists the sections, in the order of their digits.
var SectionNames = []string{causesSection: "Causes", tracesSection: "Traces", toolsSection: "Tools", chartSection: "Time", groupsSection: "Labels"}

// picked is the items that the cursors stay on while their lists change.
type picked struct {
	cause       triage.Key
	tool, value string
}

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
	view := s.Session.View()
	var criteria []criterion
	if !view.Scope.IsAll() {
		criteria = append(criteria, scopeCriterion(view.Scope))
	}
	return &Overview{Host: s, recent: recent, directory: s.Session.Directory(), index: newTraceIndex(s.Session, by, criteria), by: view.By, tally: new(triage.Tally), counting: new(counting), epoch: -1}
}

// Sync takes in the traces that have come.
func (o *Overview) Sync() {
	if epoch := o.Session.Epoch(); epoch != o.epoch {
		o.epoch, o.preview = epoch, preview{}
		o.index = newTraceIndex(o.Session, o.index.order, o.index.criteria)
		o.restartSearch()
		o.restartCount()
		if o.pin != nil {
			o.pin.trace = -1
		}
	}
	o.syncTraces()
	o.syncReport()
	o.settleFocus()
}

func (o *Overview) settleFocus() {
	hasCauses := o.leading > 0 && o.causes[0].Severity != digest.Note
	switch {
	case o.chosen:
	case len(o.groups) > 0:
		o.focus = groupsSection
	case hasCauses && !o.recent:
		o.focus = causesSection
	default:
		o.focus = tracesSection
	}
	if !o.canFocus(o.focus) && (o.focus != chartSection || o.index.isComplete()) {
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
	list.Count = o.index.rows.Len()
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

// selectedTrace is the number in the session of the trace under the cursor.
func (o *Overview) selectedTrace() (i int, ok bool) {
	if o.index.rows.Len() == 0 {
		return 0, false
	}
	return o.index.rows.At(o.lists[tracesSection].Cursor).Item(), true
}

// rememberCursor notes where the user has put the cursor.
func (o *Overview) rememberCursor() {
	o.chosen = o.Session.Len() > 0
	switch at := o.lists[o.focus].Cursor; o.focus {
	case causesSection:
		o.picked.cause = o.causes[at].Key
	case toolsSection:
		o.picked.tool = o.report.Tools[at].Name
	case groupsSection:
		o.picked.value = o.groups[at].Value
	}
	if o.focus != chartSection {
		o.chart.anchor = time.Time{}
	}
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

// filter lists and counts the traces that pass some criteria.
func (o *Overview) filter(criteria []criterion) {
	o.relist(o.index.order, criteria)
	o.restartCount()
	o.syncReport()
}

func (o *Overview) narrow(t criterion) {
	others := slices.DeleteFunc(slices.Clone(o.index.criteria), func(old criterion) bool { return old.facet == t.facet && old.subject == t.subject })
	o.filter(append(others, t))
}

// widen drops the latest criterion, and returns to where it was chosen.
func (o *Overview) widen() {
	criteria := o.index.criteria
	if last := len(criteria) - 1; last >= 0 {
		o.filter(criteria[:last])
		o.focusOn(criteria[last].origin)
	} else if o.by != "" {
		o.groupBy("")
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
		if t.call == nil {
			continue
		}
		if number := t.call(d.Trace); number > 0 {
			d.GoTo(strconv.Itoa(number))
		}
	}
}
