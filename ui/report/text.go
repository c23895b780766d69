package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

var text = &Format{Name: "text", trace: appendText, foot: appendTextSummary}

func appendText(out []byte, t *digest.Trace, s Style) []byte {
	for _, f := range t.Findings {
		place := s.paint(bold, plain.Line(t.Source)+":"+strconv.Itoa(f.Line)+":")
		out = fmt.Appendf(out, "%s %s %s %s\n", place, s.paint(severityInk[f.Severity], f.Severity.String()+":"), f.Message, s.paint(faint, "["+f.Rule+"]"))
		if f.Severity > digest.Note {
			out = append(appendDetails(out, f, s), '\n')
		}
	}
	return out
}

func appendDetails(out []byte, f digest.Finding, s Style) []byte {
	lineWidth, labelWidth := len("cause"), 0
	for _, e := range f.Evidence {
		lineWidth, labelWidth = max(lineWidth, len(strconv.Itoa(e.Line))), max(labelWidth, utf8.RuneCountInString(e.Label))
	}
	for _, e := range f.Evidence {
		out = fmt.Appendf(out, "  %s %s\n", s.paint(faint, fmt.Sprintf("%*d | %-*s ", lineWidth, e.Line, labelWidth, e.Label)), e.Text)
	}
	if f.MessageIndex != nil {
		out = fmt.Appendf(out, "  %s messages.%d\n", s.paint(bold, fmt.Sprintf("%*s:", lineWidth, "at")), *f.MessageIndex)
	}
	if f.Cause != "" {
		out = fmt.Appendf(out, "  %s %s\n", s.paint(bold, fmt.Sprintf("%*s:", lineWidth, "cause")), f.Cause)
	}
	return fmt.Appendf(out, "  %s %s\n", s.paint(bold, fmt.Sprintf("%*s:", lineWidth, "fix")), f.Fix)
}

func appendTextSummary(out []byte, end Summary, s Style) []byte {
	if end.Traces == 0 {
		return out
	}
	verdictInk := green
	if end.Errors > 0 {
		verdictInk = red
	} else if end.Warnings+end.Failures > 0 {
		verdictInk = yellow
	}
	out = fmt.Appendf(out, "%s\n", s.paint(verdictInk, verdict(end.Totals)))
	for _, line := range limits(end) {
		out = fmt.Appendf(out, "%s\n", s.paint(faint, line))
	}
	return out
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
	case end.Answers == 0:
		lines = append(lines, "No answer follows the results, so no values were traced.", timing(end.Totals))
	default:
		traced := fmt.Sprintf("%d of %s had values that could be traced to a result.", end.Traced, plain.Count(end.Answers, "answer"))
		lines = append(lines, traced, timing(end.Totals))
	}
	if end.Failures > 0 {
		lines = append(lines, fmt.Sprintf("Part of the input was not judged: it has %s.", plain.Count(end.Failures, "problem")))
	}
	if end.Excused > 0 {
		lines = append(lines, fmt.Sprintf("An unreadable record may hold the other half of %s or result.", plain.Count(end.Excused, "call")))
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
	return fmt.Sprintf("%s, and the order of completion is known for %d.", latency, t.Ordered)
}
