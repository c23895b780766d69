package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
	"github.com/crosswire-tui/crosswire/trace"
)

var misattributedValue = &Rule{
	Name:          "misattributed-value",
	Severity:      Error,
	Summary:       "An answer speaks of one call and gives a value that only another call's result holds.",
	Fix:           "Echo each call's arguments in its result, so that the model does not have to match them by ID.",
	ReadsAnswers:  true,
	NeedsSiblings: true,
	check:         checkAttribution,

	needsWholeTexts: true,
}

func checkAttribution(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, f := range p.answers.findings(t, turn, true) {
		p.report(f.Finding, func() Explanation {
			e := Explanation{
				Message: fmt.Sprintf("This sentence is about %s, but %s from %s.",
					nameCall(t, f.Call), quoteValues(f.Sentence, "comes", "come"), nameCall(t, f.SourceCall)),
				Evidence: append(sentenceEvidence(t, &f.Finding), resultEvidence(t, f.SourceCall.Result)),
			}
			e.Cause, e.Fix = blameModel(f.mixup)
			return e
		})
	}
}

func blameModel(mixup attribute.Mixup) (cause, fix string) {
	switch mixup {
	case attribute.ByPosition:
		return "The IDs are right, but the results were read by position: by the model, or by a chat template that drops IDs.",
			"Send results in call order, or echo the arguments in each result."
	case attribute.Swapped:
		return "Two calls have each other's values. Either the model mixed them up, or the harness put each payload under the other's ID.", ""
	case attribute.Rotated:
		return "Each call has the values of another, in a ring. Look for an index that is off by one, in the harness or the chat template.", ""
	}
	return "The model took a value from a result that looks like the right one.", ""
}
