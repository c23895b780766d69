// Package export writes a trace to hand over: as Markdown for a ticket, as a page, or as crosswire JSONL.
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
	HTML
)

func (f Format) String() string { return [...]string{"markdown", "jsonl", "html"}[f] }

// Extension is the usual end of a file's name.
func (f Format) Extension() string { return [...]string{".md", ".jsonl", ".html"}[f] }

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

// Head is what comes before the first trace of a file.
func (e *Exporter) Head() []byte {
	if e.Format == HTML {
		return report.AppendHTMLHead(nil)
	}
	return nil
}

// Write writes one trace. Markdown and HTML state the verdict of the original. JSONL is judged anew by whoever opens it, and
// caveat says how that verdict will differ, if it will.
func (e *Exporter) Write(out io.Writer, original *analyze.Judge) (caveat string, err error) {
	if e.Format == JSONL {
		return e.writeJSONL(out, original)
	}
	shown, err := e.shown(original)
	if err != nil {
		return "", err
	}
	summary := report.Summary{Totals: describe.Totals(original, digest.Filter{}), Failures: len(original.Trace().Gaps)}
	remarks := []string{report.Judged(summary)}
	if e.cleans() {
		remarks = append(remarks, e.leftOut()+" The verdict is that of the original.")
	}
	draw := e.markdown
	if e.Format == HTML {
		draw = html
	}
	text, err := draw(shown, remarks)
	if err == nil {
		_, err = out.Write(plain.Inert(text))
	}
	return "", cmp.Or(err, original.Trace().Err())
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

// shown is what to draw. That is a cleaned copy: cleaning the drawing would miss a secret that it wraps or cuts in two.
func (e *Exporter) shown(original *analyze.Judge) (*analyze.Judge, error) {
	if !e.cleans() {
		return original, nil
	}
	text, err := e.cleaned(original.Trace())
	if err != nil {
		return nil, err
	}
	copied, err := readBack(original.Trace(), text)
	if err != nil {
		return nil, err
	}
	return e.carryFindings(original, copied), nil
}

func (e *Exporter) markdown(shown *analyze.Judge, remarks []string) ([]byte, error) {
	var wires strings.Builder
	if err := e.Wires(&wires, shown); err != nil {
		return nil, err
	}
	d := describe.WithoutCalls(shown, digest.Filter{})
	text := fmt.Appendf(nil, "## Tool calls in %s\n\n%s\n\n", markup.Code(plain.Line(fmt.Sprintf("%s:%d", d.Source, d.Line))), strings.Join(remarks, "\n\n"))
	return fmt.Appendf(report.AppendMarkdownFindings(text, d), "### Wires\n\n%s\n", markup.Block(wires.String())), nil
}

func html(shown *analyze.Judge, remarks []string) ([]byte, error) {
	const compared = 16 // as many calls as are told apart at once
	d := describe.WithCalls(shown, digest.Filter{})
	for calls := range slices.Chunk(d.Calls[:min(len(d.Calls), report.MostHTMLCalls)], compared) {
		describe.Brief(shown.Trace(), calls)
	}
	return report.AppendHTMLTrace(nil, d, remarks), nil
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
