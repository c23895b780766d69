// Package debugger is the screen of one trace: a row of tabs, one pane, and the inspector.
// It owns the selection and the filter. Its panes read them through a pane.View.
package debugger

import (
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/detail"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Debugger is a screen.Screen.
type Debugger struct {
	pane.View
	// Listed is set when the user chose the trace in the overview.
	Listed bool
	Opened time.Time

	host      *screen.Host
	judge     *analyze.Judge
	state     *pane.State
	panes     []pane.Pane // one for each of tabs
	inspector *detail.Inspector
	current   int
	returnTo  []int // the tabs that Enter came from
	// placed is set once the selection is no longer the debugger's to choose as the trace loads.
	placed bool
	// fileChanged is set once the file is no longer as it was read.
	fileChanged bool
	// awaited is the place to return to, once a log that was rewritten has been read that far.
	awaited *Bookmark

	hidesInspector bool

	paneTop, paneWidth, paneHeight int
}

// New opens a trace on its first error or warning, at its end if it is live, or else at its start.
func New(host *screen.Host, judge *analyze.Judge) *Debugger {
	judge.Update()
	state := pane.NewState(judge, host.Theme, &host.Clock, PaneNames())
	d := &Debugger{View: state.View(), Opened: host.Clock.Now, host: host, judge: judge, state: state, current: tabOf(pane.Wires)}
	d.inspector = detail.NewInspector(d.View)
	for _, t := range tabs {
		d.panes = append(d.panes, t.newPane(d.View))
	}
	state.Selection = d.Opening()
	if d.IsLive() {
		d.follow()
	}
	return d
}

func (d *Debugger) front() pane.Pane { return d.panes[d.current] }

func (d *Debugger) wires() wires.Pane { return d.panes[tabOf(pane.Wires)].(wires.Pane) }

func (d *Debugger) forget(fromTurn int) {
	for _, p := range d.panes {
		p.Forget(fromTurn)
	}
}

// Sync takes in what the trace has gained.
func (d *Debugger) Sync() {
	d.fileChanged = d.host.Session.HasChanged(d.Trace.Source)
	from, changed := d.state.CatchUp()
	if !changed {
		return
	}
	d.forget(from)
	on := d.Selection()
	isOnFault := on.Finding != nil && on.Finding.Rule.Severity > analyze.Note
	mayFindBetter := !d.placed && !isOnFault
	switch {
	case d.awaited != nil:
		d.Restore(d.awaited)
	case d.IsFollowing():
		d.selectLatest()
	case on.Turn == nil || mayFindBetter:
		d.state.Selection = d.Opening()
	}
}

// Draw gives the summary's row, the tabs and the pane. The summary leaves a short screen to errors and warnings.
func (d *Debugger) Draw(width, height int) []styled.Line {
	const tall = 30
	if d.state.AdvanceProfile(!tabs[d.current].needsProfile) {
		d.host.Unfinished = true
	}
	d.state.Selection = d.front().Snap()
	top := []styled.Line{d.topRow(width)}
	if glance := d.glance(width); glance != nil && (height >= tall || height >= tall/2 && !d.HasErrorsOrWarnings()) {
		top = []styled.Line{glance, top[0]}
	}
	d.paneTop = len(top)
	return append(top, d.drawPane(width, max(1, height-len(top)))...)
}

// drawPane puts the inspector beside the pane where the screen is wide and there are faults to explain, and otherwise below it.
func (d *Debugger) drawPane(width, height int) []styled.Line {
	const wide, tall = 140, 12
	front := d.front()
	d.paneWidth, d.paneHeight = width, height
	below := front.InspectorHeight(width, height)
	switch {
	case height < tall || below == 0 || d.hidesInspector:
		return front.Draw(width, height)
	case width >= wide && d.HasErrorsOrWarnings():
		d.paneWidth = width - layout.Clamp(width*3/8, 0, 72) - 1
		return d.Theme.Beside(front.Draw(d.paneWidth, height), d.inspector.Draw(width-d.paneWidth-1, height), d.paneWidth, height)
	case !d.HasErrorsOrWarnings() && !d.inspector.AddsAnything(width):
		return front.Draw(width, height)
	}
	d.paneHeight = height - below
	return append(layout.Fill(front.Draw(width, d.paneHeight), d.paneHeight), d.inspector.Draw(width, below)...)
}

// Preview is the wires alone, with the selected finding below them if it is to be explained.
func (d *Debugger) Preview(width, height int, explained bool) []styled.Line {
	var explanation []styled.Line
	if f := d.Selection().Finding; f != nil && explained {
		explanation = d.inspector.Explain(f, width, (height+1)*2/5)
	}
	room := max(1, height-len(explanation))
	return append(layout.Fill(d.wires().Draw(width, room), room), explanation...)
}
