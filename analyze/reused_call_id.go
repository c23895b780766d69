package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var reusedCallID = &Rule{
	Name:     "reused-call-id",
	Severity: Note,
	Summary:  "A call reuses the ID of an earlier, answered call. Some providers refuse that.",
	Fix:      "Make IDs unique within the conversation before sending it to another provider.",
	check:    checkReusedIDs,
}

func checkReusedIDs(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		earlier := t.Namesake(call)
		if earlier == nil || call.Has(trace.SharedID) || earlier.Turn.Rewound {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("The ID %s of call %d is used again by %s.", callID(call), earlier.Issued, nameBriefly(call)),
				Evidence: []Evidence{callEvidence(t, earlier), callEvidence(t, call)},
				Cause:    "IDs come from a counter that restarts with each response.",
			}
		})
	}
}
