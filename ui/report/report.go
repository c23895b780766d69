// Package report writes findings for people and for other programs. It serves
// the command line, and is not part of the supported Go API.
package report

import (
	"bufio"
	"io"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// formats lists the formats of check. The first is the default.
var formats = []*Format{text, jsonl}

// Format is a way to write a report. Every format is written as it comes, so memory does not grow with the input.
type Format struct {
	Name string
	// ListsCalls reports that the format needs a trace's calls.
	ListsCalls bool

	head      func(out []byte) []byte
	trace     func(out []byte, t *digest.Trace, s Style) []byte
	separator string // between traces that wrote anything
	foot      func(out []byte, end Summary, s Style) []byte
}

// Formats lists the formats. The first is the default.
func Formats() []*Format { return formats }

func (f *Format) String() string { return f.Name }

// Summary is what a report ends with.
type Summary struct {
	digest.Totals
	// Problems are the first of the problems that hid something from the judge, and Failures counts them all.
	Problems []source.Problem
	Failures int
}

// Writer writes one report.
type Writer struct {
	out     *bufio.Writer
	format  *Format
	style   Style
	summary Summary
	started bool
}

// NewWriter begins a report.
func NewWriter(out io.Writer, format *Format, style Style) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 64<<10), format: format, style: style}
	if format.head != nil {
		w.write(format.head(nil))
	}
	return w
}

// write leaves errors to Flush, which the buffer keeps them for.
func (w *Writer) write(text []byte) { _, _ = w.out.Write(text) }

// Render prepares a trace, on any goroutine. Calling what it returns adds the trace to the report.
func (w *Writer) Render(t *digest.Trace) (add func()) {
	rendered, totals := w.format.trace(nil, t, w.style), t.Totals()
	return func() {
		w.summary.Add(totals)
		if len(rendered) == 0 {
			return
		}
		if w.started {
			w.write([]byte(w.format.separator))
		}
		w.started = true
		w.write(rendered)
	}
}

// Problem counts something that was wrong with the input.
func (w *Writer) Problem(p source.Problem) {
	const kept = 1000
	if p.Minor {
		return
	}
	if w.summary.Failures++; len(w.summary.Problems) < kept {
		w.summary.Problems = append(w.summary.Problems, p)
	}
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// Close ends the report.
func (w *Writer) Close() (Summary, error) {
	if w.format.foot != nil {
		w.write(w.format.foot(nil, w.summary, w.style))
	}
	return w.summary, w.Flush()
}

// Interject adds text of the caller's own to a report for people.
func (w *Writer) Interject(text []byte) { w.write(text) }
