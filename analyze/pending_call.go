package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var pendingCall = &Rule{
	Name:     "pending-call",
	Severity: Note,
	Summary:  "A call has no result when the log ends, or when the agent compacts its history.",
	Fix:      "Nothing, if the run is still going. If it died, add an error result before resuming it.",
	check:    checkPendingCalls,
}

func checkPendingCalls(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if !t.Ended || t.Promises.OmitsResults || call.Status() != trace.Pending {
			continue
		}
		if call.Has(trace.Compacted) {
			reportUnlogged(p, call)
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

const unloggedResult Pattern = "result not logged before a compaction"

func reportUnlogged(p *pass, call *trace.Call) {
	t := p.trace
	p.report(Finding{Place: call.Place, Call: call, Pattern: unloggedResult}, func() Explanation {
		return Explanation{
			Message:  fmt.Sprintf("The result of %s was not logged before the conversation was compacted.", nameCall(t, call)),
			Evidence: []Evidence{callEvidence(t, call)},
			Cause:    "The agent leaves out the last result before a compaction, even when the tool ran.",
			Fix:      "Nothing. The log cannot tell how this call ended.",
		}
	})
}
