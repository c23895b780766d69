package ui

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
)

// glance is too short a time for anyone to have begun reading. A pipe that is over within it held a saved log.
const glance = time.Second

func (d *debugger) follow() {
	d.following = true
	d.keepUp()
}

// resume is follow at the user's wish.
func (d *debugger) resume() {
	if !d.clock.live {
		d.shell.notice = "The input is not live: there is nothing to follow."
		return
	}
	if d.current > timelineTab {
		d.show(wiresTab)
	}
	d.follow()
}

// hold notes that the user has acted, and whether they are now reading at a place of their own.
func (d *debugger) hold(reading bool) {
	d.settled, d.awaited, d.following = true, nil, d.following && !reading
}

// keepUp selects the latest thing in the trace, or an error or warning of its turn.
func (d *debugger) keepUp() {
	if d.trace.Ended && !d.settled && d.clock.now.Sub(d.opened) < glance {
		d.following, d.selection = false, d.opening()
		return
	}
	last := d.shownTurn(len(d.trace.Turns)-1, -1)
	if last < 0 {
		return
	}
	turn := d.trace.Turns[last]
	on := selection{turn: turn}
	if calls := d.shownOf(turn); len(calls) > 0 {
		on = selectCall(calls[len(calls)-1])
	} else if len(turn.Results) > 0 {
		on = selectResult(turn, turn.Results[len(turn.Results)-1])
	}
	for _, f := range d.judge.At(turn) {
		if f.Rule.Severity > analyze.Note && d.shows(selectFinding(f)) {
			on = selectFinding(f)
		}
	}
	d.selection = on
}

// bookmark is a place in a trace that outlasts the trace.
type bookmark struct {
	tab       tab
	turn      int // negative when nothing was selected
	call      int32
	finding   int // among those of the turn, or negative
	top       position
	filter    filter
	following bool
}

func (d *debugger) bookmark() *bookmark {
	if d.awaited != nil {
		return d.awaited
	}
	on := d.selection
	mark := &bookmark{
		tab: d.current, turn: -1, finding: -1, top: d.wires.top, following: d.following,
		filter: filter{kind: d.filter.kind, tool: d.filter.tool, status: d.filter.status},
	}
	if on.turn != nil {
		mark.turn, mark.finding = int(on.turn.Index), slices.Index(d.judge.At(on.turn), on.finding)
	}
	if on.call != nil {
		mark.call = on.call.Issued
	}
	return mark
}

// restore goes to a bookmark, or waits until the trace reaches it.
func (d *debugger) restore(mark *bookmark) {
	t := d.trace
	d.current, d.settled, d.following, d.awaited = mark.tab, true, mark.following, nil
	d.setFilter(mark.filter)
	switch {
	case mark.following || mark.turn < 0:
	case mark.turn >= len(t.Turns) || int(mark.call) > len(t.Calls):
		d.awaited = mark
	default:
		d.selection = d.marked(mark, t.Turns[mark.turn])
		d.wires.top = position{min(mark.top.turn, len(t.Turns)), mark.top.row}
	}
}

func (d *debugger) marked(mark *bookmark, turn *trace.Turn) selection {
	switch findings := d.judge.At(turn); {
	case mark.finding >= 0 && mark.finding < len(findings):
		return selectFinding(findings[mark.finding])
	case mark.call > 0:
		return selectCall(d.trace.Calls[mark.call-1])
	}
	return selection{turn: turn}
}
