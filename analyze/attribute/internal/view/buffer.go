package view

import (
	"strings"
	"unsafe"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// buffer holds decoded texts in memory that is used again. Its strings change after a reset, so clone any that is reported.
type buffer []byte

// head is Trace.Head without its allocation, which takes an eighth of the time on logs of small results.
func (b *buffer) head(t *trace.Trace, span trace.Span, limit int) string {
	text := t.Head(span.Escaped(), limit)
	if span.Escaped() == span || strings.IndexByte(text, '\\') < 0 {
		return text
	}
	before := len(*b)
	*b = tape.AppendUnescaped(*b, text)
	return unsafe.String(unsafe.SliceData((*b)[before:]), len(*b)-before)
}
