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
	if err := d.trace.Err(); err != nil {
		tabs = d.theme.divider(styled.Text("Text is missing: "+err.Error(), d.theme.bad), nil, width)
	}
	return append([]styled.Line{tabs}, rows...)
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

func (d *debugger) act(a action) {
	if d.hold(a.distance(1) != 0 || a.sideways() != 0); a == moveLast && d.isLive() && d.current <= timelineTab {
		a = followEnd
	}
	switch a {
	case followEnd:
		d.resume()
	case exportTrace:
		d.shell.push(exportMenu(d))
	case showWires, showTimeline, showAnswer, showDetail, showFindings:
		d.show(tab(a - showWires))
	case nextPane:
		d.show(d.current + 1)
	case previousPane:
		d.show(d.current - 1)
	case nextHit, nextFinding:
		d.stepFinding(1)
	case previousHit, previousFinding:
		d.stepFinding(-1)
	case chooseFilter:
		d.shell.push(filterMenu(d))
	case back:
		d.goBack()
	default:
		if d.selection.turn != nil || d.selection.finding != nil && (a == copyText || d.current == findingsTab) {
			d.actOnSelection(a)
		}
	}
}

func (d *debugger) actOnSelection(a action) {
	switch a {
	case enter:
		d.open()
	case toggleRaw:
		raw := !d.detail.raw
		d.descend(detailTab)
		d.detail.raw = raw
	case openEditor:
		d.shell.edit(d.trace, int(d.selection.place().Line))
	case copyID:
		d.shell.copy("ID", d.selectedID())
	case copyText:
		d.shell.copy(d.selectedText())
	default:
		d.panes[d.current].act(a)
	}
}

func (d *debugger) show(t tab) {
	count := tab(len(d.panes))
	d.current, d.returnTo, d.detail.raw = (t+count)%count, nil, false
	d.hold(d.current > timelineTab)
}

// descend shows a pane that Esc will return from.
func (d *debugger) descend(t tab) {
	if d.hold(true); t != d.current {
		d.current, d.returnTo = t, append(d.returnTo, d.current)
	}
}

func (d *debugger) goBack() {
	switch last := len(d.returnTo) - 1; {
	case last >= 0:
		d.current, d.returnTo, d.detail.raw = d.returnTo[last], d.returnTo[:last], false
	case d.filter.isOn():
		d.setFilter(filter{})
	case d.canLeave():
		d.shell.pop()
	default:
		d.show(wiresTab)
	}
}

// canLeave reports whether there is more under this screen than a list of one trace.
func (d *debugger) canLeave() bool {
	return len(d.shell.stack) > 2 || d.shell.session.Len() > 1 || !d.shell.session.IsOneLog() || d.listed
}

// open goes one step deeper into the selection.
func (d *debugger) open() {
	selected := d.selection
	switch {
	case d.current == findingsTab:
		d.descend(wiresTab)
	case d.startedSubagent(selected.call):
		d.openSubagent()
	case d.current == wiresTab && selected.isText() && selected.turn.IsAnswer():
		d.descend(answerTab)
	default:
		d.descend(detailTab)
	}
}

// openSubagent shows the call's detail instead when the subagent's log is not to be found.
func (d *debugger) openSubagent() {
	d.hold(true)
	judge, err := d.shell.session.Subagent(d.trace, d.selection.call)
	if err != nil {
		d.shell.notice = err.Error()
		d.descend(detailTab)
		return
	}
	d.shell.push(newDebugger(d.shell, judge))
}

// jump selects something that may be far away, or hidden by the filter or the pane.
func (d *debugger) jump(to selection) {
	if d.filter.isOn() && !d.shows(to) {
		d.setFilter(filter{})
	}
	isAnswer := to.turn != nil && to.isText() && to.turn.IsAnswer()
	if d.current == answerTab && !isAnswer || d.current == timelineTab && to.wired() == nil || d.current == findingsTab && to.finding == nil {
		d.show(wiresTab)
	}
	d.hold(true)
	d.selection = to
}

func (d *debugger) stepFinding(direction int) {
	findings := d.judge.Findings()
	if len(findings) == 0 {
		d.shell.notice = "This trace has no findings."
		return
	}
	at, exact := d.findingIndex()
	if exact || direction < 0 {
		at += direction
	}
	d.jump(selectFinding(findings[(at+len(findings))%len(findings)]))
}

func (d *debugger) setFilter(f filter) {
	d.filter = f
	d.filter.rescan(d.judge, 0)
	d.wires.forget(0)
	d.answer.forget(0)
	d.wires.revealed = selection{}
	switch {
	case d.following:
		d.keepUp()
	case !f.isOn() || d.shows(d.selection):
	case f.kind == byFindings:
		d.selection = d.opening()
	case len(d.filter.calls) > 0:
		d.selection = d.withFinding(selectCall(d.filter.calls[0]))
	}
}

func (d *debugger) click(x, y int) {
	d.hold(y > 0)
	switch {
	case y == 0:
		if tag := d.tabs(d.paneWidth).TagAt(x); tag > 0 {
			d.show(tab(tag - 1))
		}
	case x < d.paneWidth && y <= d.paneHeight && d.selection.turn != nil:
		d.panes[d.current].click(x, y-1)
	}
}

func (d *debugger) scroll(rows int) {
	if d.hold(true); d.selection.turn != nil {
		d.panes[d.current].scroll(rows)
	}
}

func (d *debugger) hints() []hint {
	var hints []hint
	if d.isLive() && !d.following {
		hints = append(hints, hint{followEnd, "follow"})
	}
	if len(d.judge.Findings()) > 0 {
		hints = append(hints, hint{nextHit, "next finding"})
	}
	for _, h := range d.panes[d.current].hints() {
		if h.action == enter && d.current != findingsTab && d.startedSubagent(d.selection.call) {
			h.text = "subagent"
		}
		hints = append(hints, h)
	}
	if len(d.returnTo) > 0 || d.filter.isOn() || d.canLeave() {
		hints = append(hints, hint{back, "back"})
	}
	return append(hints, hint{startSearch, "search"}, hint{chooseFilter, "filter"}, hint{exportTrace, "export"}, hint{nextPane, "next pane"}, hint{quit, "quit"})
}
