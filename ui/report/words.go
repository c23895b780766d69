package report

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// traceName is where a trace starts, and its own name. It is safe to print.
func traceName(t *digest.Trace) string {
	return plain.Line(fmt.Sprintf("%s:%d %s", t.Source, t.Line, t.ID))
}

// advice is a finding's message, cause and fix, for formats that have one text for all three.
func advice(f digest.Finding, separator string) string {
	text := f.Message
	if f.Cause != "" {
		text += separator + "Cause: " + f.Cause
	}
	return text + separator + "Fix: " + f.Fix
}

// verdict counts the findings in one sentence.
func verdict(t digest.Totals) string {
	var found []string
	if t.Errors > 0 {
		found = append(found, plain.Count(t.Errors, "error"))
	}
	if t.Warnings > 0 {
		found = append(found, plain.Count(t.Warnings, "warning"))
	}
	if found == nil {
		found = []string{"No errors or warnings"}
	}
	if t.Notes > 0 {
		found = append(found, plain.Count(t.Notes, "note"))
	}
	return fmt.Sprintf("%s in %s of %s.", strings.Join(found, ", "), plain.Count(t.Calls, "call"), plain.Count(t.Traces, "trace"))
}

// limits says what could not be judged.
func limits(end Summary) []string {
	var lines []string
	switch {
	case end.Calls == 0:
		lines = append(lines, "There are no tool calls to judge.")
	case end.answersUnread:
		lines = append(lines, "Answers were not read, since no chosen rule judges them.", timing(end.Totals))
	case end.Answers == 0:
		lines = append(lines, "No answer follows the results, so no values were traced.", timing(end.Totals))
	default:
		traced := fmt.Sprintf("%d of %s had values that could be traced to a result.", end.Traced, plain.Count(end.Answers, "answer"))
		lines = append(lines, traced, timing(end.Totals))
	}
	if end.Failures > 0 {
		lines = append(lines, fmt.Sprintf("Part of the input was not judged: it has %s.", plain.Count(end.Failures, "problem")))
	}
	if end.Repeats > 0 {
		lines = append(lines, fmt.Sprintf("Read once: %s delivered twice.", plain.Count(end.Repeats, "record")))
	}
	if end.Unchecked > 0 {
		lines = append(lines, fmt.Sprintf("Not judged: the arguments of %s, whose schema cannot be compiled.", plain.Count(end.Unchecked, "call")))
	}
	if end.Excused > 0 {
		_, results, _ := strings.Cut(plain.Count(end.Excused, "result"), " ")
		lines = append(lines, fmt.Sprintf("An unreadable record may hold the other half of %s or %s.", plain.Count(end.Excused, "call"), results))
	}
	return lines
}

func timing(t digest.Totals) string {
	latency := fmt.Sprintf("Latency is known for %d of %s", t.Timed, plain.Count(t.Calls, "call"))
	if t.Timed == 0 {
		latency = "Latency is unknown"
	}
	switch t.Ordered {
	case 0:
		return latency + ", and results are in the log's order, which may not be the order of completion."
	case t.Calls:
		return latency + ", and the order of completion is known."
	}
	return fmt.Sprintf("%s, and the order of completion is known for %s.", latency, plain.Count(t.Ordered, "call"))
}
