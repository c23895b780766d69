package trace

import "slices"

// longTrace is the count of calls or results from which turns share their lists with the trace.
const longTrace = 1 << 16

// shareLists makes each turn's calls and results a part of the trace's own list, where they stand together in that.
// A long trace then holds them once. It is due whenever one of the trace's lists has moved, which would otherwise be kept twice.
func (t *Trace) shareLists() {
	for _, turn := range t.Turns {
		if len(turn.Calls) > 0 {
			turn.Calls = shared(turn.Calls, t.Calls[turn.Calls[0].Issued-1:])
		}
		if len(turn.Results) > 0 {
			turn.Results = shared(turn.Results, t.Results[turn.Results[0].Completed-1:])
		}
	}
}

// shared is the start of all if that equals some, and otherwise some. Appending to it leaves all alone.
func shared[T comparable](some, all []T) []T {
	if start := all[:min(len(some), len(all))]; slices.Equal(some, start) {
		return slices.Clip(start)
	}
	return some
}

// isAboutToMove reports a long list that has no room for another member.
func isAboutToMove[T any](list []T) bool { return len(list) >= longTrace && len(list) == cap(list) }
