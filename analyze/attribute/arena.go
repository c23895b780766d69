package attribute

import (
	"slices"
	"strings"
	"unsafe"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// arena hands out lists from one block, so that a small trace is judged without allocating.
// A block that fills up is left to the lists in it, and so to the garbage collector.
type arena[T any] struct{ used []T }

// room is an empty list with space for at least n. Pass it to keep once it is filled.
func (a *arena[T]) room(n int) []T {
	if cap(a.used)-len(a.used) < n {
		a.used = make([]T, 0, max(n, min(2*cap(a.used), a.largestBlock())))
	}
	return a.used[len(a.used):]
}

// keep claims the latest room. A list that has outgrown it and moved starts the next block.
func (a *arena[T]) keep(list []T) []T {
	if end := len(a.used) + len(list); end <= cap(a.used) {
		a.used = a.used[:end]
	} else {
		a.used = list
	}
	return slices.Clip(list)
}

// reset reuses the block. None of its lists may be in use.
func (a *arena[T]) reset() {
	if a.used = a.used[:0]; cap(a.used) > a.largestBlock() {
		a.used = nil
	}
}

func (a *arena[T]) largestBlock() int { return maxCachedBytes / int(unsafe.Sizeof(a.used[0])) }

// textArena holds decoded texts. Its strings change after a reset, so clone any that is reported.
type textArena struct{ arena[byte] }

// head is Trace.Head without its allocation.
func (a *textArena) head(t *trace.Trace, span trace.Span, limit int) string {
	text := t.Head(span.Escaped(), limit)
	if span.Escaped() == span || strings.IndexByte(text, '\\') < 0 {
		return text
	}
	decoded := a.keep(tape.AppendUnescaped(a.room(len(text)), text))
	return unsafe.String(unsafe.SliceData(decoded), len(decoded))
}
