package analyze

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var invalidArguments = &Rule{
	Name:     "invalid-arguments",
	Severity: Warning,
	Summary:  "A call's arguments break the schema that the log declares for its tool.",
	Fix:      "Check arguments against the schema and answer with the fault, or turn on strict schemas if the provider has them.",
	check:    checkSchemas,

	needsWholeTexts: true,
}

const breaksSchema Pattern = "arguments break the schema"

func checkSchemas(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		fault := schemaFault(p, call)
		isValid := func(next *trace.Call) bool { return next.Tool == call.Tool && schemaFault(p, next) == "" }
		if fault == "" || wasPutRight(p, call, isValid) {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, Pattern: breaksSchema}, func() Explanation {
			e := Explanation{
				Message:  fmt.Sprintf("The arguments of %s break its schema: %s.", nameBriefly(call), plain.Excerpt(fault, 2*excerptLength)),
				Evidence: []Evidence{callEvidence(t, call)},
				Cause:    "The model was not held to the schema, or the schema does not say what the tool really takes.",
			}
			if strings.Contains(fault, `has type "string"`) {
				e.Cause = "A value was sent as a string, as when a client or a parser does not know the argument's type."
			}
			if call.Result != nil {
				e.Evidence = append(e.Evidence, resultEvidence(t, call.Result))
			}
			return e
		})
	}
}

func schemaFault(p *pass, call *trace.Call) string {
	tool, _ := p.tools.of(p.trace, call)
	if tool == nil || call.Has(trace.FreeText|trace.Unfinished|trace.Unrecorded|trace.ProviderRun) {
		return ""
	}
	return tool.Fault(cmp.Or(p.trace.Text(call.Arguments), "{}"))
}
