package ui

import (
	"fmt"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// debugger is the screen of one trace: a row of tabs, one pane, and the inspector.
type debugger struct {
	*scene
	shell *shell

	wires    *wiresPane
	timeline *timelinePane
	answer   *answerPane
	detail   *detailPane
	panes    []view // in the order of their tabs
	current  tab
	returnTo []tab // the panes that Enter came from
	// settled is set once the opening selection can no longer change.
	settled bool
	// listed is set when the user chose the trace in the overview.
	listed bool
	opened time.Time
	// stale is set once the file is no longer as it was read.
	stale bool
	// awaited is the place to return to, once a log that was rewritten has been read that far.
	awaited *bookmark

	paneWidth, paneHeight int
}

type tab int

const (
	wiresTab tab = iota
	timelineTab
	answerTab
	detailTab
	findingsTab
)

var tabNames = [...]string{"Wires", "Timeline", "Answer", "Detail", "Findings"}

func newDebugger(s *shell, judge *analyze.Judge) *debugger {
	judge.Update()
	d := &debugger{scene: newScene(judge, s.theme, &s.clock), shell: s, opened: s.clock.now}
	d.wires, d.timeline = &wiresPane{scene: d.scene}, &timelinePane{scene: d.scene}
	d.answer, d.detail = &answerPane{scene: d.scene}, &detailPane{scene: d.scene}
	d.panes = []view{d.wires, d.timeline, d.answer, d.detail, &findingsPane{scene: d.scene}}
	if d.selection = d.opening(); d.isLive() {
		d.follow()
	}
	return d
}

func (d *debugger) sync() {
	d.stale = d.shell.session.HasChanged(d.trace.Source)
	from, changed := d.catchUp()
	if !changed {
		return
	}
	d.wires.forget(from)
	d.timeline.forget(from)
	d.answer.forget(from)
	switch f := d.selection.finding; {
	case d.awaited != nil:
		d.restore(d.awaited)
	case d.following:
		d.keepUp()
	case d.selection.turn == nil || !d.settled && (f == nil || f.Rule.Severity == analyze.Note):
		d.selection = d.opening()
	}
}

func (d *debugger) draw(width, height int) []styled.Line {
	const wide, tall = 140, 12
	tabs, pane := d.tabs(width), d.panes[d.current]
	height = max(1, height-1)
	d.paneWidth, d.paneHeight = width, height
	var rows []styled.Line
	switch {
	case height < tall || !d.hasInspector():
		rows = pane.draw(width, height)
	case width >= wide:
		d.paneWidth = width - clamp(width*3/8, 0, 72) - 1
		rows = d.theme.beside(pane.draw(d.paneWidth, height), d.inspect(width-d.paneWidth-1, height), d.paneWidth, height)
	default:
		d.paneHeight = height - d.inspectorHeight(width, height)
		rows = append(fill(pane.draw(width, d.paneHeight), d.paneHeight), d.inspect(width, height-d.paneHeight)...)
	}
	if d.stale {
		tabs = d.theme.divider(styled.Text(d.staleNotice(), d.theme.warning), nil, width)
	} else if err := d.trace.Err(); err != nil {
		tabs = d.theme.divider(styled.Text("Text is missing: "+err.Error(), d.theme.bad), nil, width)
	}
	return append([]styled.Line{tabs}, rows...)
}

func (d *debugger) staleNotice() string {
	const notice = "The file has changed since it was read."
	if d.shell.session.Progress().Live {
		return notice
	}
	return notice + " " + reload.key() + " reads it again."
}

// hasInspector reports whether the inspector would add anything to the pane.
func (d *debugger) hasInspector() bool {
	switch d.current {
	case answerTab:
		return d.answer.hasValues()
	case findingsTab:
		return len(d.judge.Findings()) > 0
	}
	return d.current != detailTab
}

// inspectorHeight does not follow the selection, which would make the pane jump.
func (d *debugger) inspectorHeight(width, height int) int {
	switch findings := len(d.judge.Findings()); {
	case d.current == findingsTab:
		return height - min(height*2/5, findings+1+len(d.verdict(width)))
	case findings > d.judge.Count(analyze.Note):
		return min(height/2, 16)
	}
	return min(height*3/8, 16)
}

func (d *debugger) tabs(width int) styled.Line {
	var line, remark styled.Line
	for i, name := range tabNames {
		// The brackets mark the current tab where there is no colour.
		frame, style := " %s %s ", d.theme.dim
		if tab(i) == d.current {
			frame, style = "[%s %s]", d.theme.accent.Bold()
		}
		line = line.AddTagged(fmt.Sprintf(frame, (showWires+action(i)).key(), name), style, i+1)
	}
	if d.following && d.clock.live {
		remark = styled.Text("following", d.theme.good)
	}
	if d.filter.isOn() {
		remark = styled.Text("only "+d.filter.String(), d.theme.warning).Cut(width - line.Width() - 6)
	}
	return d.theme.divider(line, remark, width)
}
