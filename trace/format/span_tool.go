package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// startTool finds the call that a tool span ran, or adds one.
func (a *spanAgent) startTool(s *span) *trace.Call {
	run, _ := toolRunOf(s)
	call := a.callOf(&run)
	if call == nil {
		call = a.addCall(&run, placeOf(s.at, trace.NoMessage), "")
		if run.id == "" {
			a.unasked = append(a.unasked, call)
		}
	} else {
		a.Name(call, run.id)
		a.Start(call, s.start)
	}
	a.started[call] = true
	return call
}

func (a *spanAgent) awaitsTool(call *trace.Call) bool {
	_, started := a.started[call]
	return !started && call.Result == nil
}

// callOf tries ever looser likenesses, since a tool span often lacks the call's ID.
func (a *spanAgent) callOf(run *part) *trace.Call {
	if call := a.Find(run.id, false); call != nil && a.awaitsTool(call) {
		return cmp.Or(firstCall(a.calls[run.id], a.awaitsTool), call)
	}
	// Without true times, the input that holds a result may be read before its tool's span.
	if call := a.Find(run.id, false); call != nil && isUniqueID(run.id) {
		if _, started := a.started[call]; !started {
			return call
		}
	}
	mayBe := func(call *trace.Call) bool {
		return (run.id == "" || call.ID == "" || call.ID == run.id) && a.awaitsTool(call)
	}
	if call := firstCall(a.calls[signature(run)], mayBe); call != nil {
		return call
	}
	// Some frameworks give the run an ID of their own.
	if a.sent[run.id] == nil && a.Find(run.id, false) == nil && run.body.value.Exists() {
		if call := firstCall(a.calls[signature(run)], a.awaitsTool); call != nil {
			return call
		}
	}
	arguments, near := tape.Canonical(run.body.text()), a.nearestWaiting()
	for _, isLike := range []func(*trace.Call) bool{
		func(call *trace.Call) bool {
			return call.Tool == run.tool && holdsValues(arguments, tape.Parse(a.Trace().Text(call.Arguments)))
		},
		func(call *trace.Call) bool { return call.Tool == run.tool },
		func(call *trace.Call) bool {
			return isSameTool(call.Tool, run.tool) || len(arguments) > 2 && tape.Canonical(a.Trace().Text(call.Arguments)) == arguments
		},
	} {
		if call := firstCall(near, func(call *trace.Call) bool { return mayBe(call) && isLike(call) }); call != nil {
			return call
		}
	}
	return nil
}

// adopt finds a resent call among those that only a tool's span has told of.
func (a *spanAgent) adopt(resent *part, taken map[*trace.Call]bool) *trace.Call {
	near, arguments := a.unasked[:min(len(a.unasked), looseWindow)], tape.Parse(resent.body.text())
	mayBe := func(call *trace.Call) bool {
		return !taken[call] && call.ID == "" && isSameTool(resent.tool, call.Tool)
	}
	call := cmp.Or(
		firstCall(near, func(call *trace.Call) bool {
			return mayBe(call) && holdsValues(a.Trace().Text(call.Arguments), arguments)
		}),
		firstCall(near, mayBe),
	)
	if call != nil {
		at := slices.Index(near, call)
		near[at], a.unasked = near[0], a.unasked[1:]
		for _, name := range []string{resent.id, signature(resent)} {
			a.calls[name] = append(a.calls[name], call)
		}
	}
	return call
}

// firstUnnamed is for a result whose call its input leaves out: it finds a call without an ID that the result may answer.
func (a *spanAgent) firstUnnamed(result *part, in *sending) *trace.Call {
	calls := a.Trace().Calls
	return firstCall(calls[max(0, len(calls)-looseWindow):], func(call *trace.Call) bool {
		return (call.ID == "" || result.id == "") && cmp.Or(result.tool, call.Tool) == call.Tool && !in.answered[call] && !in.matched[call]
	})
}

// answerFromOutputs delivers the results that only a model's own output holds, as when the provider ran the tool.
func (a *spanAgent) answerFromOutputs(s *span) {
	for _, call := range a.Trace().Calls {
		if result := a.sent[call.ID]; result != nil && call.Result == nil && a.Trace().Namesake(call) == nil {
			e := a.resultEvent(result, within(placeOf(s.at, trace.NoMessage), result.at), 0)
			e.Call = call
			a.Result(e)
		}
	}
}

const looseWindow = 128

// nearestWaiting bounds the loose search, which would otherwise be quadratic in a batch.
// Tools start in about the order of their calls, and calls of earlier batches make way.
func (a *spanAgent) nearestWaiting() []*trace.Call {
	for len(a.waiting) > 0 && (!a.awaitsTool(a.waiting[0]) || len(a.waiting) > looseWindow && a.waiting[0].Turn != a.waiting[len(a.waiting)-1].Turn) {
		a.waiting = a.waiting[1:]
	}
	return a.waiting[:min(looseWindow, len(a.waiting))]
}

func firstCall(calls []*trace.Call, wanted func(*trace.Call) bool) *trace.Call {
	if at := slices.IndexFunc(calls, wanted); at >= 0 {
		return calls[at]
	}
	return nil
}

// holdsValues reports whether a tool span's input has every argument, in whatever wrapper or spelling.
func holdsValues(input string, arguments tape.Value) bool {
	for _, value := range arguments.Members() {
		if value.Kind() < tape.Array && !strings.Contains(input, value.Text()) && !strings.Contains(input, string(value.AppendCanonical(nil))) {
			return false
		}
	}
	return true
}

var plainName = strings.NewReplacer("_", "", "-", "", ".", "", " ", "")

// isSameTool allows for a span named after the tool's class or server.
func isSameTool(called, ran string) bool {
	called, ran = plainName.Replace(strings.ToLower(called)), plainName.Replace(strings.ToLower(ran))
	return called != "" && ran != "" && (strings.Contains(called, ran) || strings.Contains(ran, called))
}

func (a *spanAgent) endTool(s *span, call *trace.Call) {
	if a.started[call] = false; call.Result != nil {
		return
	}
	_, result := toolRunOf(s)
	if sent := a.sent[call.ID]; sent != nil && len(a.calls[call.ID]) <= 1 && (isUniqueID(call.ID) || a.Trace().Namesake(call) == nil) {
		result.body = sent.body
	}
	result.id = call.ID
	e := a.resultEvent(&result, placeOf(s.at, trace.NoMessage), 0)
	e.Call = call
	a.Result(e)
}
