package analyze

import (
	"sort"

	"github.com/crosswire-tui/crosswire/trace"
)

// An unreadable record is reported as bad input. What it may have held is not
// blamed on the agent as well.

func hasGap(t *trace.Trace, fromLine, toLine int32) bool {
	if t.Rearranged {
		return true // Lines do not tell what came between, so any gap may have.
	}
	at := sort.Search(len(t.Gaps), func(i int) bool { return t.Gaps[i].Line >= fromLine })
	return at < len(t.Gaps) && t.Gaps[at].Line <= toLine
}

func resultMayBeInGap(t *trace.Trace, call *trace.Call) bool {
	if len(t.Gaps) == 0 || call.Status() != trace.Missing {
		return false
	}
	next := nextMessage(t, call.Turn)
	return next != nil && hasGap(t, call.Place.Line, next.Place.Line)
}

func callMayBeInGap(t *trace.Trace, turn *trace.Turn, result *trace.Result) bool {
	if len(t.Gaps) == 0 || result.Pairing != trace.Orphan {
		return false
	}
	from := int32(0)
	if turn.Index > 0 && !t.Promises.Overlap {
		from = t.Turns[turn.Index-1].Place.Line
	}
	return hasGap(t, from, result.Place.Line)
}
