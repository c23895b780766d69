// Package timeline is the pane that shows calls as a waterfall, from issue to completion.
package timeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// timelinePane has an axis that spans the visible calls.
type timelinePane struct {
	pane.Base
	window  layout.Window
	batches layout.Cache[*trace.Turn, *batchTiming]
	// slowest are the slowest of the first shown calls, which number compared.
	slowest  profile.Top
	compared int
	sorted   bool
	drawn    []row
}

type batchTiming struct {
	slowest   *trace.Call // nil unless two latencies can be compared
	pauses    []row
	hasPauses bool // they have been looked for
}

const headRows = 2

// New makes the pane.
func New(v pane.View) pane.Pane { return &timelinePane{Base: pane.Base{View: v}} }

func (p *timelinePane) Forget(from int) {
	maps.DeleteFunc(p.batches, func(turn *trace.Turn, _ *batchTiming) bool { return int(turn.Index) >= from })
	p.slowest = slices.DeleteFunc(p.slowest, func(w profile.Weighed) bool { return int(w.Call.Turn.Index) >= from })
	p.compared = min(p.compared, pane.CallsBefore(p.ShownCalls(), from))
}

// rank offers some calls to a list of the slowest. An upper bound is no latency to compare.
func rank(calls []*trace.Call, slowest *profile.Top, listed int) {
	for _, call := range calls {
		if latency, known := call.Latency(); known && !call.Result.AtMost {
			slowest.Offer(call, int64(latency), listed)
		}
	}
}

func (p *timelinePane) batch(turn *trace.Turn) *batchTiming {
	const kept = 1024
	return p.batches.Get(turn, kept, func() *batchTiming {
		var slowest profile.Top
		rank(turn.Calls, &slowest, 2)
		if len(slowest) > 1 {
			return &batchTiming{slowest: slowest[0].Call}
		}
		return &batchTiming{}
	})
}

func (p *timelinePane) Draw(width, height int) []styled.Line {
	all := p.ShownCalls()
	if len(all) == 0 {
		return layout.Paragraph(nil, styled.Text("There are no tool calls to show.", p.Theme.Dim), width)
	}
	rank(all[p.compared:], &p.slowest, mostSorted)
	p.compared = len(all)
	p.drawn = p.visibleRows(max(1, height-headRows))
	const factsWidth = 19
	nameWidth := layout.Clamp(width*2/5, 0, 50)
	a, barWidth, room := p.axisOf(p.drawn), max(1, width-nameWidth-factsWidth-1), nameWidth-theme.MarginWidth
	rows := []styled.Line{p.caption(a, p.count(), width), styled.Join(p.slowestLabel().Fit(nameWidth), p.ruler(a, barWidth))}
	for _, r := range p.drawn {
		if r.call == nil {
			rows = append(rows, p.pause(r.pause, a, nameWidth, barWidth))
			continue
		}
		batch, selected := p.batch(r.call.Turn), r.call == p.Selection().Wired()
		arguments := p.Label(r.call).Arguments
		line := styled.Join(p.CallName(r.call, arguments, room-1).Fit(room), p.bar(r.call, a, barWidth).Fit(barWidth), p.facts(r.call, batch.slowest == r.call))
		rows = append(rows, styled.Join(p.Theme.Margin(selected, nil), p.Theme.Highlight(line, width-theme.MarginWidth, selected)))
	}
	return rows
}

// pause is the row of the model's time, or of waiting. Waiting that is cut from the axis takes one cell.
func (p *timelinePane) pause(s profile.Stretch, a axis, nameWidth, barWidth int) styled.Line {
	name, body := "model", "░"
	if s.Party == profile.Waiting {
		name, body = "waiting for the user", "┆"
	}
	var bar string
	if a.scale == byClock {
		from := min(a.column(int64(s.From), barWidth), barWidth-1)
		bar = strings.Repeat(" ", from) + strings.Repeat(body, max(1, a.column(int64(s.To), barWidth)-from))
	}
	indent := styled.Blank(theme.MarginWidth + p.Number(nil).Width())
	line := styled.Join(indent.Add(name, p.Theme.Dim).Fit(nameWidth), styled.Text(bar, p.Theme.Dim).Fit(barWidth))
	return line.Add(fmt.Sprintf(" %7s", plain.Duration(s.Length())), p.Theme.Dim)
}

func (p *timelinePane) caption(a axis, count, width int) styled.Line {
	var text string
	switch {
	case p.isSorted():
		text = "The slowest calls first."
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

// slowestLabel names the slowest call, which may be out of view.
func (p *timelinePane) slowestLabel() styled.Line {
	if len(p.slowest) == 0 {
		return nil
	}
	return styled.Text(fmt.Sprintf("   Slowest: call %d, %s", p.slowest[0].Call.Issued, pane.SpellLatency(p.slowest[0].Call.Result, "")), p.Theme.Dim)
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
	case len(p.slowest) > 1 && call == p.slowest[0].Call:
		return line.Add("slowest", p.Theme.Warning.Bold())
	}
	return line
}

func (p *timelinePane) Act(a keys.Action) pane.Selection {
	if a == keys.Sort {
		p.sorted = !p.sorted
		if p.isSorted() {
			return p.selectAt(0)
		}
	}
	if rows := a.Distance(p.window.Height) + a.Sideways(); rows != 0 {
		return p.Scroll(rows)
	}
	return p.Selection()
}

func (p *timelinePane) Click(_, y int) pane.Selection {
	if at := y - headRows; at >= 0 && at < len(p.drawn) && p.drawn[at].call != nil {
		return p.WithFinding(pane.SelectCall(p.drawn[at].call))
	}
	return p.Selection()
}

func (p *timelinePane) Hints() []keys.Hint {
	switch {
	case p.isSorted():
		return append(p.Base.Hints(), keys.Sort.To("in order"))
	case len(p.slowest) > 1:
		return append(p.Base.Hints(), keys.Sort.To("slowest first"))
	}
	return p.Base.Hints()
}

func (p *timelinePane) CanShow(on pane.Selection) bool {
	return on.Wired() != nil && (!p.isSorted() || p.rankOf(on.Wired()) >= 0)
}

func (p *timelinePane) Scroll(rows int) pane.Selection { return p.selectAt(p.cursor() + rows) }

// Snap leaves a message, which has no row here, for the call nearest to it.
func (p *timelinePane) Snap() pane.Selection {
	if on := p.Selection(); on.Turn != nil && on.IsText() && on.Finding == nil && on.Value == nil && !p.IsFollowing() {
		return p.selectAt(p.cursor())
	}
	return p.Selection()
}
