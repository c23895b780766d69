package ui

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
		d.actOnSelection(a)
	}
}

// paneTakesInput reports whether the pane has anything to select. A trace without turns can still have findings.
func (d *debugger) paneTakesInput() bool { return d.selection.turn != nil || d.current == findingsTab }

func (d *debugger) actOnSelection(a action) {
	if d.selection.turn == nil && (a != copyText || d.selection.finding == nil) {
		if d.paneTakesInput() {
			d.panes[d.current].act(a)
		}
		return
	}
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
	case x < d.paneWidth && y <= d.paneHeight && d.paneTakesInput():
		d.panes[d.current].click(x, y-1)
	}
}

func (d *debugger) scroll(rows int) {
	if d.hold(true); d.paneTakesInput() {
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
