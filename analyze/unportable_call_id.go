package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace"
)

var unportableCallID = &Rule{
	Name:     "unportable-call-id",
	Severity: Warning,
	Summary:  "The provider that this history is for refuses a call ID's length or characters.",
	Fix:      "Rewrite the IDs of calls and results alike to what the provider takes, as `crosswire repair --ids-for PROVIDER` does.",
	Remedy:   RewriteID,
	check:    checkPortability,
}

func checkPortability(p *pass, turn *trace.Turn) {
	t := p.trace
	if t.Provider == "" || len(turn.Calls) == 0 {
		return
	}
	to := provider.Named(t.Provider)
	for _, call := range turn.Calls {
		// A provider that has replied took the ID, whatever the model's name suggests.
		if to == nil || call.ID == "" || call.Issued <= t.Accepted || call.Has(trace.ProviderRun) {
			continue
		}
		fault := to.IDFault(call.ID)
		if fault == "" {
			continue
		}
		p.revisit(turn)
		if !awaitsModel(t) {
			return
		}
		p.report(Finding{Place: call.Place, Call: call, Pattern: Pattern("ID " + fault)}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("%s refuses the ID %s of %s, which %s.", to.Title, callID(call), nameBriefly(call), fault),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "Another provider, a gateway or the harness made the ID, as when the model is changed within a conversation.",
			}
		})
	}
}

// awaitsModel reports a history that ends as a request does. One that the model has answered was not refused.
func awaitsModel(t *trace.Trace) bool {
	last := t.Turns[len(t.Turns)-1]
	return (t.Ended || last.Rested || t.Refusals != nil) && (last.Role != trace.Assistant || len(last.Results) > 0)
}
