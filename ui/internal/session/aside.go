package session

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

// PutAside lets a quiet trace wait on disk. Its entry is then like that of an ended trace that is not held.
func (l loader) PutAside(judge *analyze.Judge, extent format.Extent) bool {
	g, t := l.growing[judge], judge.Trace()
	if g == nil {
		return true // It is of a run that was given up.
	}
	// Triage counts the causes of a live input from the open traces in memory, and a subagent is opened through its parent.
	hasCause := judge.Count(analyze.Note) < len(judge.Findings())
	if g.opened || g.previewed || t.Parent != nil || hasCause && l.progress.Live && len(l.growing) < mostGrowing {
		return false
	}
	e := g.entry
	l.take(e, summarise(judge, &g.calls, g.failures), hashIDs(t))
	e.start, e.end, e.startLine = extent.Start, extent.End, int32(extent.Line)
	e.judge, e.aside = nil, true
	delete(l.growing, judge)
	l.aside[t] = e
	return true
}

// mostGrowing is the count of traces in memory past which even those with findings are put aside.
const mostGrowing = 20_000

// takeUp gives a trace that was put aside its new judge.
func (l loader) takeUp(judge *analyze.Judge) {
	e := l.aside[judge.Trace()]
	if e == nil {
		return
	}
	delete(l.aside, judge.Trace())
	l.reopened = slices.DeleteFunc(l.reopened, func(other *entry) bool { return other == e })
	e.judge, e.aside = judge, false
	l.growing[judge] = &growth{entry: e, version: -1, failures: e.profile.Failures}
}
