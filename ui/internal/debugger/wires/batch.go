package wires

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
	"github.com/crosswire-tui/crosswire/ui/internal/wire"
)

// Batch is a turn's calls and results with their wires routed. Rows are drawn on demand.
type Batch struct {
	pane.View
	turn     *trace.Turn
	calls    []*trace.Call
	results  []*trace.Result
	diagram  *wire.Diagram
	findings map[pane.Selection]*analyze.Finding // the worst on each row
	// terse rows leave out what their straight wires make plain.
	terse bool
	// unmarked hides the selection's bar, while that stands on a subagent's row.
	unmarked bool
	gists    layout.Cache[*trace.Result, string]
	slowest  time.Duration // negative when no latency is known
	observed bool
	// cameFrom is the sibling whose payload each call was given, if any was. Wires then run from there.
	cameFrom map[*trace.Call]*trace.Call

	// The widths of the columns.
	callWidth, wireWidth, resultWidth, statusWidth int
}

// NewBatch gives nil for a turn with nothing to wire.
func NewBatch(v pane.View, turn *trace.Turn, width int) *Batch {
	b := &Batch{View: v, turn: turn, calls: v.ShownOf(turn), terse: v.IsLong()}
	return b.route(b.findDeliveries(), width)
}

// route wires the calls to those of some results that are theirs or nobody's.
func (b *Batch) route(results []*trace.Result, width int) *Batch {
	b.slowest = -1
	var owners []int
	for _, result := range results {
		owner := b.place(cmp.Or(b.cameFrom[result.Call], result.Call))
		isShownOrphan := result.Call == nil && b.Filter().KeepsWholeTurns()
		if owner != wire.None || isShownOrphan {
			b.results, owners = append(b.results, result), append(owners, owner)
			b.statusWidth = max(b.statusWidth, len(result.Status.String()))
			if latency, known := result.Latency(); known {
				b.slowest, b.observed = max(b.slowest, latency), b.observed || pane.IsObserved(result)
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
	b.terse = b.terse && b.diagram.IsStraight() && b.cameFrom == nil
	if b.terse {
		b.wireWidth, b.callWidth = wire.StraightWidth, min(width*21/40, 84)
	}
	b.resultWidth = width - b.callWidth - b.wireWidth - 2
	b.findings = map[pane.Selection]*analyze.Finding{}
	for _, f := range b.Judge.At(b.turn) {
		row := pane.SelectFinding(f).Row()
		b.findings[row] = pane.Worse(b.findings[row], f)
	}
	return b
}

// findDeliveries lists the results. Where payloads went astray they stand in call order, so that just those wires cross.
func (b *Batch) findDeliveries() []*trace.Result {
	for _, f := range b.Judge.At(b.turn) {
		if f.Rule.TracesDelivery && b.place(f.SourceCall) != wire.None {
			if b.cameFrom == nil {
				b.cameFrom = map[*trace.Call]*trace.Call{}
			}
			b.cameFrom[f.Call] = f.SourceCall
		}
	}
	if b.cameFrom == nil {
		return b.turn.Results
	}
	return slices.SortedStableFunc(slices.Values(b.turn.Results), func(x, y *trace.Result) int { return b.place(x.Call) - b.place(y.Call) })
}

// place is a call's index in the batch, or wire.None.
func (b *Batch) place(call *trace.Call) int {
	if call == nil || call.Turn != b.turn {
		return wire.None
	}
	if len(b.calls) == len(b.turn.Calls) {
		return int(call.Issued - b.calls[0].Issued)
	}
	if at, found := pane.IndexOf(b.calls, call); found {
		return at
	}
	return wire.None
}

// captionRows is one for a batch of several calls, which has a caption, and otherwise zero.
func (b *Batch) captionRows() int { return min(1, len(b.calls)/2) }

// Height is zero for a nil Batch.
func (b *Batch) Height() int {
	if b == nil {
		return 0
	}
	return b.captionRows() + len(b.diagram.Rows)
}

// at is what a row selects: its call, or its result if that is preferred or stands alone.
func (b *Batch) at(y int, preferResult bool) pane.Selection {
	y -= b.captionRows()
	if y < 0 {
		return pane.Selection{}
	}
	switch row := b.diagram.Rows[y]; {
	case row.Result != wire.None && (preferResult || row.Call == wire.None):
		return pane.SelectResult(b.turn, b.results[row.Result])
	case row.Call != wire.None:
		return pane.SelectCall(b.calls[row.Call])
	}
	return pane.Selection{}
}

func (b *Batch) rowOf(on pane.Selection) int {
	if b == nil {
		return 0
	}
	if on.Result != nil {
		if at := slices.Index(b.results, on.Result); at >= 0 {
			return b.captionRows() + b.diagram.ResultRow(at)
		}
	}
	if at := b.place(on.Call); at != wire.None {
		return b.captionRows() + b.diagram.CallRow(at)
	}
	return 0
}

// Draw gives one row.
func (b *Batch) Draw(y int) styled.Line {
	if y < b.captionRows() {
		return b.caption()
	}
	on, wired := b.at(y, false), b.Selection().Wired()
	row := b.diagram.Rows[y-b.captionRows()]
	var call, result styled.Line
	callEnd, resultEnd := styled.Blank(1), styled.Blank(1)
	callLit, resultLit := false, false
	if row.Call != wire.None {
		c := b.calls[row.Call]
		call, callEnd, callLit = b.callCell(row.Call), styled.Text("●", b.Theme.Call(c)), c == wired
		if row.Result == wire.None {
			result = b.unansweredCell(c)
		}
	}
	if row.Result != wire.None {
		r := b.results[row.Result]
		result, resultEnd = b.resultCell(r), b.resultEnd(r)
		resultLit = r == b.selectedResult()
	}
	failed := row.Call != wire.None && profile.HasFailed(b.calls[row.Call])
	margin := b.Theme.FailureMargin(on.Turn != nil && on == b.Selection().Row() && !b.unmarked, b.findings[on], failed)
	return styled.Join(
		margin, b.Theme.Highlight(call, b.callWidth-theme.MarginWidth, callLit),
		callEnd, b.wires(y-b.captionRows(), b.place(cmp.Or(b.cameFrom[wired], wired))), resultEnd,
		b.Theme.Highlight(result, b.resultWidth, resultLit),
	)
}

// selectedResult is the result that is selected, or that the selected wire ends in, or nil.
func (b *Batch) selectedResult() *trace.Result {
	on := b.Selection()
	if call := on.Wired(); on.Result == nil && call != nil {
		return call.Result
	}
	return on.Result
}

func (b *Batch) caption() styled.Line {
	order := "as logged"
	if b.Trace.Promises.CompletionOrder {
		order = "as completed"
	}
	if b.cameFrom != nil {
		order = "as given to the model"
	}
	left := styled.Text("   "+plain.Count(len(b.calls), "call")+", as issued", b.Theme.Dim)
	if b.diagram.Bundled {
		left = left.Add(" · wires bundled", b.Theme.Dim)
	}
	right := styled.Text(plain.Count(len(b.results), "result")+", "+order, b.Theme.Dim)
	if b.slowest < 0 && len(b.results) > 0 {
		right = right.Add(" · no times", b.Theme.Dim)
	} else if b.observed {
		remark := styled.Text(" · "+pane.ObservedMark+" observed", b.Theme.Dim)
		if right.Width()+remark.Width() >= b.resultWidth {
			right = styled.Text(plain.Count(len(b.results), "result"), b.Theme.Dim)
		}
		right = styled.Join(right, remark)
	}
	return styled.Join(left.Fit(b.callWidth+b.wireWidth+3), right)
}

func (b *Batch) wires(y, selected int) styled.Line {
	var line styled.Line
	for _, cell := range b.diagram.Draw(y, b.wireWidth, selected) {
		style, pen := b.Theme.Dim, wire.Pen{}
		if cell.Call != wire.None {
			call := b.calls[cell.Call]
			style = b.Theme.Call(call)
			pen = wire.Pen{Heavy: cell.Call == selected, Dashed: call.Result != nil && call.Result.Pairing != trace.ByID}
		}
		line = line.Add(string(cell.Rune(pen)), style)
	}
	return line
}

func (b *Batch) callCell(i int) styled.Line {
	const narrow, roomy = 30, 48
	call, width := b.calls[i], b.callWidth-theme.MarginWidth
	named := b.Label(call)
	arguments, id := named.Arguments, named.LongID
	if width < roomy || b.terse {
		id = named.ShortID
	}
	right := styled.Blank(1)
	// Where the wires are straight, the arguments are worth more than the ID.
	if id != "" && (width >= roomy || width >= narrow && !b.terse) {
		right = styled.Text(" "+id+" ", b.Theme.Dim)
	}
	return styled.Spread(b.CallName(call, arguments, width-right.Width()), right, width)
}

func (b *Batch) unansweredCell(call *trace.Call) styled.Line {
	status := call.Status()
	return b.lead(call).Add(status.String(), b.Theme.Status(status)).Add(" "+b.SpellWait(call), b.Theme.Warning)
}

// lead begins the cell of a call's result.
func (b *Batch) lead(call *trace.Call) styled.Line {
	if b.terse {
		return styled.Blank(1)
	}
	return styled.Join(styled.Blank(1), b.Number(call))
}

func (b *Batch) resultEnd(result *trace.Result) styled.Line {
	switch {
	case result.Pairing == trace.Earlier:
		return styled.Text("○", b.Theme.Dim)
	case result.Call == nil:
		return styled.Text("○", b.Theme.Bad)
	}
	return styled.Text("●", b.Theme.Call(result.Call))
}

func (b *Batch) resultCell(result *trace.Result) styled.Line {
	const barFrom, barWidth, keptGists = 56, 8, 128
	look := b.Theme
	status, line := styled.Text(result.Status.String()+" ", look.Status(result.Status)), b.lead(result.Call)
	if !b.terse {
		line = styled.Join(line, status.Fit(b.statusWidth+1))
	}
	if b.slowest >= 0 || b.terse && cmp.Or(result.Time, b.turn.Time) != 0 {
		latency, _ := result.Latency()
		line = line.Add(fmt.Sprintf("%7s ", pane.SpellLatency(result, "?")), look.Dim)
		if len(b.calls) > 1 && b.resultWidth >= barFrom && !b.terse {
			cells := int(math.Ceil(barWidth * float64(latency) / float64(max(1, b.slowest))))
			line = append(line, styled.Text(strings.Repeat("━", layout.Clamp(cells, 0, barWidth)), look.Call(result.Call)).Fit(barWidth+1)...)
		}
	}
	gist := b.gists.Get(result, keptGists, func() string {
		return label.Gist(b.Trace.Head(result.Payload, label.GistReach), result.Status == trace.Error || result.Status == trace.Timeout)
	})
	// The margin marks a call's error, and a success needs no word.
	isPlain := result.Status == trace.OK || result.Status == trace.Error && result.Call != nil && !result.IsDuplicate()
	if b.terse && (!isPlain || gist == "") {
		line = styled.Join(line, status)
	}
	switch {
	case result.IsDuplicate():
		line = line.Add("again: ", look.Bad)
	case b.cameFrom[result.Call] != nil:
		line = line.Add(fmt.Sprintf("from %d: ", b.cameFrom[result.Call].Issued), look.Bad)
	case result.Pairing == trace.Earlier:
		line = line.Add("earlier call: ", look.Dim)
	case result.Call == nil:
		line = line.Add("orphan: ", look.Bad)
	}
	style := styled.Style{}
	if b.turn.Rewound {
		style = look.Dim
	} else if b.terse && result.Status == trace.Error {
		style = look.Bad
	}
	return line.Add(label.Squeeze(gist, b.resultWidth-line.Width()-1), style).Cut(b.resultWidth - 1)
}
