package debugger

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
)

// Glance is too short a time for anyone to have begun reading. A pipe that is over within it held a saved log.
const Glance = time.Second

func (d *Debugger) follow() {
	d.state.Following = true
	d.selectLatest()
}

// resumeFollowing is follow at the user's wish.
func (d *Debugger) resumeFollowing() {
	if !d.host.Clock.Live {
		d.host.Notice = "The input is not live: there is nothing to follow."
		return
	}
	if !tabs[d.current].follows {
		d.show(tabOf(pane.Wires))
	}
	d.follow()
}

func (d *Debugger) stopFollowing() { d.state.Following = false }

// keepPlace stops the selection from moving to a better opening, or to a bookmark, as more of the trace comes.
func (d *Debugger) keepPlace() { d.placed, d.awaited = true, nil }

// selectLatest selects the latest thing in the trace, or an error or warning of its turn.
func (d *Debugger) selectLatest() {
	wasSavedLog := d.Trace.Ended && d.host.Clock.Now.Sub(d.Opened) < Glance
	if wasSavedLog && !d.placed {
		d.stopFollowing()
		d.state.Selection = d.Opening()
		return
	}
	last := d.ShownTurn(len(d.Trace.Turns)-1, -1)
	if last < 0 {
		return
	}
	turn := d.Trace.Turns[last]
	on := pane.Selection{Turn: turn}
	if calls := d.ShownOf(turn); len(calls) > 0 {
		on = pane.SelectCall(calls[len(calls)-1])
	} else if len(turn.Results) > 0 {
		on = pane.SelectResult(turn, turn.Results[len(turn.Results)-1])
	}
	for _, f := range d.Judge.At(turn) {
		if f.Rule.Severity > analyze.Note && d.Shows(pane.SelectFinding(f)) {
			on = pane.SelectFinding(f)
		}
	}
	d.state.Selection = on
}

// Bookmark is a place in a trace that outlasts the trace.
type Bookmark struct {
	tab       int
	turn      int // negative when nothing was selected
	call      int32
	finding   int // among those of the turn, or negative
	top       wires.Position
	filter    pane.Filter
	following bool
}

// Bookmark is where the debugger stands.
func (d *Debugger) Bookmark() *Bookmark {
	if d.awaited != nil {
		return d.awaited
	}
	on := d.state.Selection
	mark := &Bookmark{
		tab: d.current, turn: -1, finding: -1, top: d.wires().Top(), following: d.state.Following, filter: d.Filter(),
	}
	if on.Turn != nil {
		mark.turn, mark.finding = int(on.Turn.Index), slices.Index(d.Judge.At(on.Turn), on.Finding)
	}
	if on.Call != nil {
		mark.call = on.Call.Issued
	}
	return mark
}

// Restore goes to a bookmark, or waits until the trace reaches it.
func (d *Debugger) Restore(mark *Bookmark) {
	t := d.Trace
	d.keepPlace()
	d.current, d.state.Following = mark.tab, mark.following
	d.setFilter(mark.filter)
	switch {
	case mark.following || mark.turn < 0:
	case mark.turn >= len(t.Turns) || int(mark.call) > len(t.Calls):
		d.awaited = mark
	default:
		d.state.Selection = d.marked(mark, t.Turns[mark.turn])
		d.wires().SetTop(mark.top)
	}
}

func (d *Debugger) marked(mark *Bookmark, turn *trace.Turn) pane.Selection {
	switch own := d.Judge.At(turn); {
	case mark.finding >= 0 && mark.finding < len(own):
		return pane.SelectFinding(own[mark.finding])
	case mark.call > 0:
		return pane.SelectCall(d.Trace.Calls[mark.call-1])
	}
	return pane.Selection{Turn: turn}
}
