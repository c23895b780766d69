package pane

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
)

// Filter narrows the wires and the timeline to some calls. The zero Filter allows everything.
type Filter struct {
	Kind   FilterKind
	Tool   string
	Status trace.Status
	Like   *trace.Call
}

// FilterKind is what a filter looks at.
type FilterKind uint8

// The kinds of filter.
const (
	Everything FilterKind = iota
	ByFindings
	ByStatus
	ByTool
	ByFailure
	ByLikeness
)

// IsOn reports whether the filter hides anything.
func (f Filter) IsOn() bool { return f.Kind != Everything }

// KeepsWholeTurns reports that a turn which passes is shown with its text and its orphans.
func (f Filter) KeepsWholeTurns() bool { return f.Kind == Everything || f.Kind == ByFindings }

func (f Filter) String() string {
	if f.Kind == ByLikeness {
		return fmt.Sprintf("repeats of call %d", f.Like.Issued)
	}
	return [...]string{"everything", "findings", "status " + f.Status.String(), "tool " + f.Tool, "failed calls"}[f.Kind]
}

func (f Filter) names(t *trace.Trace, call *trace.Call) bool {
	switch f.Kind {
	case ByTool:
		return call.Tool == f.Tool
	case ByFailure:
		return profile.HasFailed(call)
	case ByLikeness:
		return call.Tool == f.Like.Tool && call.Arguments.Size() == f.Like.Arguments.Size() && profile.Likeness(t, call) == profile.Likeness(t, f.Like)
	}
	return f.Kind == ByStatus && call.Status() == f.Status
}

// shown lists what passes a filter that is on, so that a frame never has to look for it.
type shown struct {
	Filter
	turns []int32
	calls []*trace.Call
}

// SetFilter leaves it to its caller to move the selection, and to have the panes forget their layouts.
func (s *State) SetFilter(f Filter) {
	s.shown = shown{Filter: f}
	s.shown.rescan(s.judge, 0)
}

// Filter is the filter in force.
func (v View) Filter() Filter { return v.state.shown.Filter }

// rescan lists again what passes, from one turn on.
func (f *shown) rescan(judge *analyze.Judge, from int) {
	if !f.IsOn() {
		return
	}
	f.turns, f.calls = f.turns[:f.turnIndex(from)], f.calls[:CallsBefore(f.calls, from)]
	for _, turn := range judge.Trace().Turns[from:] {
		before, hasFindings := len(f.calls), f.Kind == ByFindings && len(judge.At(turn)) > 0
		for _, call := range turn.Calls {
			// A finding is understood from its whole batch.
			if hasFindings || f.names(judge.Trace(), call) {
				f.calls = append(f.calls, call)
			}
		}
		if hasFindings || len(f.calls) > before {
			f.turns = append(f.turns, turn.Index)
		}
	}
}

func (f *shown) turnIndex(turn int) int {
	at, _ := slices.BinarySearch(f.turns, int32(turn))
	return at
}

// CallsBefore counts those of some calls, in issue order, that belong to the turns before one.
func CallsBefore(calls []*trace.Call, turn int) int {
	return sort.Search(len(calls), func(i int) bool { return int(calls[i].Turn.Index) >= turn })
}

// ShownCalls are the calls that pass the filter, in issue order.
func (v View) ShownCalls() []*trace.Call {
	if v.state.shown.IsOn() {
		return v.state.shown.calls
	}
	return v.Trace.Calls
}

// ShownOf are the calls of one turn that pass the filter.
func (v View) ShownOf(turn *trace.Turn) []*trace.Call {
	if f := &v.state.shown; f.IsOn() {
		return f.calls[CallsBefore(f.calls, int(turn.Index)):CallsBefore(f.calls, int(turn.Index)+1)]
	}
	return turn.Calls
}

// IndexOf is the place of a call among some in issue order, or that of the next one.
func IndexOf(calls []*trace.Call, call *trace.Call) (index int, found bool) {
	return slices.BinarySearchFunc(calls, call, func(a, b *trace.Call) int { return cmp.Compare(a.Issued, b.Issued) })
}

// ShownTurn is the first turn that passes the filter, from one turn on in a direction.
// Past the last it is the number of turns, and before the first it is negative.
func (v View) ShownTurn(from, direction int) int {
	f := &v.state.shown
	if !f.IsOn() || from < 0 || from >= len(v.Trace.Turns) {
		return min(from, len(v.Trace.Turns))
	}
	at := f.turnIndex(from)
	if direction < 0 {
		at = f.turnIndex(from+1) - 1
	}
	switch {
	case at < 0:
		return -1
	case at == len(f.turns):
		return len(v.Trace.Turns)
	}
	return int(f.turns[at])
}

// Shows reports whether the filter lets a selection be seen.
func (v View) Shows(on Selection) bool {
	switch {
	case on.Call != nil:
		_, found := IndexOf(v.ShownCalls(), on.Call)
		return found
	case on.Turn == nil:
		return false
	case on.Result != nil && !v.Filter().KeepsWholeTurns():
		return false
	}
	return v.ShownTurn(int(on.Turn.Index), 1) == int(on.Turn.Index)
}
