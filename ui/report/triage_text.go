package report

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// appendTriageText lists all the causes before the examples of any, so that they share the first screen.
func appendTriageText(out []byte, t Triage, s Style) []byte {
	causes := t.listed()
	out = fmt.Appendf(out, "%s\n\n", s.paint(bold, t.overview()))
	for i, c := range causes {
		count := s.paint(severityInk[c.Severity], fmt.Sprintf("%d. %s:", i+1, plain.Count(c.Traces, "trace")))
		out = fmt.Appendf(out, "%s %s %s\n", count, s.paint(bold, c.Headline()), s.paint(faint, "["+c.Rules()+"]"))
		out = fmt.Appendf(out, "   %s\n", t.extent(c))
		if c.Shared != nil {
			out = fmt.Appendf(out, "   %s\n", s.paint(bold, c.Shared.String()))
		}
	}
	if len(causes) > 0 {
		out = append(out, '\n')
	}
	out = appendTextTable(out, t.groupTable())
	for i, c := range causes {
		out = fmt.Appendf(out, "%s\n", strings.TrimSpace(s.paint(bold, fmt.Sprintf("Examples of %d", i+1))+"  "+c.Sparkline()))
		for _, e := range c.Examples {
			out = fmt.Appendf(out, "   %s %s\n", s.paint(faint, fmt.Sprintf("%s:%d:", plain.Line(e.Source), e.Line)), plain.Line(e.Message))
		}
		if first := c.Examples[0]; first.Cause != "" {
			out = fmt.Appendf(out, "   %s %s\n", s.paint(bold, "cause:"), plain.Line(first.Cause))
		}
		if first := c.Examples[0]; first.Fix != "" {
			out = fmt.Appendf(out, "   %s %s\n", s.paint(bold, "fix:"), plain.Line(first.Fix))
		}
		out = append(out, '\n')
	}
	out = appendTextTable(out, t.toolTable())
	return fmt.Appendf(out, "%s\n", s.paint(faint, strings.Join(t.limits(), "\n")))
}

func appendTextTable(out []byte, rows [][]string) []byte {
	if rows == nil {
		return out
	}
	var table bytes.Buffer
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, cells := range rows {
		fmt.Fprintln(columns, strings.Join(cells, "\t"))
	}
	columns.Flush()
	return fmt.Appendf(out, "%s\n", table.Bytes())
}

func appendTriageMarkdown(out []byte, t Triage, _ Style) []byte {
	out = fmt.Appendf(out, "# crosswire triage\n\n%s\n\n", markup.Text(t.overview()))
	for i, c := range t.listed() {
		out = fmt.Appendf(out, "## %d. %s: %s\n\n", i+1, plain.Count(c.Traces, "trace"), markup.Text(c.Headline()))
		out = fmt.Appendf(out, "%s\n\n", strings.TrimSpace(fmt.Sprintf("%s, in %s. %s", markup.Code(c.Rules()), t.extent(c), c.Sparkline())))
		if c.Shared != nil {
			out = fmt.Appendf(out, "- **Shared:** %s\n", markup.Text(c.Shared.String()))
		}
		if first := c.Examples[0]; first.Cause != "" {
			out = fmt.Appendf(out, "- **Cause:** %s\n", markup.Text(plain.Line(first.Cause)))
		}
		if first := c.Examples[0]; first.Fix != "" {
			out = fmt.Appendf(out, "- **Fix:** %s\n", markup.Text(plain.Line(first.Fix)))
		}
		for _, e := range c.Examples {
			out = fmt.Appendf(out, "- %s: %s\n", markup.Code(fmt.Sprintf("%s:%d", plain.Line(e.Source), e.Line)), markup.Text(plain.Line(e.Message)))
		}
		out = append(out, '\n')
	}
	out = appendMarkdownTable(out, "By label", t.groupTable())
	out = appendMarkdownTable(out, "Tools", t.toolTable())
	return fmt.Appendf(out, "%s\n", markup.Text(strings.Join(t.limits(), " ")))
}

func appendMarkdownTable(out []byte, title string, rows [][]string) []byte {
	if rows == nil {
		return out
	}
	out = fmt.Appendf(out, "## %s\n\n", title)
	for i, cells := range rows {
		out = fmt.Appendf(out, "| %s | %s |\n", markup.Text(cells[0]), strings.ReplaceAll(strings.Join(cells[1:], " | "), "<", "&lt;"))
		if i == 0 {
			out = fmt.Appendf(out, "|---%s|\n", strings.Repeat("|--:", len(cells)-1))
		}
	}
	return append(out, '\n')
}
