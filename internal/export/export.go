// Package export writes a trace to hand over: as Markdown for a ticket, or as crosswire JSONL.
package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/redact"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/report"
)

// Format is a way to export.
type Format uint8

// The formats.
const (
	Markdown Format = iota
	JSONL
)

func (f Format) String() string { return [...]string{"markdown", "jsonl"}[f] }

// Extension is the usual end of a file's name.
func (f Format) Extension() string { return [...]string{".md", ".jsonl"}[f] }

// Exporter writes traces, one at a time. A secret has the same stand-in in all of them.
type Exporter struct {
	Format             Format
	Redact, NoPayloads bool
	// Wires draws a trace as plain text, for Markdown.
	Wires    func(io.Writer, *analyze.Judge) error
	redactor redact.Redactor
}

// Write writes one trace. It reports whether redaction changed the findings, as when an answer gives only part of a secret.
func (e *Exporter) Write(out io.Writer, judge *analyze.Judge) (changed bool, err error) {
	t, jsonl := judge.Trace(), format.Export{NoPayloads: e.NoPayloads}
	if !e.Redact && (e.Format == JSONL || !e.NoPayloads) {
		return false, e.write(out, judge, jsonl)
	}
	if e.Redact {
		learn := format.Export{Text: func(text string) string { e.redactor.Learn(text); return text }}
		if err := learn.Write(io.Discard, t); err != nil {
			return false, err
		}
		jsonl.Text = e.redactor.Apply
	}
	// What is drawn is the cleaned copy: cleaning an excerpt would miss a secret that it cuts in two.
	cleaned, err := copyOf(t, jsonl)
	if err != nil {
		return false, err
	}
	changed = !e.NoPayloads && !slices.Equal(faults(judge), faults(cleaned))
	return changed, e.write(out, cleaned, format.Export{NoPayloads: e.NoPayloads})
}

func (e *Exporter) write(out io.Writer, judge *analyze.Judge, jsonl format.Export) error {
	if e.Format == JSONL {
		return jsonl.Write(out, judge.Trace())
	}
	var wires strings.Builder
	if err := e.Wires(&wires, judge); err != nil {
		return err
	}
	d := digest.WithoutCalls(judge, digest.Filter{})
	text := fmt.Appendf(nil, "## Tool calls in %s\n\n%s\n\n", markup.Code(plain.Line(fmt.Sprintf("%s:%d", d.Source, d.Line))), report.Judged(d))
	text = append(report.AppendMarkdownFindings(text, d), "### Wires\n\n"...)
	_, err := fmt.Fprintf(out, "%s%s\n", text, markup.Block(wires.String()))
	return cmp.Or(err, judge.Trace().Err())
}

// copyOf is a trace as its export reads back, with the lines of the original.
func copyOf(t *trace.Trace, jsonl format.Export) (*analyze.Judge, error) {
	var text strings.Builder
	if err := jsonl.Write(&text, t); err != nil {
		return nil, err
	}
	traces, err := format.ReadString(t.Source, text.String())
	if err != nil {
		return nil, err
	}
	c := traces[0]
	c.Line, c.Gaps, c.Ended = t.Line, t.Gaps, t.Ended
	if t.Parent != nil {
		c.Parent = &trace.Trace{ID: t.Parent.ID}
	}
	for i, turn := range c.Turns[:min(len(c.Turns), len(t.Turns))] {
		turn.Place.Line = t.Turns[i].Place.Line
	}
	for i, call := range c.Calls {
		call.Place.Line = t.Calls[i].Place.Line
	}
	for i, result := range c.Results {
		result.Place.Line = t.Results[i].Place.Line
	}
	judge := analyze.NewJudge(c)
	judge.Update()
	return judge, nil
}

func faults(judge *analyze.Judge) []string {
	var list []string
	for _, f := range judge.Findings() {
		if f.Rule.Severity > analyze.Note && slices.Contains(analyze.Rules(), f.Rule) {
			list = append(list, f.Rule.Name+" "+f.CallID())
		}
	}
	return list
}
