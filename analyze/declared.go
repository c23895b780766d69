package analyze

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/toolset"
	"github.com/crosswire-tui/crosswire/trace"
)

// declaredTools finds what calls were offered, and remembers the last list that it read.
type declaredTools struct {
	list trace.Span
	set  *toolset.Set
}

// offer is the list that was declared last before a call.
type offer struct {
	*toolset.Set // nil if there is none
	exact        bool
}

func (d *declaredTools) read(t *trace.Trace, list trace.Span) *toolset.Set {
	if d.set == nil || d.list != list {
		d.list, d.set = list, toolset.Parse(t.Text(list))
	}
	return d.set
}

// of finds the declaration of a call's tool, which may be nil.
func (d *declaredTools) of(t *trace.Trace, call *trace.Call) (*toolset.Tool, offer) {
	// A list that is not the very request's may be one page of several.
	const pages = 8
	var last offer
	all := t.Declarations(call)
	for _, declared := range slices.Backward(all[max(0, len(all)-pages):]) {
		if declared.List.IsEmpty() {
			break
		}
		set := d.read(t, declared.List)
		if last.Set == nil {
			last = offer{set, declared.Exact}
		}
		if tool := set.Tool(call.Tool); tool != nil || declared.Exact {
			return tool, last
		}
	}
	return nil, last
}

// wasPutRight reports a call that the harness refused, and that the agent's next step replaced with a good one.
// While that step is still to come, it says so too, and has the turn judged again.
func wasPutRight(p *pass, call *trace.Call, isGood func(next *trace.Call) bool) bool {
	t := p.trace
	if call.Status() == trace.Pending && !t.Ended {
		p.revisit(call.Turn)
		return true
	}
	if call.Result == nil || !isRefusal(t, call.Result) {
		return false
	}
	after := int(call.Turn.Calls[len(call.Turn.Calls)-1].Issued)
	if after == len(t.Calls) {
		next := nextMessage(t, call.Turn)
		p.revisit(call.Turn)
		return !t.Ended && (next == nil || int(next.Index) == len(t.Turns)-1 && !next.Rested && next.Role == trace.Assistant && next.Text.IsEmpty())
	}
	step := t.Calls[after].Turn
	if slices.ContainsFunc(t.Turns[call.Turn.Index:step.Index], func(turn *trace.Turn) bool { return turn.Role == trace.User }) {
		return false
	}
	if int(step.Index) == len(t.Turns)-1 {
		p.revisit(call.Turn)
	}
	return slices.ContainsFunc(step.Calls, isGood)
}

// isRefusal also knows the words of harnesses that refuse a call without marking the result as an error.
func isRefusal(t *trace.Trace, result *trace.Result) bool {
	return result.Status != trace.OK || refusalWords.MatchString(t.Head(result.Payload, 200))
}
