package timeline

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
)

// mostSorted is how many of the slowest calls are listed.
const mostSorted = 1000

// row is a call, or else a pause before one.
type row struct {
	call  *trace.Call
	pause profile.Stretch
}

func (p *timelinePane) isSorted() bool { return p.sorted && len(p.slowest) > 0 }

func (p *timelinePane) rankOf(call *trace.Call) int {
	return slices.IndexFunc(p.slowest, func(w profile.Weighed) bool { return w.Call == call })
}

func (p *timelinePane) count() int {
	if p.isSorted() {
		return len(p.slowest)
	}
	return len(p.ShownCalls())
}

func (p *timelinePane) cursor() int {
	if p.isSorted() {
		return max(0, p.rankOf(p.Selection().Wired()))
	}
	return p.Cursor()
}

func (p *timelinePane) selectAt(index int) pane.Selection {
	if p.isSorted() {
		return p.WithFinding(pane.SelectCall(p.slowest[layout.Clamp(index, 0, len(p.slowest)-1)].Call))
	}
	return p.ShownCall(index)
}

// visibleRows moves the window, which counts calls, until the selected one fits with the pauses above it.
func (p *timelinePane) visibleRows(height int) (rows []row) {
	cursor, count := p.cursor(), p.count()
	from := layout.Clamp(p.window.Top, cursor-height+1, cursor)
	var groups [][]row
	for i := from; i < min(count, from+2*height); i++ {
		groups = append(groups, p.rowsOf(i))
	}
	for from < cursor && len(slices.Concat(groups[:cursor-from+1]...)) > height {
		from, groups = from+1, groups[1:]
	}
	shown := 0
	for ; shown < len(groups) && (shown == 0 || len(rows)+len(groups[shown]) <= height); shown++ {
		rows = append(rows, groups[shown]...)
	}
	// At the end of the list, earlier calls fill the room that is left.
	for from > 0 && from+shown == count && len(rows)+len(p.rowsOf(from-1)) <= height {
		from, shown = from-1, shown+1
		rows = append(p.rowsOf(from), rows...)
	}
	p.window = layout.Window{Top: from, Height: shown}
	return rows[max(0, len(rows)-height):]
}

// rowsOf is a listed call, after its pauses if the call before it is listed too.
func (p *timelinePane) rowsOf(index int) []row {
	if p.isSorted() {
		return []row{{call: p.slowest[index].Call}}
	}
	call := p.ShownCalls()[index]
	if p.Filter().IsOn() || call != call.Turn.Calls[0] {
		return []row{{call: call}}
	}
	return append(p.batchPauses(call.Turn), row{call: call})
}

func (p *timelinePane) batchPauses(turn *trace.Turn) []row {
	batch := p.batch(turn)
	if !batch.hasPauses {
		batch.pauses, batch.hasPauses = p.pausesBefore(turn), true
	}
	return slices.Clip(batch.pauses)
}

// pausesBefore lists the model's time and the waiting since the batch before, the latest few.
func (p *timelinePane) pausesBefore(turn *trace.Turn) (rows []row) {
	const searchedTurns, most = 64, 3
	first, previous := turn.Calls[0], int32(-1)
	if first.Issued > 1 {
		previous = p.Trace.Calls[first.Issued-2].Turn.Index
	}
	var clock profile.Clock
	for _, earlier := range p.Trace.Turns[max(0, previous, turn.Index-searchedTurns) : turn.Index+1] {
		for s := range clock.Pass(earlier) {
			switch last := len(rows) - 1; {
			case s.Party == profile.Tools || earlier.Index <= previous || s.To > first.Time:
			case last >= 0 && rows[last].pause.Party == s.Party:
				rows[last].pause.To = s.To
			default:
				rows = append(rows, row{pause: s})
			}
		}
	}
	rows = slices.DeleteFunc(rows, func(r row) bool { return r.pause.Length() < shortestPause })
	return rows[max(0, len(rows)-most):]
}

// shortestPause keeps the time that it takes to write a log from getting a row.
const shortestPause = 100 * time.Millisecond
