package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

var text = &Format{Name: "text", IsLive: true, trace: appendText, foot: appendTextSummary}

func appendText(out []byte, t *digest.Trace, s Style) []byte {
	for _, f := range t.Findings {
		if out = appendHeadline(out, t.Source, f, s); f.Severity > digest.Note {
			out = append(appendDetails(out, f, s), '\n')
		}
	}
	return out
}

func appendHeadline(out []byte, name string, f digest.Finding, s Style) []byte {
	out = slices.Grow(out, len(name)+len(f.Message)+len(f.Rule)+24)
	out = append(s.appendPainted(out, bold, plain.Line(cmp.Or(f.Source, name)), ":", strconv.Itoa(f.Line), ":"), ' ')
	out = append(s.appendPainted(out, severityInk[f.Severity], f.Severity.String(), ":"), ' ')
	out = append(append(out, f.Message...), ' ')
	return append(s.appendPainted(out, faint, "[", f.Rule, "]"), '\n')
}

// evidencePlace is a line, with its file if that is not the finding's.
func evidencePlace(f digest.Finding, e digest.Evidence) string {
	if e.Source == "" || e.Source == f.Source {
		return strconv.Itoa(e.Line)
	}
	return plain.Line(filepath.Base(e.Source)) + ":" + strconv.Itoa(e.Line)
}

// findingPlace is a finding's line in words, with its file if that is not the trace's.
func findingPlace(f digest.Finding) string {
	if f.Source == "" {
		return "line " + strconv.Itoa(f.Line)
	}
	return fmt.Sprintf("line %d of %s", f.Line, plain.Line(filepath.Base(f.Source)))
}

func evidenceWidths(f digest.Finding) (lineWidth, labelWidth int) {
	lineWidth = len("cause")
	for _, e := range f.Evidence {
		lineWidth, labelWidth = max(lineWidth, utf8.RuneCountInString(evidencePlace(f, e))), max(labelWidth, utf8.RuneCountInString(e.Label))
	}
	return lineWidth, labelWidth
}

func appendEvidence(out []byte, f digest.Finding, s Style) []byte {
	lineWidth, labelWidth := evidenceWidths(f)
	for _, e := range f.Evidence {
		out = fmt.Appendf(out, "  %s %s\n", s.paint(faint, fmt.Sprintf("%*s | %-*s ", lineWidth, evidencePlace(f, e), labelWidth, e.Label)), e.Text)
	}
	return out
}

func appendDetails(out []byte, f digest.Finding, s Style) []byte {
	lineWidth, _ := evidenceWidths(f)
	out = appendEvidence(out, f, s)
	if f.MessageIndex != nil {
		out = fmt.Appendf(out, "  %s messages.%d\n", s.paint(bold, fmt.Sprintf("%*s:", lineWidth, "at")), *f.MessageIndex)
	}
	if f.Why != "" {
		out = fmt.Appendf(out, "  %s %s\n", s.paint(bold, fmt.Sprintf("%*s:", lineWidth, "why")), f.Why)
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
