package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var misplacedResult = &Rule{
	Name:     "misplaced-result",
	Severity: Error,
	Summary:  "A result stands where its format forbids it: before its call, after another message or text, or apart from its batch.",
	Fix:      "Put all of a batch's results directly after it, and anything else after the last of them.",
	Remedy:   RearrangeBatch,
	check:    checkPlacements,
}

var misplacements = map[trace.Placement]struct {
	where Pattern
	cause string
}{
	trace.BeforeCall:   {"before the call", "The result was stored before the response that asked for it, or the history was sorted by time."},
	trace.AfterMessage: {"after another message", "A message was added to the history while the tool was still running, or between two results."},
	trace.AfterText:    {"after text in its message", "Text, such as a reminder, was put at the start of the message that holds the results."},
	trace.Apart:        {"in another message than the rest of its batch", "Each result was appended as a message of its own."},
	trace.BeforeText:   {"before text while a server tool is still open", "Text, such as a reminder, was sent with the results. That ends the assistant's turn before the provider's own tool has finished."},
}

func checkPlacements(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, result := range turn.Results {
		if result.Placement == trace.InPlace {
			continue
		}
		call, how := result.Call, misplacements[result.Placement]
		p.report(Finding{Place: result.Place, Call: call, Result: result, Pattern: how.where}, func() Explanation {
			evidence := []Evidence{callEvidence(t, call)}
			if next := nextMessage(t, turn); next != nil && (result.Placement == trace.AfterMessage || result.Placement == trace.AfterText) {
				evidence = append(evidence, turnEvidence(t, next))
			}
			e := Explanation{
				Message:  fmt.Sprintf("The result of %s stands %s, which this format forbids.", nameCall(t, call), how.where),
				Evidence: append(evidence, resultEvidence(t, result)),
				Cause:    how.cause,
			}
			if result.Placement == trace.BeforeText {
				e.Fix = serverToolFix
			}
			return e
		})
	}
}
