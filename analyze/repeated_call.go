package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/trace"
)

var repeatedCall = &Rule{
	Name:     "repeated-call",
	Severity: Note,
	Summary:  "A call is repeated with no change in between, and gets the same result or does its action twice.",
	Fix:      "Check that the first result reached the model, and give tools that act a key that makes a second call harmless.",
	check:    checkRepeats,

	needsWholeTexts: true,
}

const (
	// repeatWindow is how many calls back a repeat is looked for.
	repeatWindow = 64

	readingWords = " get read list search find view grep glob ls fetch lookup query show describe check count calculate think "
	actingWords  = " send post create add insert append pay charge refund transfer book order submit publish email notify buy purchase schedule "
)

func checkRepeats(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		first := repeatedBy(p, call)
		if first == nil || repeatedBy(p, first) != nil {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, SourceCall: first}, func() Explanation {
			count, last := countRepeats(&pass{trace: t}, call)
			e := Explanation{
				Message:  fmt.Sprintf("The tool and arguments of call %d are repeated by %s.", first.Issued, nameBriefly(call)),
				Evidence: []Evidence{callEvidence(t, first), callEvidence(t, last)},
				Cause:    "The model is polling, or did not see the first result.",
			}
			if count > 2 {
				e.Message = fmt.Sprintf("The same call is made %d times, from %s to call %d.", count, nameBriefly(first), last.Issued)
			}
			if isAction(call) {
				e.Cause = "The tool acts, so its action was probably done more than once. The model may not have seen the first result."
			}
			return e
		})
	}
}

func isAction(call *trace.Call) bool {
	return nameHas(call.Tool, actingWords) && !nameHas(call.Tool, readingWords)
}

// repeatedBy is the latest call that a call repeats for no reason that the log shows, or nil.
func repeatedBy(p *pass, call *trace.Call) *trace.Call {
	t, at := p.trace, int(call.Issued)-1
	for i := at - 1; i >= max(0, at-repeatWindow); i-- {
		if earlier := t.Calls[i]; p.likeness.isSameCall(t, earlier, call) {
			if isNeedless(t, earlier, call) {
				return earlier
			}
			return nil
		}
	}
	return nil
}

func isNeedless(t *trace.Trace, earlier, call *trace.Call) bool {
	if earlier.Turn == call.Turn {
		return true
	}
	isAnswered := earlier.Status() == trace.OK && earlier.Result != nil && earlier.Result.Completed <= call.Turn.ResultsBefore
	if !isAnswered || userSpokeBetween(t, earlier, call) {
		return false
	}
	// A tool that is not known only to read may have changed something.
	for _, between := range t.Calls[earlier.Issued : call.Issued-1] {
		if between.Status() != trace.OK || between.Tool != call.Tool && !nameHas(between.Tool, readingWords) {
			return false
		}
		if between.Tool == call.Tool && between.Turn != earlier.Turn && between.Turn != call.Turn && !nameHas(call.Tool, readingWords+actingWords) {
			return false
		}
	}
	return isAction(call) || isSameOutcome(t, earlier, call)
}

// countRepeats follows a run of repeats from its second call.
func countRepeats(p *pass, second *trace.Call) (count int, last *trace.Call) {
	count, last = 2, second
	for _, next := range p.trace.Calls[second.Issued:] {
		if next.Issued > last.Issued+repeatWindow {
			break
		}
		if next.Tool == last.Tool && repeatedBy(p, next) == last {
			count, last = count+1, next
		}
	}
	return count, last
}
