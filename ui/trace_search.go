package ui

import (
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/trace"
)

// The debugger's items for a search are its turns and calls in the log's order, each
// turn before its calls. So turn i is item i plus the number of calls before it.

func (d *debugger) searchRange() (count, at int) {
	count = len(d.trace.Turns) + len(d.trace.Calls)
	switch selected := d.selection; {
	case selected.call != nil:
		return count, int(selected.call.Turn.Index + selected.call.Issued)
	case selected.turn != nil:
		return count, int(selected.turn.Index) + callsBefore(d.trace, int(selected.turn.Index))
	}
	return count, 0
}

// callsBefore counts the calls of the turns before one.
func callsBefore(t *trace.Trace, turn int) int {
	return sort.Search(len(t.Calls), func(i int) bool { return int(t.Calls[i].Turn.Index) >= turn })
}

func (d *debugger) visit(item int, q *query) bool {
	calls := d.trace.Calls
	passed := sort.Search(len(calls), func(i int) bool { return int(calls[i].Turn.Index)+i+1 >= item })
	var found selection
	if passed < len(calls) && int(calls[passed].Turn.Index)+passed+1 == item {
		found = d.searchCall(calls[passed], q)
	} else {
		found = d.searchTurn(d.trace.Turns[item-passed], q)
	}
	if found.turn == nil {
		return false
	}
	if found = d.withFinding(found); !q.exact {
		found.match = q.text
	}
	d.jump(found)
	return true
}

func (d *debugger) searchCall(call *trace.Call, q *query) selection {
	if d.matches(q, call.ID, call.Place, call.Arguments) || !q.exact && q.isIn(call.Tool) ||
		call.Result != nil && d.matches(q, call.Result.ID, call.Result.Place, call.Result.Payload) {
		return selectCall(call)
	}
	return selection{}
}

// searchTurn looks at a turn's text, and at the results that are not a call's first.
func (d *debugger) searchTurn(turn *trace.Turn, q *query) selection {
	for _, result := range turn.Results {
		if (result.Call == nil || result.IsDuplicate()) && d.matches(q, result.ID, result.Place, result.Payload) {
			return selectResult(turn, result)
		}
	}
	// A message that holds calls is best shown by them.
	if hasProse(turn) && (!q.exact || len(turn.Calls) == 0) && d.matches(q, "", turn.Place, turn.Text, turn.Reasoning) {
		return selection{turn: turn}
	}
	return selection{}
}

func (s *scene) matches(q *query, id string, place trace.Place, texts ...trace.Span) bool {
	if q.exact {
		return slices.Contains(q.ids, id) || q.message != trace.NoMessage && place.Message == q.message
	}
	return q.isIn(id) || slices.ContainsFunc(texts, func(text trace.Span) bool { return q.isIn(s.trace.Text(text)) })
}
