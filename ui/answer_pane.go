package ui

import (
	"fmt"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// answerPane shows the whole of one answer, with its values tied to their calls.
type answerPane struct {
	*scene
	window
	turn   *trace.Turn
	values []value
	// followed is the selection that turn was chosen for, and revealed the one last scrolled to.
	followed, revealed selection
	stale              bool

	// The layout, which is for one width.
	width  int
	reach  int // how many bytes of a long answer are laid out so far
	rows   []styled.Line
	rowOf  []int // for each value
	source *batch
}

// firstReach is enough text for any screen, and quick to lay out.
const firstReach = 64 << 10

// forget drops the layout if its turn is one of those from an index on.
func (p *answerPane) forget(from int) {
	p.stale = p.stale || p.turn == nil || int(p.turn.Index) >= from
}

// nearest is the first answer from a turn on in a direction, or nil.
func (p *answerPane) nearest(from, direction int) *trace.Turn {
	for turns := p.trace.Turns; from >= 0 && from < len(turns); from += direction {
		if turns[from].IsAnswer() {
			return turns[from]
		}
	}
	return nil
}

// follow turns to the answer that the selection is in or led to.
func (p *answerPane) follow() {
	on := p.selection
	if on.turn == nil || on == p.followed && !p.stale {
		return
	}
	from := int(on.turn.Index)
	if !on.isText() {
		from++ // the text of a call's own turn came before its result
	}
	turn := p.nearest(from, 1)
	if turn == nil {
		turn = p.nearest(from-1, -1)
	}
	if turn != p.turn {
		p.turn, p.top, p.reach, p.stale = turn, 0, firstReach, true
	}
	if p.stale && turn != nil {
		p.values = valuesOf(p.judge.At(turn), p.judge.Origins(turn))
		p.lay(p.width)
	}
	p.followed, p.stale = on, false
}

// hasValues reports whether there is anything for the inspector to explain.
func (p *answerPane) hasValues() bool {
	p.follow()
	return len(p.values) > 0
}

func (p *answerPane) lay(width int) {
	p.width, p.rows, p.source, p.rowOf = width, nil, nil, slices.Repeat([]int{math.MaxInt32}, len(p.values))
	if p.turn == nil || width == 0 {
		return
	}
	for _, line := range p.theme.prose(p.trace.Head(p.turn.Text, p.reach), p.values, styled.Style{}) {
		p.rows = slices.AppendSeq(p.rows, line.Wrap(width-marginWidth-1, hang(line)))
	}
	if p.turn.Text.Size() > p.reach && !p.hasMore() {
		p.rows = append(p.rows, p.remainder())
	}
	for y, row := range slices.Backward(p.rows) {
		for _, span := range row {
			if v := valueAt(p.values, span.Tag); v != nil && (span.Tag > 0 || v.bare) {
				p.rowOf[max(span.Tag, -span.Tag)-1] = y
			}
		}
	}
}

func (p *answerPane) hasMore() bool { return p.reach < min(p.turn.Text.Size(), documentLimit) }

// extend lays out more of the answer until it has a screen of rows past one.
func (p *answerPane) extend(row func() int) {
	for p.hasMore() && row() >= len(p.rows)-2*p.height {
		p.reach = min(4*p.reach, documentLimit)
		p.lay(p.width)
	}
}

// current is the index of the selected value, or of the first from the selected call or sentence, or -1.
func (p *answerPane) current() int {
	on := p.selection
	return slices.IndexFunc(p.values, func(v value) bool {
		if on.value != nil {
			return on.turn == p.turn && v.Start == on.value.Start
		}
		if !on.isText() {
			return on.call != nil && v.source == on.call
		}
		return on.finding != nil && v.finding == on.finding
	})
}

// choose selects a value, or the whole answer if there is no such value.
func (p *answerPane) choose(i int) {
	if p.selection = (selection{turn: p.turn}); i >= 0 && i < len(p.values) {
		p.selection.value, p.selection.finding = &p.values[i], p.values[i].finding
	}
}

func (p *answerPane) draw(width, height int) []styled.Line {
	if p.follow(); p.width != width {
		p.lay(width)
	}
	if p.turn == nil {
		p.revealed = p.selection
		return paragraph(nil, styled.Text("No answer follows a result, so there are no values to trace.", p.theme.dim), width)
	}
	if p.selection != p.revealed {
		p.choose(max(0, p.current()))
		if at := p.current(); at >= 0 {
			p.extend(func() int { return p.rowOf[at] })
			p.show(p.rowOf[at], len(p.rows), height-1)
		}
		p.revealed = p.selection
	}
	from, to := p.limit(len(p.rows), height-1)
	rows, current := []styled.Line{p.caption(width)}, p.current()
	for y := from; y < to; y++ {
		row := slices.Clone(p.rows[y])
		for i := range row {
			if current >= 0 && row[i].Tag == current+1 {
				row[i].Style.Attr |= styled.Reverse
			}
		}
		rows = append(rows, styled.Join(p.theme.margin(current >= 0 && p.rowOf[current] == y, findingIn(row, p.values, nil)), row))
	}
	return append(rows, p.sourceWires(current, height-len(rows))...)
}

// sourceWires draws the batch that a value came from, if there is room for all of it.
func (p *answerPane) sourceWires(value, room int) []styled.Line {
	if value < 0 || p.values[value].source == nil || len(p.values[value].source.Turn.Calls) >= room {
		return nil
	}
	if turn := p.values[value].source.Turn; p.source == nil || p.source.turn != turn {
		p.source = newBatch(p.scene, turn, p.width)
	}
	if p.source.height() >= room {
		return nil
	}
	rows := []styled.Line{nil}
	for y := range p.source.height() {
		rows = append(rows, p.source.draw(y))
	}
	return rows
}

func (p *answerPane) caption(width int) styled.Line {
	traced := "no values could be traced to a result"
	if len(p.values) > 0 {
		traced = plain.Count(len(p.values), "value") + " marked with the call that each came from"
	}
	left := styled.Text(fmt.Sprintf("   line %d · %s", p.turn.Place.Line, traced), p.theme.dim)
	position := p.position(len(p.rows))
	if p.hasMore() {
		position += "+"
	}
	return styled.Spread(left, styled.Text(" "+position+" ", p.theme.dim), width)
}

func (p *answerPane) act(a action) {
	if p.follow(); p.turn == nil {
		return
	}
	rows := a.distance(p.height)
	next := p.current() + rows
	switch {
	case a.sideways() != 0:
		if turn := p.nearest(int(p.turn.Index)+a.sideways(), a.sideways()); turn != nil {
			p.selection = selection{turn: turn}
		}
	case (a == moveUp || a == moveDown) && next >= 0 && next < len(p.values) && p.rowOf[next] >= p.top-1 && p.rowOf[next] <= p.top+p.height:
		p.choose(next)
	case rows != 0:
		p.scroll(rows)
	}
}

// scroll keeps the selection among the visible values, if there are any.
func (p *answerPane) scroll(rows int) {
	if p.top += rows; p.turn != nil {
		p.extend(func() int { return p.top })
	}
	from, to := p.limit(len(p.rows), p.height)
	isVisible := func(row int) bool { return from <= row && row < to }
	if at := p.current(); at < 0 || !isVisible(p.rowOf[at]) {
		if first := slices.IndexFunc(p.rowOf, isVisible); first >= 0 {
			p.choose(first)
		}
	}
}

func (p *answerPane) click(x, y int) {
	if at := p.top + y - 1; y > 0 && at < len(p.rows) {
		if tag := p.rows[at].TagAt(x - marginWidth); tag != 0 {
			p.choose(max(tag, -tag) - 1)
		}
	}
}

func (p *answerPane) hints() []hint {
	if len(p.values) == 0 {
		return []hint{{moveRight, "next answer"}}
	}
	return []hint{{moveDown, "next value"}, {enter, "its source"}, {moveRight, "next answer"}}
}
