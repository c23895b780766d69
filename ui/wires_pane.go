package ui

import (
	"cmp"
	"maps"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// wiresPane shows the conversation, a block to a turn. Its scroll position is a row
// of a turn, so that it never has to know how tall the turns above it are.
type wiresPane struct {
	*scene
	top           position
	width, height int
	blocks        map[int]*block
	// revealed is the selection that was last scrolled into view.
	revealed selection
}

// position is a row of a turn's block. After the last turn comes a block that closes the trace.
type position struct{ turn, row int }

func (a position) before(b position) bool {
	return cmp.Or(cmp.Compare(a.turn, b.turn), cmp.Compare(a.row, b.row)) < 0
}

// forget drops the layout of the turns from one on.
func (p *wiresPane) forget(from int) {
	maps.DeleteFunc(p.blocks, func(turn int, _ *block) bool { return turn >= from })
}

func (p *wiresPane) block(turn int) *block {
	const kept = 1024
	b := p.blocks[turn]
	if b != nil {
		return b
	}
	if turn < len(p.trace.Turns) {
		b = newBlock(p.scene, p.trace.Turns[turn], p.width)
	} else {
		b = &block{scene: p.scene, rows: []proseRow{{}}}
		for _, row := range p.verdict(p.width) {
			b.rows = append(b.rows, proseRow{text: row})
		}
	}
	remember(&p.blocks, turn, b, kept)
	return b
}

// step is the next row in a direction, if there is one.
func (p *wiresPane) step(from position, direction int) (position, bool) {
	if row := from.row + direction; row >= 0 && row < p.block(from.turn).height() {
		return position{from.turn, row}, true
	}
	for turn := from.turn; turn+direction <= len(p.trace.Turns); {
		if turn = p.shownTurn(turn+direction, direction); turn < 0 {
			break
		}
		if height := p.block(turn).height(); height > 0 && direction > 0 {
			return position{turn, 0}, true
		} else if height > 0 {
			return position{turn, height - 1}, true
		}
	}
	return from, false
}

// walk goes some rows up or down, and says how many there were.
func (p *wiresPane) walk(from position, rows int) (to position, walked int) {
	for to = from; walked < max(rows, -rows); walked++ {
		next, ok := p.step(to, cmp.Compare(rows, 0))
		if !ok {
			break
		}
		to = next
	}
	return to, walked
}

// settle is the first row that exists at or after a position, which a filter or a new layout may have taken away.
func (p *wiresPane) settle(at position) position {
	if turn := p.shownTurn(at.turn, 1); turn != at.turn {
		at = position{turn, 0}
	}
	if height := p.block(at.turn).height(); height > 0 {
		return position{at.turn, min(at.row, height-1)}
	}
	at, _ = p.step(at, 1)
	return at
}

func (p *wiresPane) extent(on selection) (first, last position) {
	turn := int(on.turn.Index)
	from, to := p.block(turn).extent(on)
	return p.settle(position{turn, from}), p.settle(position{turn, to})
}

// show scrolls as little as it can to hold some rows. When they do not fit, the last wins.
func (p *wiresPane) show(first, last position) {
	if first.before(p.top) {
		p.top = first
	}
	if highest, _ := p.walk(last, 1-p.height); p.top.before(highest) {
		p.top = highest
	}
}

// reveal scrolls to the selection, with as much as fits of the batch that it is in or speaks of.
func (p *wiresPane) reveal() {
	first, last := p.extent(p.selection)
	bottom, _ := p.walk(p.top, p.height-1)
	above, _ := p.walk(p.top, -2)
	below, _ := p.walk(bottom, 2)
	if last.before(above) || below.before(first) {
		p.top, _ = p.walk(first, -p.height/3) // a jump lands with some of what led to it
		if p.selection.isText() && p.selection.wired() != nil {
			p.top, _ = p.walk(first, -p.height) // and a sentence with all that fits of its wires
		}
	}
	own := p.block(int(p.selection.turn.Index))
	start, end := first, last
	if own.height() <= p.height {
		start, end = position{first.turn, 0}, position{first.turn, max(0, p.block(first.turn).height()-1)}
	}
	p.show(start, end)
	if other, ok := p.counterpart(); ok {
		highest, _ := p.walk(last, 1-p.height)
		lowest, _ := p.walk(first, p.height-1)
		if !other.before(highest) && !lowest.before(other) {
			p.show(other, other)
		}
	}
	p.show(first, last)
	p.show(first, first)
}

// counterpart is the row worth seeing with the selection: a call's result, or the batch that a sentence speaks of.
func (p *wiresPane) counterpart() (position, bool) {
	call := p.selection.wired()
	if call == nil || !p.shows(selectCall(call)) {
		return position{}, false
	}
	if turn := int(call.Turn.Index); p.selection.isText() {
		return position{turn, len(p.block(turn).rows)}, true
	}
	result, _ := p.extent(selection{turn: call.Turn, call: call, result: call.Result})
	return result, true
}

func (p *wiresPane) draw(width, height int) []styled.Line {
	if width != p.width {
		p.forget(0)
	}
	moved := p.selection != p.revealed || width != p.width || height != p.height
	p.width, p.height, p.revealed = width, height, p.selection
	if p.top = p.settle(p.top); p.following {
		p.top = position{turn: len(p.trace.Turns)}
	} else if moved && p.selection.turn != nil {
		p.reveal()
	}
	if _, below := p.walk(p.top, height-1); below < height-1 {
		p.top, _ = p.walk(p.top, below-height+1)
	}
	rows := make([]styled.Line, 0, height)
	for at, ok := p.top, true; ok && len(rows) < height; {
		if rows = append(rows, p.block(at.turn).draw(at.row)); len(rows) < height {
			at, ok = p.step(at, 1)
		}
	}
	return rows
}

// seek selects the first stop at or after a position, in a direction.
func (p *wiresPane) seek(at position, direction int) bool {
	for ok := true; ok; at, ok = p.step(at, direction) {
		if on, stop := p.block(at.turn).at(at.row); stop {
			p.selection = p.withFinding(on)
			return true
		}
	}
	return false
}

func (p *wiresPane) act(a action) {
	here, _ := p.extent(p.selection)
	switch rows := a.distance(p.height); {
	case a == moveFirst:
		p.top = p.settle(position{})
		p.seek(p.top, 1)
		p.revealed = selection{}
	case a == moveLast:
		p.top = position{turn: len(p.trace.Turns)}
		p.seek(p.top, -1)
		p.revealed = selection{}
	case a.sideways() != 0:
		p.stepTurn(here, a.sideways())
	case rows != 0:
		p.move(here, rows)
	}
}

// move takes the selection some rows up or down. Past the last stop, the text scrolls on.
func (p *wiresPane) move(from position, rows int) {
	direction, before := cmp.Compare(rows, 0), p.selection
	to, walked := p.walk(from, rows)
	if walked > 0 && !p.seek(to, direction) && walked > 1 {
		p.seek(to, -direction)
	}
	if walked > 1 || p.selection == before {
		p.scroll(rows)
	}
}

func (p *wiresPane) stepTurn(from position, direction int) {
	if from.row = 0; direction > 0 {
		from.row = p.block(from.turn).height() - 1
	}
	if next, ok := p.step(from, direction); ok {
		p.seek(position{next.turn, 0}, 1)
	}
}

func (p *wiresPane) click(x, y int) {
	at, walked := p.walk(p.top, y)
	if walked < y {
		return
	}
	b := p.block(at.turn)
	on, _ := b.at(at.row)
	if at.row >= len(b.rows) {
		on = b.batch.at(at.row-len(b.rows), x > b.batch.callWidth+b.batch.wireWidth/2)
	}
	if on.turn != nil {
		p.selection = p.withFinding(on)
		p.revealed = p.selection
	}
}

func (p *wiresPane) scroll(rows int) { p.top, _ = p.walk(p.settle(p.top), rows) }

func (p *wiresPane) hints() []hint {
	if on := p.selection; on.turn != nil && on.isText() && on.turn.IsAnswer() {
		return []hint{{enter, "whole answer"}}
	}
	return []hint{{enter, "detail"}}
}
