package wires

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
)

// catchUp brings the folds and the subagents in line with the trace and the selection.
func (p *wiresPane) catchUp() {
	if p.folds.update() || p.wasLong != p.IsLong() {
		p.wasLong = p.IsLong()
		p.layOutAgain()
	}
	for _, s := range p.subagents {
		s.catchUp()
	}
	if on := p.Selection(); p.cursor.subagent != nil && (on.Call != p.cursor.starter || on.Match != "") {
		p.cursor = innerRow{}
	}
}

func (p *wiresPane) layOutAgain() {
	p.blocks = nil
	p.Reveal()
}

// requestAt is nil unless the turn is shown as a request. In a short trace only a folded one is.
func (p *wiresPane) requestAt(turn int) *request {
	f, closed := p.folds.around(turn), p.folds.isClosed(turn)
	if f.from != turn || !closed && !p.IsLong() {
		return nil
	}
	above := p.folds.around(turn - 1)
	return &request{tallyOf(p.View, f), closed, closed && above != noFold && !p.folds.isClosed(above.from)}
}

// selectedFold is the one that the selection is in, unless a filter has set the folds aside.
func (p *wiresPane) selectedFold() fold {
	if p.Filter().IsOn() {
		return noFold
	}
	return p.folds.around(int(p.Selection().Turn.Index))
}

func (p *wiresPane) isOnClosedRequest() bool { return p.folds.isClosed(p.selectedFold().from) }

func (p *wiresPane) setFold(request int, closed bool) {
	p.folds.set(request, closed)
	p.layOutAgain()
}

// toggle folds the selected subagent, or else folds or unfolds the request that the selection is under.
func (p *wiresPane) toggle() pane.Selection {
	on, f := p.Selection(), p.selectedFold()
	switch _, inSubagent := p.InSubagent(); {
	case inSubagent:
		delete(p.subagents, on.Call)
		p.cursor = innerRow{}
		p.layOutAgain()
	case f != noFold && !p.Unfold():
		p.setFold(f.from, true)
		return pane.Selection{Turn: p.Trace.Turns[f.from]}
	}
	return on
}

// toggleAll does to every request what toggle would do to the selected one.
func (p *wiresPane) toggleAll() pane.Selection {
	if p.Filter().IsOn() {
		return p.Selection()
	}
	p.layOutAgain()
	f := p.selectedFold()
	if f == noFold {
		p.folds.setAll(!p.folds.closed)
		return p.Selection()
	}
	p.folds.setAll(!p.isOnClosedRequest())
	return pane.Selection{Turn: p.Trace.Turns[f.from]}
}

func (p *wiresPane) Unfold() bool {
	p.catchUp()
	if !p.isOnClosedRequest() {
		return false
	}
	f := p.selectedFold()
	p.setFold(f.from, false)
	p.showOpened(Position{f.from, 0}, Position{f.to - 1, max(0, p.block(f.to-1).height()-1)})
	return true
}

func (p *wiresPane) UnfoldSubagent(call *trace.Call, judge *analyze.Judge) {
	s := newSubagent(p.View, call, judge)
	p.subagents[call] = s
	p.layOutAgain()
	turn := int(call.Turn.Index)
	first, _ := p.extent(pane.SelectCall(call))
	p.showOpened(first, Position{turn, p.block(turn).rowOfInner(innerRow{s, s.height() - 1})})
}

// showOpened scrolls to as much as fits of the rows that have just been unfolded.
func (p *wiresPane) showOpened(first, last Position) {
	p.show(first, last)
	p.show(first, first)
}

func (p *wiresPane) InSubagent() (call int, unfolded bool) {
	return p.cursor.y, p.subagents[p.Selection().Call] != nil
}

// subagentsOf lists those that are unfolded below a turn, in call order.
func (p *wiresPane) subagentsOf(turn *trace.Turn) (unfolded []*subagent) {
	for call, s := range p.subagents {
		if call.Turn == turn && p.Shows(pane.SelectCall(call)) {
			unfolded = append(unfolded, s)
		}
	}
	slices.SortFunc(unfolded, func(a, b *subagent) int { return int(a.starter.Issued - b.starter.Issued) })
	return unfolded
}

// placeCursor puts the cursor on a subagent's row, or takes it away for any other row.
func (p *wiresPane) placeCursor(at Position) {
	if cursor := p.block(at.turn).innerAt(at.row); cursor != p.cursor {
		p.cursor = cursor
		p.Reveal()
	}
}
