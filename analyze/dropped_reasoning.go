package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace"
)

var droppedReasoning = &Rule{
	Name:     "dropped-reasoning",
	Severity: Warning,
	Summary:  "A later request sends a call back without the signature or reasoning that its provider requires.",
	Fix:      "Send each response back as it came, and do not rebuild it from names and arguments.",
	check:    checkReasoning,
}

const reasoningLeftOut Pattern = "reasoning left out of the history"

func checkReasoning(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		resent, dropped := t.DroppedReasoning(call)
		if !dropped {
			continue
		}
		p.report(Finding{Place: resent, Call: call, Pattern: reasoningLeftOut}, func() Explanation {
			who, what := "its provider", "reasoning"
			if by := provider.Named(t.Provider); by != nil && by.Reasoning != "" {
				who, what = by.Title, by.Reasoning
			}
			return Explanation{
				Message:  fmt.Sprintf("A request sends %s back without its %s, which %s requires.", nameCall(t, call), what, who),
				Evidence: []Evidence{callEvidence(t, call), {resent, "resent", excerpt(t, resent.Record)}},
				Cause:    "The harness keeps only the fields that it knows, as when it converts messages to another provider's format and back.",
			}
		})
		return // The calls of a response share their reasoning.
	}
}
