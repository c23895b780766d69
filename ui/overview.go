package ui

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
)

// overview is the first screen: the causes of the session's findings, its traces, and its tools.
type overview struct {
	*shell
	recent    bool
	directory string // that the inputs share

	report    triage.Report
	causes    []triage.Cause
	census    census
	uncounted int // the traces that the report leaves out
	reportOf  int // the session's version
	reportDue time.Time

	index *traceIndex
	epoch int
	// pin is the trace that the cursor stays on while the list changes, or nil to stay at the top.
	pin *pin
	// seeking is set until a search has looked at every trace.
	seeking bool

	menus [sectionCount]menu
	focus section
	// chosen is set once the user has moved: the focus is then theirs.
	chosen  bool
	layout  layout
	columns traceColumns
	preview preview
}

type section int

const (
	causesSection section = iota
	tracesSection
	toolsSection
	sectionCount
)

type pin struct {
	identity
	trace int // negative until it is found again in a new epoch
}

func newOverview(s *shell, recent bool) *overview {
	by := findingsFirst
	if recent {
		by = asRead
	}
	return &overview{shell: s, recent: recent, directory: s.session.Directory(), index: newTraceIndex(s.session, by, nil), reportOf: -1}
}

func (o *overview) sync() {
	if epoch := o.session.Epoch(); epoch != o.epoch {
		o.epoch, o.index, o.preview = epoch, newTraceIndex(o.session, o.index.order, o.index.criteria), preview{}
		if o.pin != nil {
			o.pin.trace = -1
		}
	}
	o.syncTraces()
	o.syncReport()
	if !o.chosen {
		if o.focus = tracesSection; o.report.Flagged > 0 && !o.recent {
			o.focus = causesSection
		}
	}
	if o.menus[o.focus].count == 0 {
		o.focus = tracesSection
	}
}

func (o *overview) syncTraces() {
	from, list := o.index.taken, &o.menus[tracesSection]
	o.index.update()
	for i := from; o.pin != nil && o.pin.trace < 0 && i < o.index.taken; i++ {
		if identityOf(o.session.Summary(i)) == o.pin.identity {
			o.pin.trace = i
		}
	}
	if list.count = len(o.index.rows); o.pin != nil && o.pin.trace >= 0 {
		row, _ := o.index.find(o.pin.trace)
		list.keep(row)
	}
	list.scroll(0)
	if !o.index.isComplete() {
		o.unfinished = true
	} else if o.seeking {
		o.seeking = false
		o.openSoleMatch()
	}
}

// syncReport groups the findings again, for no more than a tenth of the time.
func (o *overview) syncReport() {
	const shortestRest = 250 * time.Millisecond
	if o.reportOf == o.session.Version() {
		return
	}
	if o.clock.now.Before(o.reportDue) && !o.session.Progress().Done {
		o.clock.wakeAt(o.reportDue)
		return
	}
	began, causes, tools := time.Now(), o.causes, o.report.Tools
	o.report, o.census, o.reportOf = o.session.Triage(), takeCensus(o.session), o.session.Version()
	o.causes, o.uncounted = o.listCauses(), o.session.Len()-o.report.Totals.Traces
	if o.session.Len() > 0 {
		o.reportDue = o.clock.now.Add(max(shortestRest, 10*time.Since(began)))
	}
	stay(&o.menus[causesSection], o.chosen, causes, o.causes, func(a, b triage.Cause) bool { return a.Key == b.Key || slices.Contains(b.Also, a.Key) })
	stay(&o.menus[toolsSection], o.focus == toolsSection, tools, o.report.Tools, func(a, b triage.Tool) bool { return a.Name == b.Name })
}

// stay gives a menu new items. If the user has chosen one, the cursor goes with it.
func stay[T any](m *menu, chosen bool, old, now []T, same func(a, b T) bool) {
	if m.count = len(now); chosen && m.cursor < len(old) {
		if at := slices.IndexFunc(now, func(item T) bool { return same(old[m.cursor], item) }); at >= 0 {
			m.keep(at)
		}
	}
	m.scroll(0)
}

// selectedTrace is the number in the session of the trace under the cursor.
func (o *overview) selectedTrace() (i int, ok bool) {
	if len(o.index.rows) == 0 {
		return 0, false
	}
	return o.index.rows[o.menus[tracesSection].cursor].Item(), true
}

// settle notes where the user has put the cursor.
func (o *overview) settle() {
	o.chosen = o.session.Len() > 0
	if i, ok := o.selectedTrace(); ok && o.focus == tracesSection {
		o.pin = &pin{identityOf(o.session.Summary(i)), i}
	}
}

// list starts the list of traces afresh.
func (o *overview) list(by *order, criteria []criterion) {
	o.index, o.pin, o.menus[tracesSection] = newTraceIndex(o.session, by, criteria), nil, menu{}
	o.focus, o.chosen = tracesSection, true
	o.syncTraces()
}

func (o *overview) narrow(t criterion) {
	others := slices.DeleteFunc(slices.Clone(o.index.criteria), func(old criterion) bool { return old.facet == t.facet })
	o.list(o.index.order, append(others, t))
}

// widen drops the latest criterion, and returns to where it was chosen.
func (o *overview) widen() {
	criteria := o.index.criteria
	if last := len(criteria) - 1; last >= 0 {
		o.seeking = false
		o.list(o.index.order, criteria[:last])
		o.turnTo(criteria[last].origin)
	}
}

func (o *overview) find(q *query) {
	t := textCriterion(o.session, q)
	t.origin, o.seeking = o.focus, true
	o.narrow(t)
}

// openSoleMatch goes straight to a call whose ID was searched for.
func (o *overview) openSoleMatch() {
	if i, ok := o.selectedTrace(); ok && len(o.index.rows) == 1 && o.top() == o && o.queryFor(i) != nil {
		o.openSelected()
	}
}

// queryFor is the search that names a call of a trace, or nil.
func (o *overview) queryFor(i int) *query {
	for _, t := range o.index.criteria {
		if t.query != nil && t.query.namesCallOf(o.session, i) {
			return parseQuery(t.query.text)
		}
	}
	return nil
}

func (o *overview) open(i int) *debugger {
	judge, err := o.session.Judge(i)
	if err != nil {
		o.notice = err.Error()
		return nil
	}
	d := newDebugger(o.shell, judge)
	o.push(d)
	return d
}

func (o *overview) openSelected() {
	if i, ok := o.selectedTrace(); ok {
		o.settle()
		o.openFor(i, o.index.criteria...)
	}
}

// openFor opens a trace on what it was chosen for.
func (o *overview) openFor(i int, criteria ...criterion) {
	if d := o.open(i); d != nil {
		d.listed = true
		d.showFindingOf(criteria...)
		if q := o.queryFor(i); q != nil {
			o.beginSearch(q, 0)
		}
	}
}

func (d *debugger) showFindingOf(criteria ...criterion) {
	for _, t := range criteria {
		if t.finding == nil {
			continue
		}
		if at := slices.IndexFunc(d.judge.Findings(), t.finding); at >= 0 {
			d.jump(selectFinding(d.judge.Findings()[at]))
		}
	}
}
