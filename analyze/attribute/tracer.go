// Package attribute works out which call a sentence speaks of, and which result
// its values came from. docs/attribution.md explains the method.
//
// What it reports for a turn depends only on what the trace held by then, so
// live and saved logs give the same reports.
package attribute

import (
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// recentCalls is how far back a turn looks, beyond the calls made since the last answer.
	recentCalls = 48
	// recentTurns is how long a batch larger than that stays in view as a whole.
	recentTurns = 8
	maxWindow   = 100_000
)

// Tracer follows the values of one trace. It is not safe for concurrent use.
type Tracer struct {
	trace *trace.Trace
	cache
	reading reading
	doc     tape.Doc
	pairs   pairSet
	// thorough turns the screens off, so that a test can show that they change nothing.
	thorough bool
}

// Idle tracers wait here, each with the cache of its last trace. A log may keep thousands
// of traces open, and only as many hold any payload as are judged at the same time.
var tracers = sync.Pool{New: func() any { return new(Tracer) }}

// New returns a Tracer for a trace, which may still be growing.
func New(t *trace.Trace) *Tracer {
	tr := tracers.Get().(*Tracer)
	if tr.trace != t {
		tr.trace = t
		tr.forget()
	}
	return tr
}

// Release lets New reuse the Tracer, which the caller must not touch again.
func (tr *Tracer) Release() {
	if tr.trace.Ended {
		tr.trace = nil
		tr.forget()
	}
	tracers.Put(tr)
}

// Span is a run of bytes in a text.
type Span struct{ Start, End int }

// window lists the calls that a turn may speak of, in issue order.
func (tr *Tracer) window(turn *trace.Turn) []*trace.Call {
	var first, last *trace.Call
	count, answered := 0, false
	for back, earlier := range turnsBefore(tr.trace, turn) {
		if n := len(earlier.Calls); n > 0 {
			if answered && back >= recentTurns {
				n = min(n, recentCalls-count)
			}
			if last == nil {
				last = earlier.Calls[len(earlier.Calls)-1]
			}
			if n > 0 {
				first, count = earlier.Calls[len(earlier.Calls)-n], count+n
			}
		}
		answered = answered || earlier.IsAnswer()
		if answered && (count >= recentCalls || back > 4*recentCalls) || count >= maxWindow {
			break
		}
	}
	if first == nil || first.Issued > last.Issued {
		return nil
	}
	return tr.trace.Calls[first.Issued-1 : last.Issued]
}

// turnsBefore yields the turns before one, latest first, each with the number that lie between.
func turnsBefore(t *trace.Trace, turn *trace.Turn) func(yield func(int, *trace.Turn) bool) {
	return func(yield func(int, *trace.Turn) bool) {
		for i, earlier := range slices.Backward(t.Turns[:turn.Index]) {
			if !yield(int(turn.Index)-1-i, earlier) {
				return
			}
		}
	}
}

// resultBefore is the call's result if it had come when the turn began.
func resultBefore(call *trace.Call, turn *trace.Turn) *trace.Result {
	if call.Result != nil && call.Result.Completed <= turn.ResultsBefore {
		return call.Result
	}
	return nil
}

// said yields what the user and the system said before a turn: the latest of it, and the opening.
func (tr *Tracer) said(turn *trace.Turn) func(yield func(string) bool) {
	const budget, opening = 128 << 10, 4
	t := tr.trace
	spoke := func(turn *trace.Turn) bool { return turn.Role == trace.User || turn.Role == trace.System }
	return func(yield func(string) bool) {
		left := budget
		for back, earlier := range turnsBefore(t, turn) {
			if earlier.Index < opening || left <= 0 || back > 8*recentCalls {
				break
			}
			if spoke(earlier) && !yield(t.Head(earlier.Text, left)) {
				return
			}
			if spoke(earlier) {
				left -= earlier.Text.Size()
			}
		}
		for _, earlier := range t.Turns[:min(opening, turn.Index)] {
			if spoke(earlier) && !yield(t.Head(earlier.Text, budget)) {
				return
			}
		}
	}
}
