package wires

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
)

// fold is a request of the user's and the turns up to the next: from the first of them, to before the last.
type fold struct{ from, to int }

// noFold stands for the turns before the first request.
var noFold = fold{-1, -1}

// folds says which requests hide their turns.
type folds struct {
	pane.View
	requests []int32
	scanned  int // how many turns were looked at for requests

	// closed is how a fold stands unless it is among the exceptions. It follows the trace until it is settled by the user.
	closed, settled bool
	exceptions      map[int]bool
	// held is the request that stays open for as long as the selection is under it, or negative.
	held int
}

// update takes in the trace and the selection as they are now, and reports whether any fold has opened or closed.
func (f *folds) update() (changed bool) {
	turns := f.Trace.Turns
	for ; f.scanned < len(turns); f.scanned++ {
		if turn := turns[f.scanned]; turn.Role == trace.User && !turn.Text.IsEmpty() {
			f.requests = append(f.requests, turn.Index)
		}
	}
	closed, held := f.closed, f.held
	if !f.settled {
		f.closed = f.IsLong() && len(f.requests) > 1 && !f.HasErrorsOrWarnings()
	}
	f.held = noFold.from
	if on := f.Selection(); on.Turn != nil {
		from := f.around(int(on.Turn.Index)).from
		if on != (pane.Selection{Turn: turns[max(0, from)]}) && f.isClosed(from) {
			f.held = from
		}
	}
	return f.closed != closed || f.held != held
}

// around is the fold that holds a turn.
func (f *folds) around(turn int) fold {
	next, _ := slices.BinarySearch(f.requests, int32(turn)+1)
	switch {
	case next == 0 || turn >= len(f.Trace.Turns):
		return noFold
	case next == len(f.requests):
		return fold{int(f.requests[next-1]), len(f.Trace.Turns)}
	}
	return fold{int(f.requests[next-1]), int(f.requests[next])}
}

// isClosed reports whether a request hides its turns. Under a filter none does.
func (f *folds) isClosed(request int) bool {
	return request >= 0 && request != f.held && !f.Filter().IsOn() && f.closed != f.exceptions[request]
}

func (f *folds) set(request int, closed bool) {
	if f.exceptions == nil {
		f.exceptions = map[int]bool{}
	}
	f.exceptions[request], f.settled = closed != f.closed, true
}

func (f *folds) setAll(closed bool) { f.closed, f.settled, f.exceptions = closed, true, nil }

// settle keeps the folds as the user sees them, whatever is selected next or the trace gains.
func (f *folds) settle() {
	if f.held >= 0 {
		f.set(f.held, false)
	}
	f.settled = f.settled || f.IsLong()
}

// shownTurn is View.ShownTurn, less the turns that are folded away.
func (f *folds) shownTurn(from, direction int) int {
	around := f.around(from)
	switch {
	case from == around.from || !f.isClosed(around.from):
		return f.ShownTurn(from, direction)
	case direction > 0:
		return around.to
	}
	return around.from
}
