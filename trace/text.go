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
