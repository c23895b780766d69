package analyze

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

var missingResult = &Rule{
	Name:     "missing-result",
	Severity: Error,
	Summary:  "A call is never answered, though the conversation went on or a request was sent without its result.",
	Fix:      "Give every call exactly one result, and an error result when the tool fails, times out or is interrupted.",
	Remedy:   AddResult,
	check:    checkMissingResults,
}

const (
	neverAnswered  Pattern = "never answered"
	overdue        Pattern = "no result within the timeout"
	siblingDoubled Pattern = "a sibling answered twice"
	serverToolOpen Pattern = "server tool left open"

	serverToolFix = "Send nothing but results until the provider has answered its own call, or take that call out of the history."
)

var missingCauses = map[Pattern]string{
	neverAnswered:  "The run was interrupted or the tool raised an error, and nothing was written in place of the result.",
	serverToolOpen: "The provider runs this tool, and the user spoke before it had finished, or its result was dropped from the history.",
	siblingDoubled: "A sibling was answered twice, so this call's result probably carries the wrong ID, as when IDs are looked up by tool name.",
}

func checkMissingResults(p *pass, turn *trace.Turn) {
	t := p.trace
	var batchPattern Pattern
	_, orphans := nearMatches(turn)
	for _, call := range turn.Calls {
		if call.Has(trace.Expired) && call.Status() == trace.Timeout && call.Result == nil {
			reportOverdue(p, call)
		}
		if call.Status() != trace.Missing || resultMayBeInGap(t, call) {
			continue
		}
		if batchPattern == "" {
			batchPattern = missingPattern(turn)
		}
		orphan, pattern := orphans[call], batchPattern
		if call.Has(trace.ProviderRun) {
			orphan, pattern = nil, serverToolOpen
		} else if orphan != nil {
			pattern = damage(call, orphan)
		}
		p.report(Finding{Place: call.Place, Call: call, Pattern: pattern}, func() Explanation {
			e := Explanation{
				Message:  fmt.Sprintf("The request was sent with no result for %s.", nameCall(t, call)),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    missingCauses[pattern],
			}
			if pattern == neverAnswered && len(turn.Results) > 0 {
				e.Cause = "The harness answered only part of the batch: it stopped at the first call or failure, or dropped a slow one."
			}
			if pattern == serverToolOpen {
				e.Fix = serverToolFix
			}
			if orphan != nil {
				e.Evidence = append(e.Evidence, resultEvidence(t, orphan))
				e.Cause = fmt.Sprintf("Its ID is %s, and a result names %s. %s", callID(call), quoteID(orphan.ID, orphan.NumericID), damageCauses[pattern])
				e.Fix = copyIDFix
			}
			if next := nextMessage(t, turn); next != nil {
				e.Message = fmt.Sprintf("The conversation went on, but %s was never answered.", nameCall(t, call))
				e.Evidence = append(e.Evidence, turnEvidence(t, next))
			}
			return e
		})
	}
}

func missingPattern(turn *trace.Turn) Pattern {
	if slices.ContainsFunc(turn.Results, (*trace.Result).IsDuplicate) {
		return siblingDoubled
	}
	return neverAnswered
}

func reportOverdue(p *pass, call *trace.Call) {
	t := p.trace
	p.report(Finding{Place: call.Place, Call: call, Pattern: overdue}, func() Explanation {
		return Explanation{
			Message:  fmt.Sprintf("No result came within %v for %s.", t.Patience, nameCall(t, call)),
			Evidence: []Evidence{callEvidence(t, call)},
			Cause:    "The tool hangs, waits for approval, or failed without a word.",
		}
	})
}
