package report

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Triage is a triage report, and the files that had no part in it.
type Triage struct {
	triage.Report
	Skipped  []string `json:"not_logs"`
	Failures int      `json:"unreadable"`
}

// TriageFormat is a way to write a Triage.
type TriageFormat struct {
	name   string
	Append func(out []byte, t Triage, s Style) []byte
}

func (f *TriageFormat) String() string { return f.name }

var triageFormats = []*TriageFormat{
	{"text", appendTriageText},
	{"markdown", appendTriageMarkdown},
	{"json", func(out []byte, t Triage, _ Style) []byte { return append(appendJSON(out, t), '\n') }},
}

// TriageFormats lists the formats of triage. The first is the default.
func TriageFormats() []*TriageFormat { return triageFormats }

func (t Triage) overview() string {
	text := fmt.Sprintf("%d of %s have errors or warnings, from %s.", t.Flagged, plain.Count(t.Totals.Traces, "trace"), plain.Count(len(t.Causes), "cause"))
	if t.Flagged == 0 {
		text = fmt.Sprintf("No errors or warnings in %s.", plain.Count(t.Totals.Traces, "trace"))
	}
	switch first := t.First.Format("2006-01-02 15:04"); {
	case t.First.IsZero():
		return text
	case t.Clock(t.First) == t.Clock(t.Last):
		return text + fmt.Sprintf(" The logs are from %s UTC.", first)
	default:
		return text + fmt.Sprintf(" The logs run from %s to %s UTC.", first, t.Clock(t.Last))
	}
}

func (t Triage) extent(c triage.Cause) string {
	text := fmt.Sprintf("%.1f%% of the %d that could show it", c.Share(), c.Eligible)
	if c.Eligible == 1 {
		text = "the only trace that could show it"
	}
	if !c.First.IsZero() {
		text += "; first seen " + t.Clock(c.First)
	}
	if t.Clock(c.First) != t.Clock(c.Last) {
		text += ", last " + t.Clock(c.Last)
	}
	return text
}

// costs says where the time and the tokens went, as far as the logs tell.
func (t Triage) costs() (lines []string) {
	spell := func(milliseconds int64) string { return plain.Duration(time.Duration(milliseconds) * time.Millisecond) }
	if s := t.Spent; s != (digest.Spent{}) {
		lines = append(lines, fmt.Sprintf("Time: model %s, tools %s, waiting for users %s.", spell(s.Model), spell(s.Tools), spell(s.Waiting)))
	}
	if u := t.Usage; u.Input+u.Output > 0 {
		lines = append(lines, fmt.Sprintf("Tokens: %s in, of which %s cached, and %s out.", plain.Grouped(u.Input), plain.Grouped(u.Cached), plain.Grouped(u.Output)))
	}
	if t.Usage.Cost > 0 {
		lines = append(lines, "Cost, where the logs state it: "+plain.Dollars(t.Usage.Cost)+".")
	}
	return lines
}

func (t Triage) limits() []string {
	const named = 5
	lines := append(t.costs(), limits(Summary{Totals: t.Totals, Failures: t.Failures})...)
	if n := len(t.Skipped); n > named {
		lines = append(lines, fmt.Sprintf("Not logs: %s and %d more.", plain.Line(strings.Join(t.Skipped[:named], ", ")), n-named))
	} else if n > 0 {
		lines = append(lines, fmt.Sprintf("Not logs: %s.", plain.Line(plain.List(t.Skipped))))
	}
	return lines
}

var toolColumns = []string{"Tool", "Calls", "Errors", "Unanswered", "p50", "p95", "Max", "Out of order"}

func toolCells(tool triage.Tool) []string {
	cells := []string{plain.Excerpt(tool.Name, 48), strconv.Itoa(tool.Calls), strconv.Itoa(tool.Errors), strconv.Itoa(tool.Unanswered), "-", "-", "-", "-"}
	for i, milliseconds := range []float64{tool.P50, tool.P95, tool.Max} {
		if tool.Timed > 0 {
			cells[4+i] = plain.Duration(time.Duration(milliseconds * float64(time.Millisecond)))
		}
	}
	if tool.Batches > 0 {
		cells[7] = fmt.Sprintf("%d of %d", tool.OutOfOrder, tool.Batches)
	}
	return cells
}

func appendTriageText(out []byte, t Triage, s Style) []byte {
	out = fmt.Appendf(out, "%s\n\n", s.paint(bold, t.overview()))
	for i, c := range t.Causes {
		count := s.paint(severityInk[c.Severity], fmt.Sprintf("%d. %s:", i+1, plain.Count(c.Traces, "trace")))
		out = fmt.Appendf(out, "%s %s %s\n", count, s.paint(bold, c.Headline()), s.paint(faint, "["+c.Rules()+"]"))
		out = fmt.Appendf(out, "   %s\n", strings.TrimSpace(t.extent(c)+"  "+c.Sparkline()))
		for _, e := range c.Examples {
			out = fmt.Appendf(out, "   %s %s\n", s.paint(faint, fmt.Sprintf("%s:%d:", plain.Line(e.Source), e.Line)), plain.Line(e.Message))
		}
		if first := c.Examples[0]; first.Cause != "" {
			out = fmt.Appendf(out, "   %s %s\n", s.paint(bold, "cause:"), plain.Line(first.Cause))
		}
		out = fmt.Appendf(out, "   %s %s\n\n", s.paint(bold, "fix:"), plain.Line(c.Examples[0].Fix))
	}
	if len(t.Tools) > 0 {
		var table bytes.Buffer
		columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
		fmt.Fprintln(columns, strings.Join(toolColumns, "\t"))
		for _, tool := range t.Tools {
			fmt.Fprintln(columns, strings.Join(toolCells(tool), "\t"))
		}
		columns.Flush()
		out = fmt.Appendf(out, "%s\n", table.Bytes())
	}
	return fmt.Appendf(out, "%s\n", s.paint(faint, strings.Join(t.limits(), "\n")))
}

func appendTriageMarkdown(out []byte, t Triage, _ Style) []byte {
	out = fmt.Appendf(out, "# crosswire triage\n\n%s\n\n", t.overview())
	for i, c := range t.Causes {
		out = fmt.Appendf(out, "## %d. %s: %s\n\n", i+1, plain.Count(c.Traces, "trace"), markup.Text(c.Headline()))
		out = fmt.Appendf(out, "%s\n\n", strings.TrimSpace(fmt.Sprintf("%s, in %s. %s", markup.Code(c.Rules()), t.extent(c), c.Sparkline())))
		if first := c.Examples[0]; first.Cause != "" {
			out = fmt.Appendf(out, "- **Cause:** %s\n", markup.Text(plain.Line(first.Cause)))
		}
		out = fmt.Appendf(out, "- **Fix:** %s\n", markup.Text(plain.Line(c.Examples[0].Fix)))
		for _, e := range c.Examples {
			out = fmt.Appendf(out, "- %s: %s\n", markup.Code(fmt.Sprintf("%s:%d", plain.Line(e.Source), e.Line)), markup.Text(plain.Line(e.Message)))
		}
		out = append(out, '\n')
	}
	if len(t.Tools) > 0 {
		out = fmt.Appendf(out, "## Tools\n\n| %s |\n|---%s|\n", strings.Join(toolColumns, " | "), strings.Repeat("|--:", len(toolColumns)-1))
		for _, tool := range t.Tools {
			cells := toolCells(tool)
			out = fmt.Appendf(out, "| %s | %s |\n", markup.Text(cells[0]), strings.ReplaceAll(strings.Join(cells[1:], " | "), "<", "&lt;"))
		}
		out = append(out, '\n')
	}
	return fmt.Appendf(out, "%s\n", markup.Text(strings.Join(t.limits(), " ")))
}
