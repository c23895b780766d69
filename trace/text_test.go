package trace_test

import (
	"errors"
	"io"
	"testing"

	"github.com/crosswire-tui/crosswire/trace"
)

// memory is a log whose text stands at an offset.
type memory struct {
	offset int64
	text   string
}

func (m memory) Read(offset int64, length int) (string, error) {
	start := offset - m.offset
	if start < 0 || start+int64(length) > int64(len(m.text)) {
		return "", io.ErrUnexpectedEOF
	}
	return m.text[start:][:length], nil
}

func TestSpansGiveBackTheirText(t *testing.T) {
	const at = 5 << 32 // A span keeps the high bits of an offset apart from the low.
	b := trace.NewBuilder(memory{at, `[12,"a\nb"]`})
	number, text := trace.RawSpan(at+1, 2), trace.StringSpan(at+4, 6)
	for _, c := range []struct {
		span       trace.Span
		text, head string
	}{
		{trace.Span{}, "", ""},
		{number, "12", "12"},
		{text, "a\nb", "a\nb"},
		{text.Escaped(), `a\nb`, `a\nb`},
		{b.Hold("kept apart"), "kept apart", "kept"},
		{b.Join(trace.Span{}, number), "12", "12"},
		{b.Join(b.Join(number, text), b.Hold("end")), "12\na\nb\nend", "12\na"},
	} {
		if got, head := b.Trace().Text(c.span), b.Trace().Head(c.span, 4); got != c.text || head != c.head {
			t.Errorf("got %q and the head %q, want %q and %q", got, head, c.text, c.head)
		}
	}
	if offset, length := number.Bounds(); offset != at+1 || length != 2 {
		t.Errorf("got the bounds %d+%d", offset, length)
	}
}

func TestATextThatCannotBeReadIsEmptyAndErrSaysWhy(t *testing.T) {
	cut := trace.NewBuilder(memory{}).Trace()
	if text := cut.Text(trace.RawSpan(0, 1)); text != "" || !errors.Is(cut.Err(), io.ErrUnexpectedEOF) {
		t.Errorf("got %q and the error %v", text, cut.Err())
	}
	byHand := new(trace.Trace)
	if text := byHand.Text(trace.RawSpan(0, 1)); text != "" || byHand.Err() == nil {
		t.Errorf("without a log: got %q and no error", text)
	}
}
