package span

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// startTool finds the call that a tool span ran, or adds one. It is nil for a second record of a run.
func (a *spanAgent) startTool(s *span) *trace.Call {
	run, _ := toolRunOf(s)
	call := a.callOf(&run)
	switch {
	case call == nil && a.isRunning(s, &run):
		return nil
	case call == nil:
		call = a.addCall(&run, message.PlaceOf(s.at), "")
		if run.ID == "" {
			a.onlyRun = append(a.onlyRun, call)
		}
	default:
		a.Name(call, run.ID)
		a.Start(call, s.start)
	}
	a.started[call] = true
	a.running = append(a.running[max(0, len(a.running)-looseWindow):], toolRun{s, call})
	return call
}

// toolRun is a tool span and the call that it ran.
type toolRun struct {
	*span
	call *trace.Call
}

// isRunning spots a span of another instrumentation, which starts while its call runs under a span of another name or other attributes.
func (a *spanAgent) isRunning(s *span, run *message.Part) bool {
	return slices.ContainsFunc(a.running, func(first toolRun) bool {
		if !a.started[first.call] || !mayShareID(first.call, run) || !isSameTool(first.call.Tool, run.Tool) {
			return false
		}
		isOtherInstrumentation := first.name != s.name || first.attributes["gen_ai.tool.name"].Exists() != s.attributes["gen_ai.tool.name"].Exists()
		arguments := tape.Parse(a.Trace().Text(first.call.Arguments))
		return isOtherInstrumentation && (!run.Body.Value.Exists() || holdsValues(tape.Canonical(run.Body.Text()), arguments))
	})
}

func (a *spanAgent) awaitsTool(call *trace.Call) bool {
	_, started := a.started[call]
	return !started && call.Result == nil
}

// callOf tries ever looser likenesses, since a tool span often lacks the call's ID.
func (a *spanAgent) callOf(run *message.Part) *trace.Call {
	if call := a.Find(run.ID, false); call != nil && a.awaitsTool(call) {
		return cmp.Or(firstCall(a.calls[run.ID], a.awaitsTool), call)
	}
	// Without true times, the input that holds a result may be read before its tool's span.
	if call := a.Find(run.ID, false); call != nil && field.IsUniqueID(run.ID) {
		if _, started := a.started[call]; !started {
			return call
		}
	}
	mayBe := func(call *trace.Call) bool { return mayShareID(call, run) && a.awaitsTool(call) }
	if call := firstCall(a.calls[signature(run)], mayBe); call != nil {
		return call
	}
	// Some frameworks give the run an ID of their own.
	if a.sent[run.ID] == nil && a.Find(run.ID, false) == nil && run.Body.Value.Exists() {
		if call := firstCall(a.calls[signature(run)], a.awaitsTool); call != nil {
			return call
		}
	}
	arguments, near := tape.Canonical(run.Body.Text()), a.nearestWaiting()
	for _, isLike := range []func(*trace.Call) bool{
		func(call *trace.Call) bool {
			return call.Tool == run.Tool && holdsValues(arguments, tape.Parse(a.Trace().Text(call.Arguments)))
		},
		func(call *trace.Call) bool { return call.Tool == run.Tool },
		func(call *trace.Call) bool {
			return isSameTool(call.Tool, run.Tool) || len(arguments) > 2 && tape.Canonical(a.Trace().Text(call.Arguments)) == arguments
		},
	} {
		if call := firstCall(near, func(call *trace.Call) bool { return mayBe(call) && isLike(call) }); call != nil {
			return call
		}
	}
	return nil
}

// matchOnlyRun finds a resent call among those that only a tool's span has told of.
func (a *spanAgent) matchOnlyRun(resent *message.Part, taken map[*trace.Call]bool) *trace.Call {
	near, arguments := a.onlyRun[:min(len(a.onlyRun), looseWindow)], tape.Parse(resent.Body.Text())
	mayBe := func(call *trace.Call) bool {
		return !taken[call] && call.ID == "" && isSameTool(resent.Tool, call.Tool)
	}
	call := cmp.Or(
		firstCall(near, func(call *trace.Call) bool {
			return mayBe(call) && holdsValues(a.Trace().Text(call.Arguments), arguments)
		}),
		firstCall(near, mayBe),
	)
	if call != nil {
		at := slices.Index(near, call)
		near[at] = near[0]
		a.onlyRun = a.onlyRun[1:]
		for _, name := range []string{resent.ID, signature(resent)} {
			a.calls[name] = append(a.calls[name], call)
		}
	}
	return call
}

// firstUnnamed is for a result whose call its input leaves out: it finds a call without an ID that the result may answer.
func (a *spanAgent) firstUnnamed(result *message.Part, in *inputState) *trace.Call {
	calls := a.Trace().Calls
	return firstCall(calls[max(0, len(calls)-looseWindow):], func(call *trace.Call) bool {
		return mayAnswer(result, call) && !in.answered[call] && !in.matched[call]
	})
}

// answerFromOutputs delivers the results that only a model's own output holds, as when the provider ran the tool.
func (a *spanAgent) answerFromOutputs(s *span) {
	for _, call := range a.Trace().Calls {
		if result := a.sent[call.ID]; result != nil && call.Result == nil && a.Trace().Namesake(call) == nil {
			e := a.ResultEvent(result, message.Within(message.PlaceOf(s.at), result.At), 0)
			e.Call = call
			a.Result(e)
		}
	}
}

const looseWindow = 128

// nearestWaiting bounds the loose search, which would otherwise be quadratic in a batch.
// Tools start in about the order of their calls, and calls of earlier batches make way.
func (a *spanAgent) nearestWaiting() []*trace.Call {
	for len(a.waiting) > 0 {
		first, last := a.waiting[0], a.waiting[len(a.waiting)-1]
		makesWay := len(a.waiting) > looseWindow && first.Turn != last.Turn
		if a.awaitsTool(first) && !makesWay {
			break
		}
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
	if call == nil {
		return
	}
	if s.isPaused() {
		delete(a.started, call)
		return
	}
	a.started[call] = false
	_, result := toolRunOf(s)
	result.ID = call.ID
	e := a.ResultEvent(&result, message.PlaceOf(s.at), 0)
	e.Call = call
	run := trace.Run{Place: e.Place, Payload: e.Payload, Status: cmp.Or(e.Status, trace.OK), Inferred: s.callID() != call.ID || call.ID == ""}
	if call.Result != nil {
		a.Ran(call, run)
		return
	}
	ownsID := len(a.calls[call.ID]) <= 1 && (field.IsUniqueID(call.ID) || a.Trace().Namesake(call) == nil)
	if sent := a.sent[call.ID]; sent != nil && ownsID {
		e.Payload = a.SpanOf(sent.Body)
		if !result.Body.Value.Exists() {
			e.Status = max(e.Status, sent.Status)
		}
		a.Ran(call, run)
	}
	a.Result(e)
}
