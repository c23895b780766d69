// Package debugger is the screen of one trace: a row of tabs, one pane, and the inspector.
// It owns the selection and the filter. Its panes read them through a pane.View.
package debugger

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/detail"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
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

	paneWidth, paneHeight int
}

// New opens a trace on its first finding, or at its end if it is live.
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

// Heading names the trace and counts its findings.
func (d *Debugger) Heading(width int) styled.Line { return heading(d.View, width) }

func heading(v pane.View, width int) styled.Line {
	t, look := v.Trace, v.Theme
	calls := plain.Count(len(t.Calls), "call")
	counts := look.Counts(v.Judge.Count(analyze.Error), v.Judge.Count(analyze.Warning), v.Judge.Count(analyze.Note))
	if len(t.Calls) == 0 {
		calls = "no tool calls"
		if len(v.Judge.Findings()) == 0 {
			counts = nil
		}
	}
	name := filepath.Base(t.Source)
	if t.Parent != nil {
		name = "↳ subagent in " + name
	}
	line := styled.Text(" "+name, look.Strong)
	facts := styled.Join(styled.Text(" · "+calls, look.Dim), counts)
	for _, extra := range []string{t.Format, t.Model} {
		if part := styled.Text(" · "+extra, look.Dim); extra != "" && line.Width()+part.Width()+facts.Width() < width {
			line = append(line, part...)
		}
	}
	const shortestName = 12
	return styled.Join(line.Cut(max(shortestName, width-facts.Width()-1)), facts)
}

// Draw puts the inspector beside the pane where the screen is wide, and otherwise below it.
func (d *Debugger) Draw(width, height int) []styled.Line {
	const wide, tall = 140, 12
	front := d.front()
	d.state.Selection = front.Snap()
	height = max(1, height-1)
	d.paneWidth, d.paneHeight = width, height
	var rows []styled.Line
	switch below := front.InspectorHeight(width, height); {
	case height < tall || below == 0:
		rows = front.Draw(width, height)
	case width >= wide:
		d.paneWidth = width - layout.Clamp(width*3/8, 0, 72) - 1
		rows = d.Theme.Beside(front.Draw(d.paneWidth, height), d.inspector.Draw(width-d.paneWidth-1, height), d.paneWidth, height)
	default:
		d.paneHeight = height - below
		rows = append(layout.Fill(front.Draw(width, d.paneHeight), d.paneHeight), d.inspector.Draw(width, below)...)
	}
	return append([]styled.Line{d.topRow(width)}, rows...)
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

// topRow is the tabs, unless there is something to say of the file.
func (d *Debugger) topRow(width int) styled.Line {
	if d.fileChanged {
		notice := "The file has changed since it was read."
		if !d.host.Session.Progress().Live {
			notice += " " + keys.Reload.Key() + " reads it again."
		}
		return d.Theme.Divider(styled.Text(notice, d.Theme.Warning), nil, width)
	}
	if err := d.Trace.Err(); err != nil {
		return d.Theme.Divider(styled.Text("Text is missing: "+err.Error(), d.Theme.Bad), nil, width)
	}
	return d.tabRow(width)
}

func (d *Debugger) tabRow(width int) styled.Line {
	var line, remark styled.Line
	for i, t := range tabs {
		// The brackets mark the current tab where there is no colour.
		frame, style := " %s %s ", d.Theme.Dim
		if i == d.current {
			frame, style = "[%s %s]", d.Theme.Accent.Bold()
		}
		line = line.AddTagged(fmt.Sprintf(frame, keys.ShowPane(i).Key(), t.name), style, i+1)
	}
	if d.IsFollowing() && d.host.Clock.Live {
		remark = styled.Text("following", d.Theme.Good)
	}
	if d.Filter().IsOn() {
		remark = styled.Text("only "+d.Filter().String(), d.Theme.Warning).Cut(width - line.Width() - 6)
	}
	return d.Theme.Divider(line, remark, width)
}
