// Package report writes findings for people and for other programs. It serves
// the command line, and is not part of the supported Go API.
package report

import (
	"bufio"
	"io"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
)

var formats = []*Format{text, jsonl, jsonDocument, sarif, junit, markdown, github, shard}

// Format is a way to write a report. Every format is written as it comes, so memory does not grow with the input.
type Format struct {
	Name string
	// IsLive reports that findings can be printed before their trace ends.
	IsLive bool

	listsCalls       bool
	carriesOmissions bool
	isCommands       bool // its lines are workflow commands, which escape their own data
	head             func(out []byte) []byte
	trace            func(out []byte, t *digest.Trace, s Style) []byte
	separator        string // between traces that wrote anything
	foot             func(out []byte, end Summary, s Style) []byte
}

// Formats lists the formats of check. The first is the default.
func Formats() []*Format { return formats }

func (f *Format) String() string { return f.Name }

// Rules lists every rule that a report may name.
func Rules() []*analyze.Rule { return append(analyze.Rules(), contract.Rules()...) }

// Summary is what a report ends with.
type Summary struct {
	digest.Totals
	// Problems are the first of the problems that hid something from the judge, and Failures counts them all.
	Problems []source.Problem
	Failures int
	// answersUnread reports that no chosen rule looks at answers.
	answersUnread bool
}

// Cleaner keeps secrets out of a report.
type Cleaner interface {
	// Learn finds a trace's secrets, which may stand bare in another.
	Learn(*trace.Trace)
	// Clean rewrites a digest of judge, whose findings are those listed.
	Clean(d *digest.Trace, judge *analyze.Judge, listed []*analyze.Finding)
}

// Writer writes one report. Only Render may be called from several goroutines at once.
type Writer struct {
	// Cleaner may be nil.
	Cleaner Cleaner
	// IsAwaited says that someone reads the report as it comes, so no line may be held back.
	IsAwaited bool

	carrier  carrier
	out      *bufio.Writer
	format   *Format
	style    Style
	started  bool
	counting sync.Mutex
	summary  Summary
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
func (w *Writer) write(text []byte) { _, _ = w.out.Write(w.inert(text)) }

func (w *Writer) inert(lines []byte) []byte {
	if w.format.isCommands {
		return lines
	}
	return plain.Inert(lines)
}

// Render counts a trace, and gives its part of the report for Write.
func (w *Writer) Render(judge *analyze.Judge, keep digest.Filter) []byte {
	digestOf := describe.Verdict
	if w.format.listsCalls {
		digestOf = describe.WithCalls
	}
	d := digestOf(judge, keep)
	if w.Cleaner != nil {
		w.Cleaner.Clean(d, judge, describe.Wanted(judge, keep))
	}
	w.count(d.Totals())
	return w.format.trace(nil, d, w.style)
}

func (w *Writer) count(totals digest.Totals) {
	w.counting.Lock()
	defer w.counting.Unlock()
	w.summary.Add(totals)
}

// Write adds one trace's part to the report.
func (w *Writer) Write(rendered []byte) (int, error) {
	if w.started {
		w.write([]byte(w.format.separator))
	}
	w.started = true
	part := rendered
	if w.format.carriesOmissions {
		part = w.carrier.swap(rendered)
	}
	_, err := w.out.Write(w.inert(part))
	return len(rendered), err
}

// Problem counts something that was wrong with the input.
func (w *Writer) Problem(p source.Problem) {
	const kept = 1000
	w.count(digest.Totals{Repeats: p.Repeats})
	if w.format.carriesOmissions {
		w.carrier.note(p)
	}
	if p.Minor {
		return
	}
	if w.summary.Failures++; len(w.summary.Problems) < kept {
		w.summary.Problems = append(w.summary.Problems, p)
	}
}

// NoteUnreadAnswers keeps the summary from saying that answers had nothing to trace.
func (w *Writer) NoteUnreadAnswers() { w.summary.answersUnread = true }

// Flush writes what is buffered.
func (w *Writer) Flush() error {
	if w.IsAwaited {
		w.write(w.carrier.swap(nil))
	}
	return w.out.Flush()
}

// Close ends the report.
func (w *Writer) Close() (Summary, error) {
	w.closeCarrier()
	if w.format.foot != nil {
		w.write(w.format.foot(nil, w.summary, w.style))
	}
	return w.summary, w.Flush()
}
