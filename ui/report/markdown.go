package report

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

var markdown = &Format{
	Name: "markdown",
	head: func(out []byte) []byte { return append(out, "# crosswire check\n\n"...) },
	trace: func(out []byte, t *digest.Trace, _ Style) []byte {
		if len(t.Findings) == 0 {
			return out
		}
		return AppendMarkdownFindings(fmt.Appendf(out, "## %s\n\n", markup.Code(traceName(t))), t)
	},
	foot: func(out []byte, end Summary, _ Style) []byte {
		out = fmt.Appendf(out, "## Summary\n\n**%s** %s\n", verdict(end.Totals), strings.Join(limits(end), " "))
		for _, p := range end.Problems {
			out = fmt.Appendf(out, "\n- %s\n", markup.Code(plain.Line(p.Error())))
		}
		return out
	},
}

// AppendMarkdownFindings appends a trace's findings with their evidence, and its notes as a list.
func AppendMarkdownFindings(out []byte, t *digest.Trace) []byte {
	var notes []byte
	for _, f := range t.Findings {
		if f.Severity == digest.Note {
			notes = fmt.Appendf(notes, "- Note, %s (`%s`): %s\n", markup.Text(findingPlace(f)), f.Rule, markup.Text(f.Message))
			continue
		}
		out = fmt.Appendf(out, "### `%s` (%s), %s\n\n%s\n\n", f.Rule, f.Severity, markup.Text(findingPlace(f)), markup.Text(f.Message))
		if len(f.Evidence) > 0 {
			out = fmt.Appendf(out, "%s\n", markup.Block(string(appendEvidence(nil, f, Style{}))))
		}
		if f.Why != "" {
			out = fmt.Appendf(out, "- **Why:** %s\n", markup.Text(f.Why))
		}
		if f.Cause != "" {
			out = fmt.Appendf(out, "- **Cause:** %s\n", markup.Text(f.Cause))
		}
		out = fmt.Appendf(out, "- **Fix:** %s\n\n", markup.Text(f.Fix))
	}
	if notes != nil {
		out = fmt.Appendf(out, "### Notes\n\n%s\n", notes)
	}
	return out
}

// Judged says in a few sentences what was found in a trace, and what could not be judged.
func Judged(s Summary) string {
	return verdict(s.Totals) + " " + strings.Join(limits(s), " ")
}
