package report

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/report/internal/page"
)

// appendTriageHTML bounds every list, so that the page of a big incident stays small.
func appendTriageHTML(out []byte, t Triage, _ Style) []byte {
	const mostCauses, mostRows = 30, 100
	incident, causes := page.Incident{Overview: t.overview(), Limits: t.limits()}, t.listed()
	for i, c := range causes[:min(len(causes), mostCauses)] {
		incident.Causes = append(incident.Causes, t.causePage(i+1, c))
	}
	incident.Limits = append(incident.Limits, leftOut(len(causes)-mostCauses, "more cause")...)
	for _, table := range []page.Table{{Title: "By label", Rows: t.groupTable()}, {Title: "Tools", Rows: t.toolTable()}} {
		incident.Limits = append(incident.Limits, leftOut(len(table.Rows)-mostRows, "more row")...)
		table.Rows = table.Rows[:min(len(table.Rows), mostRows)]
		incident.Tables = append(incident.Tables, table)
	}
	return page.AppendIncident(page.AppendHead(out, "crosswire triage"), incident)
}

func leftOut(count int, noun string) []string {
	if count <= 0 {
		return nil
	}
	return []string{"This page has no room for " + plain.Count(count, noun) + "."}
}

func (t Triage) causePage(number int, c triage.Cause) page.Cause {
	first := c.Examples[0]
	finding := digest.Finding{Source: first.Source, Line: first.Line, Message: first.Message}
	if first.Scene.Finding != nil {
		finding = *first.Scene.Finding
	}
	p := page.Cause{
		Number: number, Traces: c.Traces, Severity: c.Severity.String(), Headline: c.Headline(), Rules: c.Rules(), Extent: t.extent(c),
		Chart: page.NewChart(c.Timeline, t.First, t.Last, t.Clock), Example: page.NewScene(first.Scene.Trace, finding),
	}
	if c.Shared != nil {
		p.Shared = c.Shared.String()
	}
	for _, e := range c.Examples[1:] {
		p.Others = append(p.Others, fmt.Sprintf("%s:%d", e.Source, e.Line))
	}
	return p
}

// AppendHTMLHead begins a page of exported traces.
func AppendHTMLHead(out []byte) []byte { return page.AppendHead(out, "Tool calls") }

// MostHTMLCalls is how many of a trace's first calls AppendHTMLTrace draws, besides those of its findings.
const MostHTMLCalls = 1000

// AppendHTMLTrace appends a trace to such a page: some remarks, its findings with the worst first, and its wires.
func AppendHTMLTrace(out []byte, t *digest.Trace, remarks []string) []byte {
	const mostFindings = 100
	p := page.Trace{Name: fmt.Sprintf("%s:%d", t.Source, t.Line), Remarks: remarks}
	findings := slices.SortedStableFunc(slices.Values(t.Findings), func(a, b digest.Finding) int { return int(b.Severity) - int(a.Severity) })
	for _, f := range findings[:min(len(findings), mostFindings)] {
		p.Findings = append(p.Findings, page.NewScene(t, f))
	}
	calls, start := t.Calls[:min(len(t.Calls), MostHTMLCalls)], 0
	for end := 1; end <= len(calls); end++ {
		if end == len(calls) || calls[end].Batch != calls[start].Batch {
			p.Batches, start = append(p.Batches, page.NewWires(calls[start:end], -1)), end
		}
	}
	p.LeftOut = append(leftOut(len(findings)-mostFindings, "more finding"), leftOut(len(t.Calls)-MostHTMLCalls, "more call")...)
	return page.AppendTrace(out, p)
}
