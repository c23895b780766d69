package ui

import (
	"fmt"
	"maps"
	"sort"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// timelinePane is a waterfall of calls from issue to completion. Its axis spans the visible calls.
type timelinePane struct {
	*scene
	window
	batches map[*trace.Turn]*batchTiming
	// slowest is the slowest of the trace's first calls, which number compared.
	slowest  *trace.Call
	compared int
}

type batchTiming struct {
	labels  labels
	slowest *trace.Call // nil unless two latencies can be compared
}

const timelineHeadRows = 2

// forget drops what is known of the turns from one on.
func (p *timelinePane) forget(from int) {
	maps.DeleteFunc(p.batches, func(turn *trace.Turn, _ *batchTiming) bool { return int(turn.Index) >= from })
	p.compared = min(p.compared, callsBefore(p.trace, from))
}

// slowestOf is the call with the longest latency among some and one more, or nil, and how many of them have a latency.
func slowestOf(calls []*trace.Call, slowest *trace.Call) (_ *trace.Call, timed int) {
	longest := time.Duration(-1)
	if slowest != nil {
		longest, _ = slowest.Latency()
	}
	for _, call := range calls {
		if latency, known := call.Latency(); known {
			if timed++; latency > longest {
				slowest, longest = call, latency
			}
		}
	}
	return slowest, timed
}

func (p *timelinePane) batch(turn *trace.Turn) *batchTiming {
	if known := p.batches[turn]; known != nil {
		return known
	}
	b := &batchTiming{}
	if slowest, timed := slowestOf(turn.Calls, nil); timed > 1 {
		b.slowest = slowest
	}
	remember(&p.batches, turn, b, 1024)
	return b
}

// cursor is the place among the shown calls of the selected one, or of the last before the selection.
func (s *scene) cursor() int {
	calls := s.shownCalls()
	if call := s.selection.wired(); call != nil {
		at, _ := indexOf(calls, call)
		return clamp(at, 0, len(calls)-1)
	}
	after := sort.Search(len(calls), func(i int) bool { return calls[i].Turn.Index > s.selection.turn.Index })
	return max(0, after-1)
}

// selectShown selects the shown call nearest to an index.
func (s *scene) selectShown(index int) {
	if calls := s.shownCalls(); len(calls) > 0 {
		s.selection = s.withFinding(selectCall(calls[clamp(index, 0, len(calls)-1)]))
	}
}

func (p *timelinePane) draw(width, height int) []styled.Line {
	all := p.shownCalls()
	if len(all) == 0 {
		return paragraph(nil, styled.Text("There are no tool calls to show.", p.theme.dim), width)
	}
	from, to := p.show(p.cursor(), len(all), max(1, height-timelineHeadRows))
	p.slowest, _ = slowestOf(p.trace.Calls[p.compared:], p.slowest)
	p.compared = len(p.trace.Calls)
	const factsWidth = 19
	calls, nameWidth := all[from:to], clamp(width*2/5, 0, 50)
	a, barWidth := p.axisOf(calls), max(1, width-nameWidth-factsWidth-1)
	rows := []styled.Line{p.caption(a, len(all), width), styled.Join(p.record().Fit(nameWidth), p.ruler(a, barWidth))}
	for _, call := range calls {
		batch, selected := p.batch(call.Turn), call == p.selection.wired()
		arguments, _ := batch.labels.of(p.trace, call.Turn.Calls, int(call.Issued-call.Turn.Calls[0].Issued), 0)
		room := nameWidth - marginWidth
		row := styled.Join(p.callName(call, arguments, room-1).Fit(room), p.bar(call, a, barWidth).Fit(barWidth), p.facts(call, batch.slowest == call))
		rows = append(rows, styled.Join(p.theme.margin(selected, nil), p.theme.highlight(row, width-marginWidth, selected)))
	}
	return rows
}

func (p *timelinePane) caption(a axis, count, width int) styled.Line {
	var text string
	switch {
	case a.scale == byOrder && p.trace.Promises.CompletionOrder:
		text = "No times: bars show only the order of issue and completion."
	case a.scale == byOrder:
		text = "No times: bars show only the order in the log."
	case a.scale == byDuration:
		text = "No start times: bars show only how long each call took."
	default:
		text = p.clockCaption(a)
	}
	return styled.Spread(styled.Text("   "+text, p.theme.dim), styled.Text(" "+p.position(count)+" ", p.theme.dim), width)
}

func (p *timelinePane) clockCaption(a axis) string {
	text := "From issue to completion."
	switch {
	case a.observed:
		text = observedMark + " observed on arrival."
	case p.trace.Promises.ApprovalInTimes:
		text = "May include approval."
	}
	if len(a.gaps) > 0 {
		return text + " ┆ idle time cut. ◂ slowest of batch."
	}
	return text + " ◂ is the slowest of its batch."
}

// record names the trace's slowest call, which may be out of view.
func (p *timelinePane) record() styled.Line {
	if p.slowest == nil {
		return nil
	}
	return styled.Text(fmt.Sprintf("   Slowest: call %d, %s", p.slowest.Issued, spellLatency(p.slowest.Result, "")), p.theme.dim)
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
	return styled.Text(start+" ", p.theme.dim).Add(string(line), p.theme.rule).Add(" "+end, p.theme.dim).Cut(width)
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
		return styled.Blank(from).Add("●"+strings.Repeat("─", max(0, cells-2))+strings.Repeat("●", clamp(cells-1, 0, 1)), p.theme.call(call))
	case cells == 0:
		cells, body = 1, "▏"
	}
	return styled.Blank(from).Add(strings.Repeat(body, cells), p.theme.call(call))
}

func (p *timelinePane) facts(call *trace.Call, slowestOfBatch bool) styled.Line {
	latency := spellLatency(call.Result, "unknown")
	if waited, running := p.waited(call); running {
		latency = spellClock(waited)
	}
	line := styled.Text(fmt.Sprintf(" %7s ", latency), p.theme.dim)
	if slowestOfBatch {
		line = line.Add("◂ ", p.theme.warning)
	}
	switch status := call.Status(); {
	case status != trace.OK:
		return line.Add(status.String(), p.theme.status(status))
	case call == p.slowest && len(p.trace.Calls) > 1:
		return line.Add("slowest", p.theme.warning.Bold())
	}
	return line
}

func (p *timelinePane) act(a action) {
	if rows := a.distance(p.height) + a.sideways(); rows != 0 {
		p.scroll(rows)
	}
}

func (p *timelinePane) click(_, y int) {
	if at := p.top + y - timelineHeadRows; y >= timelineHeadRows && at < len(p.shownCalls()) {
		p.selectShown(at)
	}
}

func (p *timelinePane) scroll(rows int) { p.selectShown(p.cursor() + rows) }
func (p *timelinePane) hints() []hint   { return []hint{{enter, "detail"}} }
