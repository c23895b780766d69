// Package timeline is the pane that shows calls as a waterfall, from issue to completion.
package timeline

import (
	"fmt"
	"maps"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// timelinePane has an axis that spans the visible calls.
type timelinePane struct {
	pane.Base
	window  layout.Window
	batches layout.Cache[*trace.Turn, *batchTiming]
	// slowest is the slowest of the trace's first calls, which number compared.
	slowest  *trace.Call
	compared int
}

type batchTiming struct {
	labels  pane.Labels
	slowest *trace.Call // nil unless two latencies can be compared
}

const headRows = 2

// New makes the pane.
func New(v pane.View) pane.Pane { return &timelinePane{Base: pane.Base{View: v}} }

func (p *timelinePane) Forget(from int) {
	maps.DeleteFunc(p.batches, func(turn *trace.Turn, _ *batchTiming) bool { return int(turn.Index) >= from })
	p.compared = min(p.compared, pane.CallsBefore(p.Trace.Calls, from))
}

// slowestOf is the call with the longest latency among some and one more, or nil, and how many of them have a latency.
func slowestOf(calls []*trace.Call, slowest *trace.Call) (_ *trace.Call, timed int) {
	longest := time.Duration(-1)
	if slowest != nil {
		longest, _ = slowest.Latency()
	}
	for _, call := range calls {
		if latency, known := call.Latency(); known && !call.Result.AtMost {
			timed++
			if latency > longest {
				slowest, longest = call, latency
			}
		}
	}
	return slowest, timed
}

func (p *timelinePane) batch(turn *trace.Turn) *batchTiming {
	const kept = 1024
	return p.batches.Get(turn, kept, func() *batchTiming {
		if slowest, timed := slowestOf(turn.Calls, nil); timed > 1 {
			return &batchTiming{slowest: slowest}
		}
		return &batchTiming{}
	})
}

func (p *timelinePane) Draw(width, height int) []styled.Line {
	all := p.ShownCalls()
	if len(all) == 0 {
		return layout.Paragraph(nil, styled.Text("There are no tool calls to show.", p.Theme.Dim), width)
	}
	from, to := p.window.Show(p.Cursor(), len(all), max(1, height-headRows))
	p.slowest, _ = slowestOf(p.Trace.Calls[p.compared:], p.slowest)
	p.compared = len(p.Trace.Calls)
	const factsWidth = 19
	calls, nameWidth := all[from:to], layout.Clamp(width*2/5, 0, 50)
	a, barWidth := p.axisOf(calls), max(1, width-nameWidth-factsWidth-1)
	rows := []styled.Line{p.caption(a, len(all), width), styled.Join(p.slowestLabel().Fit(nameWidth), p.ruler(a, barWidth))}
	for _, call := range calls {
		batch, selected := p.batch(call.Turn), call == p.Selection().Wired()
		arguments, _ := batch.labels.Of(p.Trace, call, 0)
		room := nameWidth - theme.MarginWidth
		row := styled.Join(p.CallName(call, arguments, room-1).Fit(room), p.bar(call, a, barWidth).Fit(barWidth), p.facts(call, batch.slowest == call))
		rows = append(rows, styled.Join(p.Theme.Margin(selected, nil), p.Theme.Highlight(row, width-theme.MarginWidth, selected)))
	}
	return rows
}

func (p *timelinePane) caption(a axis, count, width int) styled.Line {
	var text string
	switch {
	case a.scale == byOrder && p.Trace.Promises.CompletionOrder:
		text = "No times: bars show only the order of issue and completion."
	case a.scale == byOrder:
		text = "No times: bars show only the order in the log."
	case a.scale == byDuration:
		text = "No start times: bars show only how long each call took."
	default:
		text = p.clockCaption(a)
	}
	return styled.Spread(styled.Text("   "+text, p.Theme.Dim), styled.Text(" "+p.window.Position(count)+" ", p.Theme.Dim), width)
}

func (p *timelinePane) clockCaption(a axis) string {
	text := "From issue to completion."
	switch {
	case a.observed:
		text = pane.ObservedMark + " observed on arrival."
	case p.Trace.Promises.ApprovalInTimes:
		text = "May include approval."
	}
	if len(a.gaps) > 0 {
		return text + " ┆ idle time cut. ◂ slowest of batch."
	}
	return text + " ◂ is the slowest of its batch."
}

// slowestLabel names the trace's slowest call, which may be out of view.
func (p *timelinePane) slowestLabel() styled.Line {
	if p.slowest == nil {
		return nil
	}
	return styled.Text(fmt.Sprintf("   Slowest: call %d, %s", p.slowest.Issued, pane.SpellLatency(p.slowest.Result, "")), p.Theme.Dim)
}

func (p *timelinePane) ruler(a axis, width int) styled.Line {
	start, end := "0", plain.Duration(time.Duration(a.busy(a.to)))
	if a.scale == byOrder {
		start, end = "first", "last"
	}
	line := []rune(strings.Repeat("─", max(0, width-len(start)-len(end)-2)))
	for _, gap := range a.gaps {
		if x := a.column(gap.to, width) - len(start) - 1; x >= 0 && x < len(line) {
			line[x] = '┆'
		}
	}
	return styled.Text(start+" ", p.Theme.Dim).Add(string(line), p.Theme.Rule).Add(" "+end, p.Theme.Dim).Cut(width)
}

func (p *timelinePane) bar(call *trace.Call, a axis, width int) styled.Line {
	start, end, known := p.reach(call, a.scale)
	if !known {
		return nil
	}
	from := min(a.column(start, width), width-1)
	cells, body := min(width-from, a.cells(end-start, width)), "▇"
	switch {
	case call.Result == nil:
		cells, body = width-from, "╌"
	case a.scale == byOrder:
		cells = a.column(end, width) - from
		return styled.Blank(from).Add("●"+strings.Repeat("─", max(0, cells-2))+strings.Repeat("●", layout.Clamp(cells-1, 0, 1)), p.Theme.Call(call))
	case cells == 0:
		cells, body = 1, "▏"
	}
	return styled.Blank(from).Add(strings.Repeat(body, cells), p.Theme.Call(call))
}

func (p *timelinePane) facts(call *trace.Call, slowestOfBatch bool) styled.Line {
	latency := pane.SpellLatency(call.Result, "unknown")
	if waited, running := p.Waited(call); running {
		latency = pane.SpellClock(waited)
	}
	line := styled.Text(fmt.Sprintf(" %7s ", latency), p.Theme.Dim)
	if slowestOfBatch {
		line = line.Add("◂ ", p.Theme.Warning)
	}
	switch status := call.Status(); {
	case status != trace.OK:
		return line.Add(status.String(), p.Theme.Status(status))
	case call == p.slowest && len(p.Trace.Calls) > 1:
		return line.Add("slowest", p.Theme.Warning.Bold())
	}
	return line
}

func (p *timelinePane) Act(a keys.Action) pane.Selection {
	if rows := a.Distance(p.window.Height) + a.Sideways(); rows != 0 {
		return p.Scroll(rows)
	}
	return p.Selection()
}

func (p *timelinePane) Click(_, y int) pane.Selection {
	if at := p.window.Top + y - headRows; y >= headRows && at < len(p.ShownCalls()) {
		return p.ShownCall(at)
	}
	return p.Selection()
}

func (p *timelinePane) Scroll(rows int) pane.Selection { return p.ShownCall(p.Cursor() + rows) }
func (p *timelinePane) CanShow(on pane.Selection) bool { return on.Wired() != nil }
