package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var misattributedArgument = &Rule{
	Name:     "misattributed-argument",
	Severity: Warning,
	Summary:  "A call is about one lookup's subject, but passes an identifier that only another lookup returned.",
	Fix:      "Have the tool check that its identifiers belong together, and echo each lookup's subject in its result.",
	check:    checkIdentifiers,

	needsWholeTexts: true,
}

const siblingsIdentifier Pattern = "a sibling's identifier"

func checkIdentifiers(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, graft := range p.answers.tracer.Grafts(turn) {
		call := graft.Call
		p.report(Finding{Pattern: siblingsIdentifier, Place: call.Place, Call: call, SourceCall: graft.Source, Reason: new(Reason(graft.Reason))}, func() Explanation {
			return Explanation{
				Message: fmt.Sprintf(`Call %d (%s) is about "%s", but its %s "%s" comes from %s.`,
					call.Issued, plain.Excerpt(call.Tool, nameLength), plain.Excerpt(graft.Name, nameLength),
					plain.Excerpt(graft.Key, nameLength), plain.Excerpt(graft.Value, nameLength), nameCall(t, graft.Source)),
				Evidence: []Evidence{callEvidence(t, call), resultEvidence(t, graft.Subject.Result), resultEvidence(t, graft.Source.Result)},
				Cause:    "The model took the subject from one result and the identifier from another.",
			}
		})
	}
}
