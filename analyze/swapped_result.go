package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var swappedResult = &Rule{
	Name:          "swapped-result",
	Severity:      Error,
	Summary:       "A result is paired with one call, by ID or by position, but its content answers another call.",
	Fix:           "Take each call's ID before its tool runs and return it with the payload. Do not join two lists by index.",
	NeedsSiblings: true,
	Remedy:        WrongPayload,
	check:         checkPayloads,

	needsWholeTexts: true,
}

func checkPayloads(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, swap := range p.answers.tracer.Swaps(turn) {
		result := swap.Call.Result
		f := Finding{Pattern: mixupPatterns[swap.Mixup], Place: result.Place, Call: swap.Call, Result: result, SourceCall: swap.Source, Reason: new(Reason(swap.Reason))}
		p.report(f, func() Explanation {
			e := Explanation{
				Message: fmt.Sprintf(`The result of %s answers %s: it says "%s".`,
					nameCall(t, swap.Call), nameCall(t, swap.Source), plain.Excerpt(swap.Echo, nameLength)),
				Evidence: []Evidence{callEvidence(t, swap.Call), resultEvidence(t, result), callEvidence(t, swap.Source)},
				Cause:    "The harness put the payload under the wrong ID, as happens when results are collected as they finish and labelled in call order.",
			}
			switch swap.Mixup {
			case attribute.ByPosition:
				e.Cause = "These results are paired by position, and the harness did not send them in call order."
				e.Fix = "Send results in call order, or give each call an ID and return it with the result."
			case attribute.Borrowed:
				e.Cause = "The harness or a cache gave this call a sibling's payload, as happens when results are keyed by tool name."
			}
			return e
		})
	}
}
