package debugger

import (
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
)

// The debugger's items for a search are its turns and calls in the log's order, each
// turn before its calls. So turn i is item i plus the number of calls before it.

// SearchAdvice says what Find looks for.
func (d *Debugger) SearchAdvice() string { return screen.ItemAdvice }

// Find searches from the selection on.
func (d *Debugger) Find(q *screen.Query) { d.host.Search(d, q, 0) }

// SearchRange counts the items, and says which is selected.
func (d *Debugger) SearchRange() (count, at int) {
	count = len(d.Trace.Turns) + len(d.Trace.Calls)
	switch selected := d.state.Selection; {
	case selected.Call != nil:
		return count, int(selected.Call.Turn.Index + selected.Call.Issued)
	case selected.Turn != nil:
		return count, int(selected.Turn.Index) + pane.CallsBefore(d.Trace.Calls, int(selected.Turn.Index))
	}
	return count, 0
}

// Visit selects an item if it matches.
func (d *Debugger) Visit(item int, q *screen.Query) bool {
	calls := d.Trace.Calls
	passed := sort.Search(len(calls), func(i int) bool { return int(calls[i].Turn.Index)+i+1 >= item })
	var found pane.Selection
	if passed < len(calls) && int(calls[passed].Turn.Index)+passed+1 == item {
		found = d.searchCall(calls[passed], q)
	} else {
		found = d.searchTurn(d.Trace.Turns[item-passed], q)
	}
	if found.Turn == nil {
		return false
	}
	found = d.WithFinding(found)
	if !q.Exact {
		found.Match = q.Text
	}
	d.jump(found)
	return true
}

func (d *Debugger) searchCall(call *trace.Call, q *screen.Query) pane.Selection {
	switch result := call.Result; {
	case !q.Exact && q.IsIn(call.Tool),
		d.matches(q, call.ID, call.Place, call.Arguments),
		result != nil && d.matches(q, result.ID, result.Place, result.Payload):
		return pane.SelectCall(call)
	}
	return pane.Selection{}
}

// searchTurn looks at a turn's text, and at the results that are not a call's first.
func (d *Debugger) searchTurn(turn *trace.Turn, q *screen.Query) pane.Selection {
	for _, result := range turn.Results {
		hasOwnRow := result.Call == nil || result.IsDuplicate()
		if hasOwnRow && d.matches(q, result.ID, result.Place, result.Payload) {
			return pane.SelectResult(turn, result)
		}
	}
	if q.Exact && len(turn.Calls) > 0 {
		return pane.Selection{} // A message that holds calls is best shown by them.
	}
	hasProse := !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty()
	if hasProse && d.matches(q, "", turn.Place, turn.Text, turn.Reasoning) {
		return pane.Selection{Turn: turn}
	}
	return pane.Selection{}
}

func (d *Debugger) matches(q *screen.Query, id string, place trace.Place, texts ...trace.Span) bool {
	if q.Exact {
		isTheMessage := q.Message != trace.NoMessage && place.Message == q.Message
		return isTheMessage || slices.Contains(q.IDs, id)
	}
	return q.IsIn(id) || slices.ContainsFunc(texts, func(text trace.Span) bool { return q.IsIn(d.Trace.Text(text)) })
}
