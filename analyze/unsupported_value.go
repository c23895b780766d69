package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var unsupportedValue = &Rule{
	Name:         "unsupported-value",
	Severity:     Warning,
	Summary:      "An answer gives a value for a call that failed or has no result, and no result holds it.",
	Fix:          "Mark failures as errors in the result, and tell the model to report a failed lookup and not to fill it in.",
	ReadsAnswers: true,
	check:        checkSupport,

	needsWholeTexts: true,
}

const (
	afterFailure  Pattern = "after a failed call"
	withoutResult Pattern = "without a result"
)

func checkSupport(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, f := range p.answers.findings(t, turn, false) {
		fate := "failed"
		if f.Pattern = afterFailure; f.Result == nil {
			if resultMayBeInGap(t, f.Call) {
				continue
			}
			f.Pattern, fate = withoutResult, "had no result"
		}
		p.report(f.Finding, func() Explanation {
			return Explanation{
				Message: fmt.Sprintf("This sentence is about %s, which %s, and %s in no result.",
					nameCall(t, f.Call), fate, quoteValues(f.Sentence, "is", "are")),
				Evidence: sentenceEvidence(t, &f.Finding),
				Cause:    "The model made the value up or recalled it, or it saw a result that the log does not hold.",
			}
		})
	}
}
