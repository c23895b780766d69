package debugger

import (
	"fmt"
	"strconv"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/terminal"
)

// Act takes the keys that work in every pane, and hands the others to the one in front.
func (d *Debugger) Act(a keys.Action) {
	d.keepPlace()
	if a.Distance(1) != 0 || a.Sideways() != 0 || a == keys.Fold || a == keys.FoldAll {
		d.stopFollowing()
	}
	if a == keys.Last && d.IsLive() && tabs[d.current].follows {
		a = keys.Follow
	}
	if i, isDigit := a.Pane(); isDigit {
		if i < len(tabs) {
			d.show(i)
		}
		return
	}
	switch a {
	case keys.Follow:
		d.resumeFollowing()
	case keys.Export:
		d.chooseExport()
	case keys.NextPane:
		d.show((d.current + 1) % len(tabs))
	case keys.PreviousPane:
		d.show((d.current + len(tabs) - 1) % len(tabs))
	case keys.NextHit:
		d.stepTrouble(1)
	case keys.PreviousHit:
		d.stepTrouble(-1)
	case keys.NextFinding:
		d.stepFinding(1)
	case keys.PreviousFinding:
		d.stepFinding(-1)
	case keys.Inspect:
		d.hidesInspector = !d.hidesInspector
	case keys.Filter:
		d.chooseFilter()
	case keys.Back:
		d.goBack()
	case keys.CopyText:
		d.copyText()
	default:
		d.actOnSelection(a)
	}
}

func (d *Debugger) paneTakesInput() bool {
	return d.Selection().Turn != nil || tabs[d.current].needsNoTurn
}

func (d *Debugger) actOnSelection(a keys.Action) {
	switch hasTurn := d.Selection().Turn != nil; {
	case a == keys.Enter && hasTurn:
		d.open()
	case a == keys.Raw && hasTurn:
		d.descend(pane.Detail)
		d.state.Raw = !d.state.Raw
	case a == keys.Edit && hasTurn:
		d.edit()
	case a == keys.CopyID && hasTurn:
		d.copy("ID", d.selectedID())
	case d.paneTakesInput():
		d.state.Selection = d.front().Act(a)
	}
}

func (d *Debugger) show(tab int) {
	d.current, d.returnTo, d.state.Raw = tab, nil, false
	if !tabs[tab].follows {
		d.stopFollowing()
	}
}

// descend shows a pane that Esc will return from.
func (d *Debugger) descend(name pane.Name) {
	d.stopFollowing()
	if tab := tabOf(name); tab != d.current {
		d.returnTo = append(d.returnTo, d.current)
		d.current = tab
	}
}

func (d *Debugger) goBack() {
	switch last := len(d.returnTo) - 1; {
	case last >= 0:
		d.current, d.returnTo, d.state.Raw = d.returnTo[last], d.returnTo[:last], false
		if _, isIndex := d.front().(pane.Index); isIndex {
			d.setFilter(pane.Filter{}) // The index had set it.
		}
	case d.Filter().IsOn():
		d.setFilter(pane.Filter{})
	case d.canLeave():
		d.host.Pop()
	default:
		d.show(tabOf(pane.Wires))
	}
}

// canLeave reports whether there is more under this screen than a list of one trace.
func (d *Debugger) canLeave() bool {
	isOverAnother := len(d.host.Stack()) > 2
	isOnlyTrace := d.host.Session.IsOneLog() && d.host.Session.Len() <= 1
	return d.Listed || isOverAnother || !isOnlyTrace
}

func (d *Debugger) opensSubagent() bool {
	return d.front().Opens() == pane.Detail && d.StartedSubagent(d.Selection().Call)
}

// open goes one step deeper into the selection. A subagent whose log is not to be found gives way to its call's detail.
func (d *Debugger) open() {
	if index, isIndex := d.front().(pane.Index); isIndex {
		d.takeLead(index)
		return
	}
	switch {
	case d.isOnWires() && d.wires().Unfold():
		d.stopFollowing()
	case d.opensSubagent():
		d.openSubagent(d.Selection().Call)
	default:
		d.descend(d.front().Opens())
	}
}

func (d *Debugger) isOnWires() bool { return d.current == tabOf(pane.Wires) }

// openSubagent unfolds a subagent on the wires. From there, or from another pane, it gets a screen of its own.
func (d *Debugger) openSubagent(starter *trace.Call) {
	d.stopFollowing()
	call, unfolded := d.wires().InSubagent()
	d.host.Open(d.host.Session.Subagent(d.Trace, starter), func(judge *analyze.Judge, err error) {
		switch {
		case err != nil:
			d.host.Notice = err.Error()
			d.descend(pane.Detail)
		case d.isOnWires() && !unfolded:
			d.wires().UnfoldSubagent(starter, judge)
		default:
			own := New(d.host, judge)
			if d.isOnWires() && call > 0 {
				own.GoTo(strconv.Itoa(call))
			}
			d.host.Push(own)
		}
	})
}

func (d *Debugger) edit() {
	path, line := d.host.Session.Path(d.Trace), int(d.Selection().Place().Line)
	if path != "" {
		path = d.Trace.SourceOf(d.Selection().Place())
	}
	switch command := terminal.Edit(path, line); {
	case path == "":
		d.host.Notice = "This log is not a file. " + keys.Raw.Key() + " shows the raw record."
	case command == nil:
		d.host.Notice = fmt.Sprintf("Set $EDITOR to open %s:%d.", path, line)
	default:
		d.host.Run(command)
	}
}

// Click selects a tab, or hands the click to the pane.
func (d *Debugger) Click(x, y int) {
	d.keepPlace()
	if y == d.paneTop-1 {
		if tag := d.tabRow(d.paneWidth).TagAt(x); tag > 0 {
			d.show(tag - 1)
		}
		return
	}
	d.stopFollowing()
	y -= d.paneTop
	if x < d.paneWidth && y >= 0 && y < d.paneHeight && d.paneTakesInput() {
		d.state.Selection = d.front().Click(x, y)
	}
}

// Scroll hands the wheel to the pane.
func (d *Debugger) Scroll(rows int) {
	d.keepPlace()
	d.stopFollowing()
	if d.paneTakesInput() {
		d.state.Selection = d.front().Scroll(rows)
	}
}

// Hints are the pane's keys among the debugger's own.
func (d *Debugger) Hints() []keys.Hint {
	var hints []keys.Hint
	if d.IsLive() && !d.IsFollowing() {
		hints = append(hints, keys.Follow.To("follow"))
	}
	if d.visitsFailures() {
		hints = append(hints, keys.NextHit.To("next failure"))
	} else if len(d.Judge.Findings()) > 0 {
		hints = append(hints, keys.NextHit.To("next finding"))
	}
	for _, h := range d.front().Hints() {
		if h.Action == keys.Enter && d.opensSubagent() {
			h.Text = "subagent"
			if _, unfolded := d.wires().InSubagent(); unfolded {
				h.Text = "own screen"
			}
		}
		hints = append(hints, h)
	}
	if len(d.returnTo) > 0 || d.Filter().IsOn() || d.canLeave() {
		hints = append(hints, keys.Back.To("back"))
	}
	return append(hints, keys.Search.To("search"), keys.Filter.To("filter"), keys.Export.To("export"), keys.NextPane.To("next pane"), keys.Quit.To("quit"))
}
