// Package wires is the pane that shows the conversation, with each call wired to its result.
package wires

import (
	"cmp"
	"maps"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// wiresPane has a block for each turn. Its scroll position is a row
// of a turn, so that it never has to know how tall the turns above it are.
type wiresPane struct {
	pane.Base
	top           Position
	width, height int
	blocks        layout.Cache[int, *block]
	// revealed is the selection that was last scrolled into view.
	revealed pane.Selection

	folds folds
	// wasLong is how the blocks were laid out.
	wasLong bool
	// subagents are those that are unfolded, by the calls that started them.
	subagents map[*trace.Call]*subagent
	// cursor is the row of a subagent that the user is on. The selection is then the call that started it.
	cursor innerRow
}

// Pane is a pane whose scroll position can be kept and given back.
type Pane interface {
	pane.Pane
	Top() Position
	SetTop(Position)
	// Reveal has the next frame scroll to the selection, though that has not moved.
	Reveal()
	// Unfold opens the selected request, and reports whether it was folded.
	Unfold() bool
	// UnfoldSubagent shows a subagent below the call that started it.
	UnfoldSubagent(*trace.Call, *analyze.Judge)
	// InSubagent reports whether the selected call's subagent is unfolded, and the number of its call that the user is on, or zero.
	InSubagent() (call int, unfolded bool)
}

// New makes the pane.
func New(v pane.View) pane.Pane {
	return &wiresPane{Base: pane.Base{View: v}, folds: folds{View: v, held: noFold.from}, subagents: map[*trace.Call]*subagent{}}
}

func (p *wiresPane) Top() Position { return p.top }
func (p *wiresPane) SetTop(top Position) {
	p.top = Position{min(top.turn, len(p.Trace.Turns)), top.row}
}
func (p *wiresPane) Reveal() { p.revealed = pane.Selection{} }

// Print gives every row of a trace's turns.
func Print(v pane.View, width int, write func(styled.Line)) {
	for _, turn := range v.Trace.Turns {
		b := newBlock(v, turn, width, nil)
		for y := range b.height() {
			write(b.draw(y, innerRow{}))
		}
	}
}

// Position is a row of a turn's block. After the last turn comes a block that closes the trace.
type Position struct{ turn, row int }

func (a Position) before(b Position) bool {
	return cmp.Or(cmp.Compare(a.turn, b.turn), cmp.Compare(a.row, b.row)) < 0
}

func (p *wiresPane) Forget(from int) {
	request := p.folds.around(from).from // Its counts change too.
	maps.DeleteFunc(p.blocks, func(turn int, _ *block) bool { return turn >= from || turn == request })
}

func (p *wiresPane) block(turn int) *block {
	const kept = 1024
	return p.blocks.Get(turn, kept, func() *block {
		if turn < len(p.Trace.Turns) {
			b := newBlock(p.View, p.Trace.Turns[turn], p.width, p.requestAt(turn))
			b.subagents = p.subagentsOf(b.turn)
			return b
		}
		closing := &block{View: p.View, rows: []proseRow{{}}}
		for _, row := range p.Verdict(p.width) {
			closing.rows = append(closing.rows, proseRow{text: row})
		}
		return closing
	})
}

// step is the next row in a direction, if there is one.
func (p *wiresPane) step(from Position, direction int) (Position, bool) {
	if row := from.row + direction; row >= 0 && row < p.block(from.turn).height() {
		return Position{from.turn, row}, true
	}
	for turn := from.turn; turn+direction <= len(p.Trace.Turns); {
		turn = p.folds.shownTurn(turn+direction, direction)
		if turn < 0 {
			break
		}
		if height := p.block(turn).height(); height > 0 && direction > 0 {
			return Position{turn, 0}, true
		} else if height > 0 {
			return Position{turn, height - 1}, true
		}
	}
	return from, false
}

// walk goes some rows up or down, and says how many there were.
func (p *wiresPane) walk(from Position, rows int) (to Position, walked int) {
	for to = from; walked < max(rows, -rows); walked++ {
		next, ok := p.step(to, cmp.Compare(rows, 0))
		if !ok {
			break
		}
		to = next
	}
	return to, walked
}

// existing is the first row that exists at or after a position, which a filter or a new layout may have taken away.
func (p *wiresPane) existing(at Position) Position {
	if turn := p.folds.shownTurn(at.turn, 1); turn != at.turn {
		at = Position{turn, 0}
	}
	if height := p.block(at.turn).height(); height > 0 {
		return Position{at.turn, min(at.row, height-1)}
	}
	at, _ = p.step(at, 1)
	return at
}

func (p *wiresPane) extent(on pane.Selection) (first, last Position) {
	turn := int(on.Turn.Index)
	from, to := p.block(turn).extent(on)
	if p.cursor.subagent != nil && on == p.Selection() {
		from = p.block(turn).rowOfInner(p.cursor)
		to = from
	}
	return p.existing(Position{turn, from}), p.existing(Position{turn, to})
}

// show scrolls as little as it can to hold some rows. When they do not fit, the last wins.
func (p *wiresPane) show(first, last Position) {
	if first.before(p.top) {
		p.top = first
	}
	if highest, _ := p.walk(last, 1-p.height); p.top.before(highest) {
		p.top = highest
	}
}

// reveal scrolls to the selection, with as much as fits of the batch that it is in or speaks of.
func (p *wiresPane) reveal() {
	first, last := p.extent(p.Selection())
	bottom, _ := p.walk(p.top, p.height-1)
	above, _ := p.walk(p.top, -2)
	below, _ := p.walk(bottom, 2)
	if last.before(above) || below.before(first) {
		p.top, _ = p.walk(first, -p.height/3) // a jump lands with some of what led to it
		if p.Selection().IsText() && p.Selection().Wired() != nil {
			p.top, _ = p.walk(first, -p.height) // and a sentence with all that fits of its wires
		}
	}
	own := p.block(int(p.Selection().Turn.Index))
	start, end := first, last
	if own.height() <= p.height {
		start, end = Position{first.turn, 0}, Position{first.turn, max(0, p.block(first.turn).height()-1)}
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
func (p *wiresPane) counterpart() (Position, bool) {
	call := p.Selection().Wired()
	if call == nil || !p.Shows(pane.SelectCall(call)) || p.cursor.subagent != nil || p.folds.shownTurn(int(call.Turn.Index), 1) != int(call.Turn.Index) {
		return Position{}, false
	}
	if p.Selection().IsText() {
		turn := int(call.Turn.Index)
		return Position{turn, len(p.block(turn).rows)}, true
	}
	result, _ := p.extent(pane.Selection{Turn: call.Turn, Call: call, Result: call.Result})
	return result, true
}

func (p *wiresPane) Draw(width, height int) []styled.Line {
	if width != p.width {
		p.Forget(0)
	}
	p.catchUp()
	moved := p.Selection() != p.revealed || width != p.width || height != p.height
	p.width, p.height, p.revealed = width, height, p.Selection()
	p.top = p.existing(p.top)
	if p.IsFollowing() {
		p.top = Position{turn: len(p.Trace.Turns)}
	} else if moved && p.Selection().Turn != nil {
		p.reveal()
	}
	if _, below := p.walk(p.top, height-1); below < height-1 {
		p.top, _ = p.walk(p.top, below-height+1)
	}
	rows := make([]styled.Line, 0, height)
	for at, ok := p.top, true; ok && len(rows) < height; {
		rows = append(rows, p.block(at.turn).draw(at.row, p.cursor))
		if len(rows) < height {
			at, ok = p.step(at, 1)
		}
	}
	return rows
}

// seek is the first stop at or after a position, in a direction. Without one it is the selection as it stands.
func (p *wiresPane) seek(at Position, direction int) (_ pane.Selection, found bool) {
	for ok := true; ok; at, ok = p.step(at, direction) {
		if on, stop := p.block(at.turn).at(at.row); stop {
			p.placeCursor(at)
			return p.WithFinding(on), true
		}
	}
	return p.Selection(), false
}

func (p *wiresPane) Act(a keys.Action) pane.Selection {
	p.catchUp()
	p.folds.settle()
	here, _ := p.extent(p.Selection())
	switch rows := a.Distance(p.height); {
	case a == keys.Fold:
		return p.toggle()
	case a == keys.FoldAll:
		return p.toggleAll()
	case a == keys.First:
		return p.goToEnd(p.existing(Position{}), 1)
	case a == keys.Last:
		return p.goToEnd(Position{turn: len(p.Trace.Turns)}, -1)
	case a.Sideways() != 0:
		return p.stepTurn(here, a.Sideways())
	case rows != 0:
		return p.move(here, rows)
	}
	return p.Selection()
}

func (p *wiresPane) goToEnd(end Position, inwards int) pane.Selection {
	p.top = end
	p.Reveal()
	on, _ := p.seek(end, inwards)
	return on
}

// move takes the selection some rows up or down. Past the last stop, the text scrolls on.
func (p *wiresPane) move(from Position, rows int) pane.Selection {
	direction := cmp.Compare(rows, 0)
	to, walked := p.walk(from, rows)
	on, found, cursor := p.Selection(), false, p.cursor
	if walked > 0 {
		on, found = p.seek(to, direction)
	}
	if walked > 1 && !found {
		on, _ = p.seek(to, -direction)
	}
	if walked > 1 || on == p.Selection() && cursor == p.cursor {
		p.Scroll(rows)
	}
	return on
}

func (p *wiresPane) stepTurn(from Position, direction int) pane.Selection {
	from.row = 0
	if direction > 0 {
		from.row = p.block(from.turn).height() - 1
	}
	next, ok := p.step(from, direction)
	if !ok {
		return p.Selection()
	}
	on, _ := p.seek(Position{next.turn, 0}, 1)
	return on
}

func (p *wiresPane) Click(x, y int) pane.Selection {
	p.folds.settle()
	at, walked := p.walk(p.top, y)
	if walked < y {
		return p.Selection()
	}
	b := p.block(at.turn)
	on, _ := b.at(at.row)
	if at.row >= len(b.rows) && at.row < b.ownHeight() {
		on = b.batch.at(at.row-len(b.rows), x > b.batch.callWidth+b.batch.wireWidth/2)
	}
	if on.Turn == nil {
		return p.Selection()
	}
	// A click on a request's arrow or time folds or unfolds it.
	if at.row < len(b.rows) && b.rows[at.row].heads && x < theme.MarginWidth+roleWidth {
		p.setFold(at.turn, !b.isClosed())
	}
	p.placeCursor(at)
	p.revealed = p.WithFinding(on)
	return p.revealed
}

func (p *wiresPane) Scroll(rows int) pane.Selection {
	p.top, _ = p.walk(p.existing(p.top), rows)
	return p.Selection()
}

func (p *wiresPane) Opens() pane.Name {
	if p.Selection().IsAnswer() {
		return pane.Answer
	}
	return pane.Detail
}

func (p *wiresPane) Hints() []keys.Hint {
	hints := p.Base.Hints()
	switch on := p.Selection(); {
	case on.Turn == nil:
		return hints
	case p.isOnClosedRequest():
		return []keys.Hint{keys.Enter.To("unfold"), keys.FoldAll.To("unfold all")}
	case on.IsAnswer():
		hints = []keys.Hint{keys.Enter.To("whole answer")}
	}
	if _, unfolded := p.InSubagent(); unfolded || p.IsLong() && p.selectedFold() != noFold {
		hints = append(hints, keys.Fold.To("fold"))
	}
	return hints
}
