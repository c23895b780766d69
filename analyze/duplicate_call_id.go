package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var duplicateCallID = &Rule{
	Name:          "duplicate-call-id",
	Severity:      Error,
	Summary:       "Two calls that are open at the same time share an ID or alias.",
	Fix:           "Give every call an ID of its own, and make one up where the provider gives none.",
	NeedsSiblings: true,
	check:         checkDuplicateCallIDs,
}

func checkDuplicateCallIDs(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if !call.Has(trace.SharedID) {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call}, func() Explanation {
			earlier := t.Namesake(call)
			cause := "IDs come from something that is not unique, or one call was recorded twice."
			if call.ID == call.Tool {
				cause = "An adapter uses the tool's name as the call's ID."
			}
			return Explanation{
				Message: fmt.Sprintf("The ID %s belongs to both %s and %s, so their results cannot be told apart.",
					callID(call), nameCall(t, earlier), nameCall(t, call)),
				Evidence: []Evidence{callEvidence(t, earlier), callEvidence(t, call)},
				Cause:    cause,
			}
		})
	}
}
