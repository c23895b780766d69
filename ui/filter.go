package ui

import (
	"cmp"
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
)

// filter narrows the wires and the timeline to some calls. The zero filter allows everything.
type filter struct {
	kind   filterKind
	tool   string
	status trace.Status

	// What passes is listed, so that a frame never has to look for it.
	turns []int32
	calls []*trace.Call
}

type filterKind uint8

const (
	everything filterKind = iota
	byFindings
	byStatus
	byTool
)

func (f *filter) isOn() bool { return f.kind != everything }

func (f *filter) String() string {
	return [...]string{"everything", "findings", "status " + f.status.String(), "tool " + f.tool}[f.kind]
}

// rescan lists again what passes, from one turn on.
func (f *filter) rescan(judge *analyze.Judge, from int) {
	if !f.isOn() {
		return
	}
	f.turns, f.calls = f.turns[:f.turnIndex(from)], f.calls[:f.callIndex(from)]
	for _, turn := range judge.Trace().Turns[from:] {
		before, hasFindings := len(f.calls), f.kind == byFindings && len(judge.At(turn)) > 0
		for _, call := range turn.Calls {
			// A finding is understood from its whole batch.
			if hasFindings || f.kind == byTool && call.Tool == f.tool || f.kind == byStatus && call.Status() == f.status {
				f.calls = append(f.calls, call)
			}
		}
		if hasFindings || len(f.calls) > before {
			f.turns = append(f.turns, turn.Index)
		}
	}
}

func (f *filter) turnIndex(turn int) int {
	at, _ := slices.BinarySearch(f.turns, int32(turn))
	return at
}

func (f *filter) callIndex(turn int) int {
	return sort.Search(len(f.calls), func(i int) bool { return int(f.calls[i].Turn.Index) >= turn })
}

// shownCalls are the calls that pass the filter, in issue order.
func (s *scene) shownCalls() []*trace.Call {
	if s.filter.isOn() {
		return s.filter.calls
	}
	return s.trace.Calls
}

// shownOf are the calls of one turn that pass the filter.
func (s *scene) shownOf(turn *trace.Turn) []*trace.Call {
	if f := &s.filter; f.isOn() {
		return f.calls[f.callIndex(int(turn.Index)):f.callIndex(int(turn.Index)+1)]
	}
	return turn.Calls
}

// indexOf is the place of a call among some in issue order, or that of the next one.
func indexOf(calls []*trace.Call, call *trace.Call) (index int, found bool) {
	return slices.BinarySearchFunc(calls, call, func(a, b *trace.Call) int { return cmp.Compare(a.Issued, b.Issued) })
}

// shownTurn is the first turn that passes the filter, from one turn on in a direction.
// Past the last it is the number of turns, and before the first it is negative.
func (s *scene) shownTurn(from, direction int) int {
	f := &s.filter
	if !f.isOn() || from < 0 || from >= len(s.trace.Turns) {
		return min(from, len(s.trace.Turns))
	}
	at := f.turnIndex(from)
	if direction < 0 {
		at = f.turnIndex(from+1) - 1
	}
	switch {
	case at < 0:
		return -1
	case at == len(f.turns):
		return len(s.trace.Turns)
	}
	return int(f.turns[at])
}

// shows reports whether the filter lets a selection be seen.
func (s *scene) shows(on selection) bool {
	if on.call != nil {
		_, found := indexOf(s.shownCalls(), on.call)
		return found
	}
	return on.turn != nil && s.shownTurn(int(on.turn.Index), 1) == int(on.turn.Index) && (on.result == nil || s.filter.kind <= byFindings)
}
