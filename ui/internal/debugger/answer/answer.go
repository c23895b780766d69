// Package answer is the pane that shows the whole of one answer, with its values tied to their calls.
package answer

import (
	"fmt"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/prose"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

type answerPane struct {
	pane.Base
	window layout.Window
	turn   *trace.Turn
	values []prose.Value
	// followed is the selection that turn was chosen for, and revealed the one last scrolled to.
	followed, revealed pane.Selection
	stale              bool

	// The layout, which is for one width.
	width      int
	reach      int // how many bytes of a long answer are laid out so far
	rows       []styled.Line
	rowOf      []int // for each value
	source     *wires.Batch
	sourceTurn *trace.Turn
}

// firstReach is enough text for any screen, and quick to lay out.
const firstReach = 64 << 10

// New makes the pane.
func New(v pane.View) pane.Pane { return &answerPane{Base: pane.Base{View: v}} }

func (p *answerPane) Forget(from int) {
	p.stale = p.stale || p.turn == nil || int(p.turn.Index) >= from
}

// nearest is the first answer from a turn on in a direction, or nil.
func (p *answerPane) nearest(from, direction int) *trace.Turn {
	for turns := p.Trace.Turns; from >= 0 && from < len(turns); from += direction {
		if turns[from].IsAnswer() {
			return turns[from]
		}
	}
	return nil
}

// follow turns to the answer that the selection is in or led to.
func (p *answerPane) follow() {
	on := p.Selection()
	isUpToDate := on == p.followed && !p.stale
	if on.Turn == nil || isUpToDate {
		return
	}
	from := int(on.Turn.Index)
	if !on.IsText() {
		from++ // the text of a call's own turn came before its result
	}
	turn := p.nearest(from, 1)
	if turn == nil {
		turn = p.nearest(from-1, -1)
	}
	if turn != p.turn {
		p.turn, p.stale = turn, true
		p.window.Top, p.reach = 0, firstReach
	}
	if p.stale && turn != nil {
		p.values = prose.ValuesOf(p.Judge.At(turn), p.Judge.Origins(turn))
		p.lay(p.width)
	}
	p.followed, p.stale = on, false
}

// Snap moves a new selection to a value of its answer.
func (p *answerPane) Snap() pane.Selection {
	p.follow()
	if p.turn == nil || p.Selection() == p.revealed {
		return p.Selection()
	}
	p.revealed = pane.Selection{}
	return p.value(max(0, p.current()))
}

func (p *answerPane) InspectorHeight(width, height int) int {
	if len(p.values) == 0 {
		return 0
	}
	return p.Base.InspectorHeight(width, height)
}

func (p *answerPane) CanShow(on pane.Selection) bool { return on.IsAnswer() }

func (p *answerPane) lay(width int) {
	p.width, p.rows, p.source = width, nil, nil
	p.rowOf = slices.Repeat([]int{math.MaxInt32}, len(p.values))
	if p.turn == nil || width == 0 {
		return
	}
	p.rows = slices.Collect(prose.Rows(p.Theme, p.Trace.Head(p.turn.Text, p.reach), p.values, styled.Style{}, width-theme.MarginWidth-1))
	if p.turn.Text.Size() > p.reach && !p.hasMore() {
		p.rows = append(p.rows, p.TooLong())
	}
	for y, row := range slices.Backward(p.rows) {
		for _, span := range row {
			if i := prose.IndexOfTag(span.Tag); i >= 0 && (span.Tag > 0 || p.values[i].Bare) {
				p.rowOf[i] = y
			}
		}
	}
}

func (p *answerPane) hasMore() bool { return p.reach < min(p.turn.Text.Size(), pane.DocumentLimit) }

// extend lays out more of the answer until it has a screen of rows past one.
func (p *answerPane) extend(row func() int) {
	for p.hasMore() && row() >= len(p.rows)-2*p.window.Height {
		p.reach = min(4*p.reach, pane.DocumentLimit)
		p.lay(p.width)
	}
}

// current is the index of the selected value, or of the first from the selected call or sentence, or -1.
func (p *answerPane) current() int {
	on := p.Selection()
	return slices.IndexFunc(p.values, func(v prose.Value) bool {
		if on.Value != nil {
			return on.Turn == p.turn && v.Start == on.Value.Start
		}
		if !on.IsText() {
			return on.Call != nil && v.Source == on.Call
		}
		return on.Finding != nil && v.Finding == on.Finding
	})
}

// value selects a value, or the whole answer if there is no such value.
func (p *answerPane) value(i int) pane.Selection {
	if i >= len(p.values) {
		return pane.Selection{Turn: p.turn}
	}
	return pane.Selection{Turn: p.turn, Value: &p.values[i], Finding: p.values[i].Finding}
}

func (p *answerPane) Draw(width, height int) []styled.Line {
	if p.width != width {
		p.lay(width)
	}
	if p.turn == nil {
		p.revealed = p.Selection()
		return layout.Paragraph(nil, styled.Text("No answer follows a result, so there are no values to trace.", p.Theme.Dim), width)
	}
	if p.Selection() != p.revealed {
		if at := p.current(); at >= 0 {
			p.extend(func() int { return p.rowOf[at] })
			p.window.Show(p.rowOf[at], len(p.rows), height-1)
		}
		p.revealed = p.Selection()
	}
	from, to := p.window.Limit(len(p.rows), height-1)
	rows, current := []styled.Line{p.caption(width)}, p.current()
	for y := from; y < to; y++ {
		row := slices.Clone(p.rows[y])
		for i := range row {
			if current >= 0 && row[i].Tag == current+1 {
				row[i].Style.Attr |= styled.Reverse
			}
		}
		rows = append(rows, styled.Join(p.Theme.Margin(current >= 0 && p.rowOf[current] == y, prose.FindingIn(row, p.values, nil)), row))
	}
	return append(rows, p.sourceWires(current, height-len(rows))...)
}

// sourceWires draws the batch that a value came from, if there is room for all of it.
func (p *answerPane) sourceWires(value, room int) []styled.Line {
	if value < 0 || p.values[value].Source == nil || len(p.values[value].Source.Turn.Calls) >= room {
		return nil
	}
	if turn := p.values[value].Source.Turn; p.source == nil || p.sourceTurn != turn {
		p.source, p.sourceTurn = wires.NewBatch(p.View, turn, p.width), turn
	}
	if p.source.Height() >= room {
		return nil
	}
	rows := []styled.Line{nil}
	for y := range p.source.Height() {
		rows = append(rows, p.source.Draw(y))
	}
	return rows
}

func (p *answerPane) caption(width int) styled.Line {
	traced := "no values could be traced to a result"
	if len(p.values) > 0 {
		traced = plain.Count(len(p.values), "value") + " marked with the call that each came from"
	}
	left := styled.Text(fmt.Sprintf("   line %d · %s", p.turn.Place.Line, traced), p.Theme.Dim)
	position := p.window.Position(len(p.rows))
	if p.hasMore() {
		position += "+"
	}
	return styled.Spread(left, styled.Text(" "+position+" ", p.Theme.Dim), width)
}

func (p *answerPane) Act(a keys.Action) pane.Selection {
	p.follow()
	if p.turn == nil {
		return p.Selection()
	}
	rows, isArrow := a.Distance(p.window.Height), a == keys.Up || a == keys.Down
	switch {
	case a.Sideways() != 0:
		if turn := p.nearest(int(p.turn.Index)+a.Sideways(), a.Sideways()); turn != nil {
			return pane.Selection{Turn: turn}
		}
	case isArrow && p.isWithinARow(p.current()+rows):
		return p.value(p.current() + rows)
	case rows != 0:
		return p.Scroll(rows)
	}
	return p.Selection()
}

// isWithinARow reports whether there is such a value, on the screen or on the row next to it.
func (p *answerPane) isWithinARow(value int) bool {
	if value < 0 || value >= len(p.values) {
		return false
	}
	return p.window.Top-1 <= p.rowOf[value] && p.rowOf[value] <= p.window.Top+p.window.Height
}

// Scroll keeps the selection among the visible values, if there are any.
func (p *answerPane) Scroll(rows int) pane.Selection {
	p.window.Top += rows
	if p.turn != nil {
		p.extend(func() int { return p.window.Top })
	}
	from, to := p.window.Limit(len(p.rows), p.window.Height)
	isVisible := func(row int) bool { return from <= row && row < to }
	if at := p.current(); at >= 0 && isVisible(p.rowOf[at]) {
		return p.Selection()
	}
	if first := slices.IndexFunc(p.rowOf, isVisible); first >= 0 {
		return p.value(first)
	}
	return p.Selection()
}

func (p *answerPane) Click(x, y int) pane.Selection {
	if at := p.window.Top + y - 1; y > 0 && at < len(p.rows) {
		if i := prose.IndexOfTag(p.rows[at].TagAt(x - theme.MarginWidth)); i >= 0 {
			return p.value(i)
		}
	}
	return p.Selection()
}

func (p *answerPane) Hints() []keys.Hint {
	if len(p.values) == 0 {
		return []keys.Hint{keys.Right.To("next answer")}
	}
	return []keys.Hint{keys.Down.To("next value"), keys.Enter.To("its source"), keys.Right.To("next answer")}
}
