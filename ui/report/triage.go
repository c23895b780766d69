package report

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Triage is a triage report, and the files that had no part in it.
type Triage struct {
	triage.Report
	Skipped []string `json:"not_logs"`
	// Failures counts what could not be judged. The failing tools are Report.Failures.
	Failures int `json:"unreadable"`
	// Scope is what the report was narrowed to, and LeftOut counts the traces outside it.
	Scope   string `json:"scope,omitempty"`
	LeftOut int    `json:"left_out,omitempty"`
	// Groups are the traces by their value of the label By.
	By     string         `json:"by,omitempty"`
	Groups []triage.Group `json:"groups,omitempty"`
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
	{"html", appendTriageHTML},
	{"tsv", appendTriageRuns},
	{"json", func(out []byte, t Triage, _ Style) []byte { return append(appendJSON(out, t), '\n') }},
}

// TriageFormats lists the formats of triage. The first is the default.
func TriageFormats() []*TriageFormat { return triageFormats }

func (t Triage) overview() string {
	text := fmt.Sprintf("%d of %s have errors or warnings, from %s.", t.Flagged, plain.Count(t.Totals.Traces, "trace"), plain.Count(len(t.Causes), "cause"))
	if t.Flagged == 0 {
		text = fmt.Sprintf("No errors or warnings in %s.", plain.Count(t.Totals.Traces, "trace"))
	}
	if t.Failed > 0 {
		text += fmt.Sprintf(" Calls failed in %s.", plain.Count(t.Failed, "trace"))
	}
	if t.Scope != "" {
		text = fmt.Sprintf("Only %s, which leaves out %s. %s", t.Scope, plain.Count(t.LeftOut, "trace"), text)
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

// listed is the causes that a report has room for: all of findings, and the most widespread others.
func (t Triage) listed() []triage.Cause {
	const mostFailures = 10
	t.Report.Failures = t.Report.Failures[:min(len(t.Report.Failures), mostFailures)]
	return t.All()
}

func (t Triage) extent(c triage.Cause) string {
	text := fmt.Sprintf("%.1f%% of the %d that could show it", c.Share(), c.Eligible)
	if c.Share() < 0.05 {
		text = fmt.Sprintf("under 0.1%% of the %d that could show it", c.Eligible)
	}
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
	if more := len(t.All()) - len(t.listed()); more > 0 {
		lines = append(lines, fmt.Sprintf("--format json lists %s of failure.", plain.Count(more, "more kind")))
	}
	lines = append(lines, t.Folded.Sentences()...)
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

// toolTable is a row for each tool, after the titles. It is nil without tools.
func (t Triage) toolTable() (rows [][]string) {
	if len(t.Tools) > 0 {
		rows = append(rows, toolColumns)
	}
	for _, tool := range t.Tools {
		rows = append(rows, toolCells(tool))
	}
	return rows
}

// groupTable has a column for each of the first causes, under its number. It is nil without groups.
func (t Triage) groupTable() (rows [][]string) {
	const mostCauses = 9
	if len(t.Groups) == 0 {
		return nil
	}
	causes := t.listed()
	causes = causes[:min(len(causes), mostCauses)]
	titles := []string{plain.Line(t.By), "Traces", "Flagged", "Failed"}
	for i := range causes {
		titles = append(titles, fmt.Sprintf("Cause %d", i+1))
	}
	rows = append(rows, titles)
	for _, g := range t.Groups {
		cells := []string{plain.Excerpt(g.Value, 48), strconv.Itoa(g.Traces), strconv.Itoa(g.Flagged), strconv.Itoa(g.Failed)}
		for _, c := range causes {
			cell := strconv.Itoa(g.Showing(c.Key))
			if c.Rule == triage.SlowTool { // A slowdown is a period, and its traces are not counted by label.
				cell = "-"
			}
			cells = append(cells, cell)
		}
		rows = append(rows, cells)
	}
	return rows
}

// appendTriageRuns writes a line for each trace of each cause. Cells are one line of text, so they hold no tab.
func appendTriageRuns(out []byte, t Triage, _ Style) []byte {
	out = append(out, "source\tline\tid\ttime\trule\ttool\tpattern\n"...)
	for _, c := range t.All() {
		for _, run := range c.Runs {
			var at string
			if !run.Time.IsZero() {
				at = run.Time.Format(time.RFC3339)
			}
			cells := []string{run.Source, strconv.Itoa(run.Line), run.ID, at, c.Rule, c.Tool, c.Pattern}
			for i, cell := range cells {
				cells[i] = plain.Line(cell)
			}
			out = fmt.Appendf(out, "%s\n", strings.Join(cells, "\t"))
		}
	}
	return out
}
