package trace

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"

	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Store gives back the bytes of a log.
type Store interface {
	Read(offset int64, length int) (string, error)
}

// Place is where something stands in its log.
type Place struct {
	Line int32
	// Message is the index that a provider's error would give, as in "messages.78", or NoMessage.
	Message int32
	// Record is the JSON of the message or event that holds it.
	Record Span
}

// LogName is the name of the log that holds the trace. That is Source, unless the log is rotated and the trace starts in an older file.
func (t *Trace) LogName() string {
	if log, named := t.texts.store.(interface{ Name() string }); named {
		return log.Name()
	}
	return t.Source
}

// SourceOf is the file of a place. That is Source, unless the trace runs through a log's rotated files.
func (t *Trace) SourceOf(place Place) string {
	files, named := t.texts.store.(interface{ NameAt(offset int64) string })
	if !t.Rearranged || !named || place.Record == (Span{}) {
		return t.Source
	}
	return files.NameAt(place.Record.offset())
}

// NoMessage is the Message of a Place outside any message list.
const NoMessage = -1

// Span refers to a text of one trace. The zero Span is the empty text.
type Span struct {
	// A trace may hold millions of spans, so the kind shares a word with the offset's high bits.
	low, high, length uint32
}

type spanKind uint8

const (
	logged spanKind = iota // bytes of the log, as they are
	quoted                 // the inside of a JSON string in the log
	held                   // an entry of texts.held
	joined                 // an entry of texts.joined
)

func newSpan(kind spanKind, offset int64, length int) Span {
	return Span{uint32(offset), uint32(offset>>32)<<8 | uint32(kind), uint32(length)}
}

// RawSpan refers to bytes of the log.
func RawSpan(offset int64, length int) Span { return newSpan(logged, offset, length) }

// StringSpan refers to the content of the JSON string whose quotes the given bytes include.
func StringSpan(offset int64, length int) Span { return newSpan(quoted, offset+1, length-2) }

func (s Span) kind() spanKind { return spanKind(s.high) }
func (s Span) offset() int64  { return int64(s.high>>8)<<32 | int64(s.low) }

// Escaped refers to the text as the log spells it, with the escapes of a JSON string left in. That is quicker to read.
func (s Span) Escaped() Span {
	if s.kind() == quoted {
		return newSpan(logged, s.offset(), s.Size())
	}
	return s
}

// Bounds is where a Place's Record stands in the log, once that is decompressed and in UTF-8.
func (s Span) Bounds() (offset int64, length int) { return s.offset(), s.Size() }

// IsEmpty reports whether the text is empty.
func (s Span) IsEmpty() bool { return s.length == 0 }

// Size is the text's length in bytes before escapes are decoded.
func (s Span) Size() int { return int(s.length) }

type texts struct {
	store  Store
	held   []string
	joined [][2]Span
	size   int // of held
	// err is atomic, as the screen may read a trace that has ended while an export does.
	err atomic.Value
}

var errNoStore = errors.New("the trace has no log to read its texts from")

// Text reads a span. If the log can no longer be read, the text is empty and Err says why.
func (t *Trace) Text(s Span) string { return t.Head(s, math.MaxInt) }

// Head reads no more than the first limit bytes of a span.
func (t *Trace) Head(s Span, limit int) string {
	length := min(s.Size(), limit)
	switch {
	case length <= 0:
		return ""
	case s.kind() == held:
		return t.texts.held[s.offset()][:length]
	case s.kind() == joined:
		return t.joinedHead(s, limit)
	case t.texts.store == nil:
		t.texts.err.Store(fmt.Errorf("%s: %w", t.Source, errNoStore))
		return ""
	}
	text, err := t.texts.store.Read(s.offset(), length)
	if err != nil {
		t.texts.err.Store(fmt.Errorf("%s: %w", t.Source, err))
		return ""
	}
	if s.kind() == quoted {
		return tape.Unescape(text)
	}
	return text
}

func (t *Trace) joinedHead(s Span, limit int) string {
	var later []Span
	for s.kind() == joined {
		pair := t.texts.joined[s.offset()]
		s, later = pair[0], append(later, pair[1])
	}
	var out strings.Builder
	out.WriteString(t.Head(s, limit))
	for i := len(later) - 1; i >= 0 && out.Len() < limit; i-- {
		out.WriteByte('\n')
		out.WriteString(t.Head(later[i], limit-out.Len()))
	}
	return out.String()
}

// Err is the last failure to read a text back from the log.
func (t *Trace) Err() error {
	err, _ := t.texts.err.Load().(error)
	return err
}

// Hold keeps a text that no run of the log's bytes spells, such as one joined from a stream's pieces.
func (b *Builder) Hold(text string) Span {
	if text == "" {
		return Span{}
	}
	texts := &b.trace.texts
	texts.held, texts.size = append(texts.held, strings.Clone(text)), texts.size+len(text)
	return newSpan(held, int64(len(texts.held)-1), len(text))
}

// Join refers to two texts with a line break between them.
func (b *Builder) Join(first, second Span) Span {
	if first.IsEmpty() {
		return second
	}
	if second.IsEmpty() {
		return first
	}
	texts := &b.trace.texts
	texts.joined = append(texts.joined, [2]Span{first, second})
	return newSpan(joined, int64(len(texts.joined)-1), min(first.Size()+1+second.Size(), math.MaxInt32))
}

// Labels names each call by the argument values that tell it from the others of its tool. A label is one line, and safe to print.
func (t *Trace) Labels(calls []*Call) []string {
	const longest = 1 << 20 // Longer arguments are labelled by their start.
	texts := make([]label.Call, len(calls))
	for i, call := range calls {
		texts[i] = label.Call{Tool: call.Tool, Arguments: t.Head(call.Arguments, longest)}
		if call.Turn != nil {
			texts[i].Batch = call.Turn.Index
		}
	}
	return label.Arguments(texts)
}
