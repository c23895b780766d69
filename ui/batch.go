package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/wire"
)

// batch is a turn's calls and results with their wires routed. Rows are drawn on demand.
type batch struct {
	*scene
	turn     *trace.Turn
	calls    []*trace.Call
	results  []*trace.Result
	diagram  *wire.Diagram
	findings map[selection]*analyze.Finding // the worst on each row
	labels   labels
	slowest  time.Duration // negative when no latency is known
	observed bool

	// The widths of the columns.
	callWidth, wireWidth, resultWidth, statusWidth int
}

// newBatch gives nil for a turn with nothing to wire.
func newBatch(s *scene, turn *trace.Turn, width int) *batch {
	b := &batch{scene: s, turn: turn, calls: s.shownOf(turn), slowest: -1}
	var owners []int
	for _, result := range turn.Results {
		if owner := b.place(result.Call); owner != wire.None || result.Call == nil && s.filter.kind <= byFindings {
			b.results, owners = append(b.results, result), append(owners, owner)
			b.statusWidth = max(b.statusWidth, len(result.Status.String()))
			if latency, known := result.Latency(); known {
				b.slowest, b.observed = max(b.slowest, latency), b.observed || isObserved(result)
			}
		}
	}
	if len(b.calls)+len(b.results) == 0 {
		return nil
	}
	room := width / 4
	b.diagram = wire.Route(len(b.calls), owners, wire.MaxLanes(room))
	b.wireWidth = b.diagram.Width(room)
	b.callWidth = max(0, min((width-b.wireWidth)*12/25, 64))
	b.resultWidth = width - b.callWidth - b.wireWidth - 2
	b.findings = map[selection]*analyze.Finding{}
	for _, f := range s.judge.At(turn) {
		row := selectFinding(f).item()
		b.findings[row] = worse(b.findings[row], f)
	}
	return b
}

// place is a call's index in the batch, or wire.None.
func (b *batch) place(call *trace.Call) int {
	if call == nil || call.Turn != b.turn {
		return wire.None
	}
	if len(b.calls) == len(b.turn.Calls) {
		return int(call.Issued - b.calls[0].Issued)
	}
	if at, found := indexOf(b.calls, call); found {
		return at
	}
	return wire.None
}

// captionRows is one for a batch of several calls, which has a caption, and otherwise zero.
func (b *batch) captionRows() int { return min(1, len(b.calls)/2) }

func (b *batch) height() int {
	if b == nil {
		return 0
	}
	return b.captionRows() + len(b.diagram.Rows)
}

// at is what a row selects: its call, or its result if that is preferred or stands alone.
func (b *batch) at(y int, preferResult bool) selection {
	if y -= b.captionRows(); y < 0 {
		return selection{}
	}
	switch row := b.diagram.Rows[y]; {
	case row.Result != wire.None && (preferResult || row.Call == wire.None):
		return selectResult(b.turn, b.results[row.Result])
	case row.Call != wire.None:
		return selectCall(b.calls[row.Call])
	}
	return selection{}
}

func (b *batch) rowOf(on selection) int {
	if b == nil {
		return 0
	}
	if on.result != nil {
		if at := slices.Index(b.results, on.result); at >= 0 {
			return b.captionRows() + b.diagram.ResultRow(at)
		}
	}
	if at := b.place(on.call); at != wire.None {
		return b.captionRows() + b.diagram.CallRow(at)
	}
	return 0
}

func (b *batch) draw(y int) styled.Line {
	if y < b.captionRows() {
		return b.caption()
	}
	on, wired := b.at(y, false), b.selection.wired()
	row := b.diagram.Rows[y-b.captionRows()]
	var call, result styled.Line
	callEnd, resultEnd := styled.Blank(1), styled.Blank(1)
	callLit, resultLit := false, false
	if row.Call != wire.None {
		c := b.calls[row.Call]
		call, callEnd, callLit = b.callCell(row.Call), styled.Text("●", b.theme.call(c)), c == wired
		if row.Result == wire.None {
			result = b.unansweredCell(c)
		}
	}
	if row.Result != wire.None {
		r := b.results[row.Result]
		result, resultEnd = b.resultCell(r), b.resultEnd(r)
		resultLit = r == b.selection.result || b.selection.result == nil && wired != nil && wired.Result == r
	}
	margin := b.theme.margin(on.turn != nil && on == b.selection.item(), b.findings[on])
	return styled.Join(
		margin, b.theme.highlight(call, b.callWidth-marginWidth, callLit),
		callEnd, b.wires(y-b.captionRows(), b.place(wired)), resultEnd,
		b.theme.highlight(result, b.resultWidth, resultLit),
	)
}

func (b *batch) caption() styled.Line {
	order := "as logged"
	if b.trace.Promises.CompletionOrder {
		order = "as completed"
	}
	left := styled.Text("   "+plain.Count(len(b.calls), "call")+", as issued", b.theme.dim)
	if b.diagram.Bundled {
		left = left.Add(" · wires bundled", b.theme.dim)
	}
	right := styled.Text(plain.Count(len(b.results), "result")+", "+order, b.theme.dim)
	if b.slowest < 0 && len(b.results) > 0 {
		right = right.Add(" · no times", b.theme.dim)
	} else if remark := styled.Text(" · "+observedMark+" observed", b.theme.dim); b.observed {
		if right.Width()+remark.Width() >= b.resultWidth {
			right = styled.Text(plain.Count(len(b.results), "result"), b.theme.dim)
		}
		right = styled.Join(right, remark)
	}
	return styled.Join(left.Fit(b.callWidth+b.wireWidth+3), right)
}

func (b *batch) wires(y, selected int) styled.Line {
	var line styled.Line
	for _, cell := range b.diagram.Draw(y, b.wireWidth, selected) {
		style, pen := b.theme.dim, wire.Pen{}
		if cell.Call != wire.None {
			call := b.calls[cell.Call]
			style = b.theme.call(call)
			pen = wire.Pen{Heavy: cell.Call == selected, Dashed: call.Result != nil && call.Result.Pairing != trace.ByID}
		}
		line = line.Add(string(cell.Rune(pen)), style)
	}
	return line
}

func (b *batch) callCell(i int) styled.Line {
	const narrow, roomy = 30, 48
	call, width := b.calls[i], b.callWidth-marginWidth
	idWidth := 8
	if width < roomy {
		idWidth = 4
	}
	arguments, id := b.labels.of(b.trace, b.turn.Calls, int(call.Issued-b.turn.Calls[0].Issued), idWidth)
	right := styled.Blank(1)
	if width >= narrow && id != "" {
		right = styled.Text(" "+id+" ", b.theme.dim)
	}
	return styled.Spread(b.callName(call, arguments, width-right.Width()), right, width)
}

// callName is a call's number, tool and arguments. The tool gives way, as the arguments tell siblings apart.
func (s *scene) callName(call *trace.Call, arguments string, width int) styled.Line {
	const shortestTool = 8
	toolStyle, style := s.theme.strong, styled.Style{}
	if call.Turn.Rewound {
		toolStyle, style = s.theme.dim, s.theme.dim
	}
	line, told := s.number(call), styled.Text(" "+arguments, style)
	if s.startedSubagent(call) {
		line = line.Add("↳ ", s.theme.accent)
	}
	room := width - line.Width()
	tool := styled.Text(call.Tool, toolStyle).Cut(max(shortestTool, room*3/5))
	if whole := styled.Text(call.Tool, toolStyle); whole.Width()+told.Width() <= room {
		tool = whole
	}
	return styled.Join(line, tool, told).Cut(width)
}

// startedSubagent reports whether a call did, in this log or in another. The call may be nil.
func (s *scene) startedSubagent(call *trace.Call) bool {
	return s.trace.Subagent(call) != nil || s.trace.Referral(call) != trace.Referral{}
}

// number is a call's place in issue order, padded so that those of a trace line up.
func (s *scene) number(call *trace.Call) styled.Line {
	width := digits(len(s.trace.Calls))
	if call == nil {
		return styled.Text(fmt.Sprintf("%*s ", width, "?"), s.theme.dim)
	}
	return styled.Text(fmt.Sprintf("%*d ", width, call.Issued), s.theme.call(call).Bold())
}

func (b *batch) unansweredCell(call *trace.Call) styled.Line {
	status := call.Status()
	return styled.Join(styled.Blank(1), b.number(call)).Add(status.String(), b.theme.status(status)).Add(" "+b.spellWait(call), b.theme.warning)
}

func (b *batch) resultEnd(result *trace.Result) styled.Line {
	switch {
	case result.Pairing == trace.Earlier:
		return styled.Text("○", b.theme.dim)
	case result.Call == nil:
		return styled.Text("○", b.theme.bad)
	}
	return styled.Text("●", b.theme.call(result.Call))
}

func (b *batch) resultCell(result *trace.Result) styled.Line {
	const barFrom, barWidth = 56, 8
	look := b.theme
	line := styled.Join(styled.Blank(1), b.number(result.Call), styled.Text(result.Status.String(), look.status(result.Status)).Fit(b.statusWidth+1))
	if b.slowest >= 0 {
		latency, _ := result.Latency()
		line = line.Add(fmt.Sprintf("%7s ", spellLatency(result, "?")), look.dim)
		if len(b.calls) > 1 && b.resultWidth >= barFrom {
			cells := int(math.Ceil(barWidth * float64(latency) / float64(max(1, b.slowest))))
			line = append(line, styled.Text(strings.Repeat("━", clamp(cells, 0, barWidth)), look.call(result.Call)).Fit(barWidth+1)...)
		}
	}
	switch {
	case result.IsDuplicate():
		line = line.Add("again: ", look.bad)
	case result.Pairing == trace.Earlier:
		line = line.Add("earlier call: ", look.dim)
	case result.Call == nil:
		line = line.Add("orphan: ", look.bad)
	}
	style := styled.Style{}
	if b.turn.Rewound {
		style = look.dim
	}
	return line.Add(b.excerpt(result.Payload, b.resultWidth), style).Cut(b.resultWidth - 1)
}

// excerpt is enough of a text, on one line, to fill width cells.
func (s *scene) excerpt(text trace.Span, width int) string {
	width = max(1, width)
	return plain.Excerpt(s.trace.Head(text, 8*width), width)
}
