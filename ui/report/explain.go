package report

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
)

// Lesson is a rule, and a small log that breaks it.
type Lesson struct {
	Rule    *analyze.Rule
	Sample  string // its name for the demo
	Example *analyze.Judge
}

// finding is the example's first, without the fix that the lesson ends with.
func (l Lesson) finding(s Style) string {
	d := describe.WithoutCalls(l.Example, digest.Filter{Only: []string{l.Rule.Name}})
	f := d.Findings[0]
	out := appendEvidence(appendHeadline(nil, d.Source, f, s), f, s)
	return fmt.Sprintf("%s  %s %s\n", out, s.paint(bold, "cause:"), f.Cause)
}

// Text is the lesson for a terminal.
func (l Lesson) Text(s Style) string {
	return fmt.Sprintf("%s (%s)\n\n%s\n\n%s (crosswire demo %s opens it):\n\n%s\n%s %s\n",
		s.paint(bold, l.Rule.Name), s.paint(severityInk[l.Rule.Severity], l.Rule.Severity.String()), l.Rule.Summary,
		s.paint(bold, "Example"), l.Sample, l.finding(s), s.paint(bold, "Fix:"), l.Rule.Fix)
}

// Markdown is the lesson for the manual.
func (l Lesson) Markdown() string {
	severity := l.Rule.Severity.String()
	return fmt.Sprintf("## %s\n\n%s. %s\n\n%s\nFix: %s\n",
		l.Rule.Name, strings.ToUpper(severity[:1])+severity[1:], l.Rule.Summary, markup.Block(l.finding(Style{})), l.Rule.Fix)
}
