package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var duplicateResult = &Rule{
	Name:     "duplicate-result",
	Severity: Error,
	Summary:  "A call that already has its final result gets another.",
	Fix:      "Keep one result for each call ID: let a retry replace the first, and drop a reply that comes after a timeout or cancellation.",
	Remedy:   RearrangeBatch,
	check:    checkDuplicateResults,
}

const (
	samePayloads      Pattern = "answered twice, with equal payloads"
	differentPayloads Pattern = "answered twice, with different payloads"
)

func checkDuplicateResults(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, result := range turn.Results {
		if !result.IsDuplicate() {
			continue
		}
		call, pattern := result.Call, differentPayloads
		if tape.Canonical(t.Text(result.Payload)) == tape.Canonical(t.Text(call.Result.Payload)) {
			pattern = samePayloads
		}
		p.report(Finding{Place: result.Place, Call: call, Result: result, Pattern: pattern}, func() Explanation {
			verdict, cause := "are equal", "The result was stored or sent twice, as when a request is retried after a network failure."
			if pattern == differentPayloads {
				verdict, cause = "differ", "The tool ran twice, two layers both answered it, or another call's result was given this ID."
				if call.Result.Status != trace.OK {
					cause = "The call was closed as failed, and its tool then finished or was retried under the same ID."
				}
			}
			return Explanation{
				Message:  fmt.Sprintf("A second result came for %s. The payloads %s.", nameCall(t, call), verdict),
				Evidence: []Evidence{callEvidence(t, call), resultEvidence(t, call.Result), resultEvidence(t, result)},
				Cause:    cause,
			}
		})
	}
}
