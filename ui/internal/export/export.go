// Package export writes a trace to hand over: as Markdown for a ticket, or as crosswire JSONL.
package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/markup"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/redact"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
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

// Learn finds the secrets of a trace, which Redact then hides in every trace. Learn them all before writing any.
func (e *Exporter) Learn(t *trace.Trace) error {
	if !e.Redact {
		return nil
	}
	learn := func(text string) string {
		e.redactor.Learn(text)
		return ""
	}
	return format.Export{Text: learn}.Write(io.Discard, t)
}

// Write writes one trace. Markdown states the verdict of the original. JSONL is judged anew by whoever opens it, and
// caveat says how that verdict will differ, if it will.
func (e *Exporter) Write(out io.Writer, original *analyze.Judge) (caveat string, err error) {
	if e.Format == JSONL {
		return e.writeJSONL(out, original)
	}
	return "", e.writeMarkdown(out, original)
}

func (e *Exporter) cleans() bool { return e.Redact || e.NoPayloads }

// cleaned is a trace as crosswire JSONL, without what is to be left out.
func (e *Exporter) cleaned(t *trace.Trace) (string, error) {
	jsonl := format.Export{NoPayloads: e.NoPayloads}
	if e.Redact {
		jsonl.Text = e.redactor.Apply
	}
	var text strings.Builder
	err := jsonl.Write(&text, t)
	return text.String(), err
}

func (e *Exporter) writeJSONL(out io.Writer, original *analyze.Judge) (caveat string, err error) {
	t := original.Trace()
	if !e.cleans() {
		return difference(original.Findings(), withoutContract(original.Findings())), format.Export{}.Write(out, t)
	}
	text, err := e.cleaned(t)
	if err != nil {
		return "", err
	}
	copied, err := readBack(t, text)
	if err != nil {
		return "", err
	}
	caveat = difference(original.Findings(), analyze.Check(copied))
	header, rest, _ := strings.Cut(text, "\n")
	note := e.leftOut() + " The original has " + counts(original) + "."
	_, err = fmt.Fprintf(out, "%s\n%s", tape.With(header, "note", tape.Quote(note)), rest)
	return caveat, err
}

func (e *Exporter) leftOut() string {
	if e.NoPayloads {
		return "Messages, arguments and results are left out."
	}
	return "Secrets and e-mail addresses are replaced with stand-ins."
}

func counts(judge *analyze.Judge) string {
	return plain.Count(judge.Count(analyze.Error), "error") + " and " + plain.Count(judge.Count(analyze.Warning), "warning")
}

func (e *Exporter) writeMarkdown(out io.Writer, original *analyze.Judge) error {
	shown := original
	if e.cleans() {
		// What is drawn is a cleaned copy: cleaning the drawing would miss a secret that it wraps or cuts in two.
		text, err := e.cleaned(original.Trace())
		if err != nil {
			return err
		}
		copied, err := readBack(original.Trace(), text)
		if err != nil {
			return err
		}
		shown = e.carryFindings(original, copied)
	}
	var wires strings.Builder
	if err := e.Wires(&wires, shown); err != nil {
		return err
	}
	d := describe.WithoutCalls(shown, digest.Filter{})
	var text bytes.Buffer
	fmt.Fprintf(&text, "## Tool calls in %s\n\n", markup.Code(plain.Line(fmt.Sprintf("%s:%d", d.Source, d.Line))))
	summary := report.Summary{Totals: describe.Totals(original, digest.Filter{}), Failures: len(original.Trace().Gaps)}
	fmt.Fprintf(&text, "%s\n\n", report.Judged(summary))
	if e.cleans() {
		fmt.Fprintf(&text, "%s The verdict is that of the original.\n\n", e.leftOut())
	}
	text.Write(report.AppendMarkdownFindings(nil, d))
	fmt.Fprintf(&text, "### Wires\n\n%s\n", markup.Block(wires.String()))
	_, err := out.Write(plain.Inert(text.Bytes()))
	return cmp.Or(err, original.Trace().Err())
}

// readBack is a trace as its export reads, with the lines of the original.
func readBack(t *trace.Trace, export string) (*trace.Trace, error) {
	traces, err := format.ReadString(t.Source, export)
	if err != nil {
		return nil, err
	}
	c := traces[0]
	c.Line, c.Gaps, c.Ended, c.Abridged = t.Line, t.Gaps, t.Ended, t.Abridged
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
	return c, nil
}
