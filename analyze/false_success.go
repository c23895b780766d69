package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

var falseSuccess = &Rule{
	Name:     "false-success",
	Severity: Warning,
	Summary:  "An answer says that an action was done, though its call failed, has no result, or was never made.",
	Fix:      "Mark failures as errors in the result, tell the model to report them, and confirm an action to the user from its result and not from the model's word.",
	check:    checkSuccess,
}

const (
	neverCalled       Pattern = "success claimed without a call"
	claimedUnanswered Pattern = "success claimed without a result"
	claimedFailed     Pattern = "success claimed after a failure"
)

func checkSuccess(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, claim := range p.answers.tracer.FalseSuccesses(turn) {
		f := Finding{Place: turn.Place, Call: claim.Call, Pattern: neverCalled, Reason: new(Reason(claim.Reason))}
		f.Sentence = &Sentence{Quote: quote(t.Text(turn.Text), claim.Sentence)}
		switch {
		case f.Call == nil && (t.Gaps != nil || t.Promises.ToolLog), f.Call != nil && resultMayBeInGap(t, f.Call):
			continue
		case f.Call != nil && f.Call.Result == nil:
			f.Pattern = claimedUnanswered
		case f.Call != nil:
			f.Pattern, f.Result = claimedFailed, f.Call.Result
		}
		p.report(f, func() Explanation { return explainSuccess(t, &f, claim.Tool) })
	}
}

func explainSuccess(t *trace.Trace, f *Finding, tool string) Explanation {
	if f.Call == nil {
		return Explanation{
			Message:  fmt.Sprintf("The answer says that it was done, but %s was never called for it.", plain.Excerpt(tool, nameLength)),
			Evidence: []Evidence{{f.Place, "answer", plain.Excerpt(f.Sentence.Text, excerptLength)}},
			Cause:    "The model copied the wording of a confirmation and left out the call, as happens when calls are trimmed from the history.",
			Fix:      "Keep calls and results in the history, and confirm an action to the user from its result and not from the model's word.",
		}
	}
	fate := "failed"
	if f.Result == nil {
		fate = "had no result"
	}
	return Explanation{
		Message:  fmt.Sprintf("The answer says that it worked, but %s %s.", nameCall(t, f.Call), fate),
		Evidence: sentenceEvidence(t, f),
		Cause:    "The model overlooked the failure, or the harness did not show it as one.",
	}
}
