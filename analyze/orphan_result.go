package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var orphanResult = &Rule{
	Name:     "orphan-result",
	Severity: Error,
	Summary:  "A result names an ID that no call has.",
	Fix:      "Trim or compact a history in whole batches, so that a call and its result stay or go together.",
	Remedy:   RemoveOrphan,
	check:    checkOrphans,
}

const (
	callRemoved Pattern = "call not in the history"
	unknownID   Pattern = "unknown ID within a batch"

	copyIDFix = "Copy the call's ID into its result unchanged. If IDs must be rewritten, rewrite both."
)

func checkOrphans(p *pass, turn *trace.Turn) {
	t := p.trace
	intended, _ := nearMatches(turn)
	for _, result := range turn.Results {
		if result.Pairing != trace.Orphan || callMayBeInGap(t, turn, result) {
			continue
		}
		meant, pattern := intended[result], unknownID
		if meant != nil {
			pattern = damage(meant, result)
		} else if len(turn.Calls) == 0 {
			pattern = callRemoved
		}
		p.report(Finding{Place: result.Place, Result: result, SourceCall: meant, Pattern: pattern}, func() Explanation {
			id := quoteID(result.ID, result.NumericID)
			e := Explanation{
				Message:  fmt.Sprintf("A result names the ID %s, which no call has.", id),
				Evidence: []Evidence{resultEvidence(t, result)},
				Cause:    "The message that made the call is gone, usually because the history was trimmed or compacted.",
			}
			switch {
			case meant != nil:
				e.Message += fmt.Sprintf(" It nearly matches %s, the ID of unanswered %s.", callID(meant), nameCall(t, meant))
				e.Evidence = []Evidence{callEvidence(t, meant), e.Evidence[0]}
				e.Cause, e.Fix = damageCauses[pattern], copyIDFix
			case result.ID == "":
				e.Message = "A result has no ID, and no open call can be its own."
			case pattern == unknownID:
				e.Cause = "The result belongs to a call that was dropped from the history or to another conversation, or its ID was made up."
				e.Fix = "Take each result's ID from the call that it answers, and keep that call in the history."
			}
			return e
		})
	}
}
