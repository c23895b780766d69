package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var rewrittenCall = &Rule{
	Name:     "rewritten-call",
	Severity: Warning,
	Summary:  "A later request sends a call back with a different tool or arguments than the model chose.",
	Fix:      "Resend the assistant's message exactly as it came, and change only a copy of the arguments.",
	check:    checkRewrites,
}

func checkRewrites(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		rewrite, ok := t.Rewrite(call)
		if !ok {
			continue
		}
		what := Pattern("other arguments")
		if rewrite.Tool != call.Tool {
			what = "another tool"
		}
		p.report(Finding{Place: rewrite.Place, Call: call, Pattern: what}, func() Explanation {
			resent := callEvidence(t, &trace.Call{Tool: rewrite.Tool, Arguments: rewrite.Arguments, Place: rewrite.Place})
			resent.Label = "resent as"
			return Explanation{
				Message:  fmt.Sprintf("A later request resends %s with %s.", nameCall(t, call), what),
				Evidence: []Evidence{callEvidence(t, call), resent},
				Cause:    "The harness changed the call in place, or rebuilt the history from its own records.",
			}
		})
	}
}
