package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var uncorrelatedResult = &Rule{
	Name:          "uncorrelated-result",
	Severity:      Warning,
	Summary:       "A result has no ID or alias while several calls are open, and the format does not guarantee their order.",
	Fix:           "Return the call's ID or alias with every result, or echo the call's arguments in it.",
	NeedsSiblings: true,
	Remedy:        UnknownOwner,
	check:         checkCorrelation,
}

func checkCorrelation(p *pass, turn *trace.Turn) {
	t := p.trace
	var guessed []*trace.Result
	for _, result := range turn.Results {
		// A call without its required ID is the fault, and has its own finding.
		if result.Pairing == trace.Guessed && (result.Call.ID != "" || !t.Promises.IDs) {
			guessed = append(guessed, result)
		}
	}
	if len(guessed) == 0 {
		return
	}
	first := guessed[0]
	p.report(Finding{Place: first.Place, Call: first.Call, Result: first}, func() Explanation {
		e := Explanation{
			Message: fmt.Sprintf("Nothing ties %s to a call while several are open. Pairing by position is a guess.", plain.Count(len(guessed), "result")),
			Cause:   "The harness returns results without the ID of their call, so their order is the only clue.",
		}
		for _, result := range guessed[:min(len(guessed), 3)] {
			e.Evidence = append(e.Evidence, Evidence{result.Place, "result", excerpt(t, result.Payload)})
		}
		return e
	})
}
