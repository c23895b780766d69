package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var invalidCallID = &Rule{
	Name:     "invalid-call-id",
	Severity: Error,
	Summary:  "A call's ID is empty or absent in a format that requires one.",
	Fix:      "Make up a unique ID for a call that has none, and use it in both the call and its result.",
	check:    checkCallIDs,
}

func checkCallIDs(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if !t.Promises.IDs || call.ID != "" || call.Has(trace.ProviderRun|trace.IDOptional) {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("This format requires an ID, and %s has none.", nameCall(t, call)),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "A compatible endpoint or an adapter left the ID out, or it was lost when a stream was joined.",
			}
		})
	}
}
