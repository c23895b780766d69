package analyze

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

var callLoop = &Rule{
	Name:     "call-loop",
	Severity: Warning,
	Summary:  "A call, or a short cycle of calls, repeats five times or more with the same outcome and no change in between.",
	Fix:      "Stop the run, or tell the model so, when a call repeats with the same outcome. Make errors say what to do next.",
	check:    checkLoops,

	needsWholeTexts: true,
}

const (
	sameFailure Pattern = "the same failure again and again"
	sameResult  Pattern = "the same result again and again"

	loopRounds   = 5
	longestCycle = 4
	// steppingWords name tools whose work does not show in their results.
	steppingWords = " click scroll press key move step next swipe tap computer sleep wait roll increment "
)

func checkLoops(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		period := loopClosedBy(p, call)
		if period == 0 {
			continue
		}
		first, end := t.Calls[int(call.Issued)-loopRounds*period], endOfLoop(p, call, period)
		cycle := t.Calls[first.Issued-1:][:period]
		fails := slices.ContainsFunc(cycle, func(c *trace.Call) bool { return c.Status() != trace.OK })
		if end+period >= len(t.Calls) {
			p.revisit(turn)
		}
		isStepping := !fails && slices.ContainsFunc(cycle, func(c *trace.Call) bool { return nameHas(c.Tool, steppingWords) }) && period == 1
		if isStepping || !fails && movesOn(p, end, period) {
			continue
		}
		f := Finding{Place: first.Place, Call: call, SourceCall: first, Pattern: sameResult}
		if fails {
			f.Pattern = sameFailure
		}
		p.report(f, func() Explanation { return explainLoop(t, cycle, endOfLoop(&pass{trace: t}, call, period), fails) })
	}
}

// goesRound reports whether the call at an index does again, with the same outcome, what the call a period before it did.
func goesRound(p *pass, at, period int) bool {
	if at < period {
		return false
	}
	t := p.trace
	earlier, call := t.Calls[at-period], t.Calls[at]
	return earlier.Turn != call.Turn && p.likeness.isSameCall(t, earlier, call) && !userSpokeBetween(t, earlier, call) && isSameOutcome(t, earlier, call)
}

// loopClosedBy is the length of the shortest cycle whose fifth round ends with a call, or zero.
func loopClosedBy(p *pass, call *trace.Call) int {
	at := int(call.Issued) - 1
	for period := 1; period <= longestCycle && loopRounds*period <= at+1; period++ {
		repeats, needed := 0, (loopRounds-1)*period
		for repeats <= needed && goesRound(p, at-repeats, period) {
			repeats++
		}
		if repeats == needed {
			return period
		}
		if repeats > needed {
			return 0 // An earlier call has reported it.
		}
	}
	return 0
}

// endOfLoop counts the calls up to the last of a loop.
func endOfLoop(p *pass, call *trace.Call, period int) int {
	end := int(call.Issued)
	for end < len(p.trace.Calls) && goesRound(p, end, period) {
		end++
	}
	return end
}

// movesOn reports a poll: the loop ends because the same call gets another result.
func movesOn(p *pass, end, period int) bool {
	t := p.trace
	return end < len(t.Calls) && t.Calls[end].Result != nil && p.likeness.isSameCall(t, t.Calls[end-period], t.Calls[end]) &&
		!isSameOutcome(t, t.Calls[end-period], t.Calls[end])
}

func explainLoop(t *trace.Trace, cycle []*trace.Call, end int, fails bool) Explanation {
	first := cycle[0]
	rounds := (end - int(first.Issued) + 1) / len(cycle)
	e := Explanation{
		Message: fmt.Sprintf("The same call gets the same outcome %d times, from %s to call %d.", rounds, nameCall(t, first), end),
		Cause:   "The model waits for something that does not change, or its results do not reach it.",
	}
	if len(cycle) > 1 {
		e.Message = fmt.Sprintf("A cycle of %d calls gets the same outcomes %d times, from %s to call %d.", len(cycle), rounds, nameCall(t, first), end)
	}
	if fails {
		e.Cause = "The error does not tell the model what to change, or the model takes a lasting failure for a passing one."
	}
	for _, call := range cycle {
		e.Evidence = append(e.Evidence, callEvidence(t, call), resultEvidence(t, call.Result))
	}
	return e
}
