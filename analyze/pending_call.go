package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var pendingCall = &Rule{
	Name:     "pending-call",
	Severity: Note,
	Summary:  "The log ends while a call is open.",
	Fix:      "Nothing, if the run is still going. If it died, add an error result before resuming it.",
	check:    checkPendingCalls,
}

func checkPendingCalls(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if !t.Ended || call.Status() != trace.Pending {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("The log ends while %s is open.", nameCall(t, call)),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "The log was copied during the run, holds only the model's side, or the run stopped here.",
			}
		})
	}
}
