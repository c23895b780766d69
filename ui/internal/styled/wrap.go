package styled

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// Wrap yields the line in rows no wider than width, broken at spaces where it
// can be. Rows after the first are indented by hang.
func (l Line) Wrap(width, hang int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		hang = min(hang, width/2)
		text, rest, indent := l.String(), spanReader{spans: l}, 0
		for {
			size := breakAt(text, width-indent)
			if !yield(rest.take(Blank(indent), size)) {
				return
			}
			next := strings.TrimLeft(text[size:], " ")
			if next == "" {
				return
			}
			rest.take(nil, len(text)-size-len(next))
			text, indent = next, hang
		}
	}
}

// breakAt is the size in bytes of the first row of text. It is zero only for empty text.
func breakAt(text string, width int) int {
	size, _ := prefix(text, width)
	switch {
	case size == len(text):
		return size
	case size == 0:
		_, size = utf8.DecodeRuneInString(text)
		return size
	}
	// A break in the first half would waste the row, as before a long URL or a script without spaces.
	if space := strings.LastIndexByte(text[:size+1], ' '); space > size/2 {
		return space
	}
	return size
}

type spanReader struct {
	spans Line
	used  int // bytes of the first span
}

func (r *spanReader) take(row Line, size int) Line {
	for size > 0 {
		span := r.spans[0]
		span.Text = span.Text[r.used:min(len(span.Text), r.used+size)]
		row, size = append(row, span), size-len(span.Text)
		r.used += len(span.Text)
		if r.used == len(r.spans[0].Text) {
			r.spans, r.used = r.spans[1:], 0
		}
	}
	return row
}
