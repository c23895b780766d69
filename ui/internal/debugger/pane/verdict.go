package pane

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Verdict says what was and was not judged, so that silence is not read as proof.
func (v View) Verdict(width int) []styled.Line {
	var rows []styled.Line
	for _, sentence := range v.limits() {
		rows = append(rows, layout.Paragraph(styled.Blank(theme.MarginWidth-1), styled.Text(sentence, v.Theme.Dim), width)...)
	}
	return rows
}

func (v View) limits() []string {
	// Coverage walks the whole trace, which is too much to do at every change of a long one.
	const quickToCover = 200
	t := v.Trace
	switch {
	case len(t.Calls)+len(t.Results)+len(v.Judge.Findings()) == 0 && t.Ended:
		return []string{"This conversation has no tool calls, so there is nothing to judge."}
	case !t.Ended && len(t.Turns)+len(t.Calls) > quickToCover:
		return []string{"More may come. What could be judged is counted when the trace ends."}
	case v.state.coverage == nil:
		v.state.coverage = new(v.state.judge.Coverage())
	}
	c := v.state.coverage
	answers := fmt.Sprintf("Values traced in %d of %v.", c.Traced, plain.Count(c.Answers, "answer"))
	if c.Answers == 0 {
		answers = "There is no answer to trace."
	}
	timing := fmt.Sprintf("Latency known for %d of %v.", c.Timed, plain.Count(len(t.Calls), "call"))
	switch {
	case c.Timed == 0:
		timing = "Latency unknown."
	case t.Calls[len(t.Calls)-1].Has(trace.Observed):
		timing += " " + ObservedMark + " is observed: timed by arrival."
	case t.Promises.ApprovalInTimes:
		timing += " It may include waiting for approval."
	}
	if !t.Promises.CompletionOrder {
		timing += " The log does not promise the order of completion."
	}
	limits := []string{"Pairing judged for " + plain.Count(len(t.Calls), "call") + ". " + answers, timing}
	if c.Unchecked > 0 {
		limits = append(limits, fmt.Sprintf("Not judged: the arguments of %s, whose schema cannot be compiled.", plain.Count(c.Unchecked, "call")))
	}
	if c.Excused > 0 {
		limits = append(limits, fmt.Sprintf("Not judged: %s or results whose other half may be in an unreadable record.", plain.Count(c.Excused, "call")))
	}
	return limits
}
