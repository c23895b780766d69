// Package styled measures, cuts and wraps lines of styled text.
//
// Text enters a line only through [Text] and [Line.Add], which make it safe for
// a terminal, so no pane can forget to.
package styled

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Span is a run of text in one style.
type Span struct {
	Text  string
	Style Style
	// Tag lets the caller find the span again after wrapping. Zero is none.
	Tag int
}

// Line is one row of the screen, or a paragraph that has yet to be wrapped.
type Line []Span

// Text is a line of one span.
func Text(text string, style Style) Line { return Line(nil).Add(text, style) }

// Blank is a line of spaces.
func Blank(width int) Line { return Line(nil).pad(width) }

func (l Line) pad(cells int) Line {
	if cells <= 0 {
		return l
	}
	return append(l, Span{Text: strings.Repeat(" ", cells)})
}

// Add appends text as append does: the result may share memory with l.
func (l Line) Add(text string, style Style) Line { return l.AddTagged(text, style, 0) }

// AddTagged is Add for text that carries a tag.
func (l Line) AddTagged(text string, style Style, tag int) Line {
	text = clean(text)
	if text == "" {
		return l
	}
	return append(l, Span{text, style, tag})
}

// Join puts lines side by side.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

func clean(text string) string {
	text = strings.ReplaceAll(plain.Text(text), "\n", " ")
	if isASCII(text) {
		return text
	}
	// Terminals disagree on the width of emoji sequences, but agree on that of their parts.
	previous := ' '
	return strings.Map(func(r rune) rune {
		const joiner, keycap, firstSymbol = 0x200d, 0x20e3, 0x2190
		isSkinTone := 0x1f3fb <= r && r <= 0x1f3ff
		if r == 0xfe0e || r == 0xfe0f || r == keycap || isSkinTone || r == joiner && previous >= firstSymbol {
			return -1
		}
		previous = r
		return r
	}, text)
}

func isASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// prefix is the longest start of text that fits in width cells: its size in bytes, and in cells.
func prefix(text string, width int) (size, cells int) {
	for size < len(text) {
		cluster, wide := text[size:size+1], 1
		if text[size] >= utf8.RuneSelf {
			cluster, wide = ansi.FirstGraphemeCluster(text[size:], ansi.GraphemeWidth)
			// A sign such as Arabic's for a number joins the digit after it, which still takes a cell.
			if at := strings.IndexFunc(cluster, func(r rune) bool { return r < utf8.RuneSelf }); at > 0 {
				cluster, wide = ansi.FirstGraphemeCluster(cluster[:at], ansi.GraphemeWidth)
			}
		}
		if cells+wide > width {
			break
		}
		size, cells = size+len(cluster), cells+wide
	}
	return size, cells
}

// Width counts the cells that the line takes.
func (l Line) Width() int {
	total := 0
	for _, span := range l {
		_, cells := prefix(span.Text, 2*len(span.Text))
		total += cells
	}
	return total
}

// String is the line without its styles.
func (l Line) String() string {
	var out strings.Builder
	for _, span := range l {
		out.WriteString(span.Text)
	}
	return out.String()
}

// head copies as much of the line as fits in width cells.
func (l Line) head(width int) (head Line, cells int, whole bool) {
	head = make(Line, 0, len(l)+1)
	for _, span := range l {
		size, wide := prefix(span.Text, width-cells)
		whole = size == len(span.Text)
		span.Text = span.Text[:size]
		head, cells = append(head, span), cells+wide
		if !whole {
			return head, cells, false
		}
	}
	return head, cells, true
}

func (l Line) cut(width int) (Line, int) {
	if width <= 0 {
		return nil, 0
	}
	head, cells, whole := l.head(width)
	if whole {
		return head, cells
	}
	head, cells, _ = head.head(width - 1)
	return head.Add("…", head[len(head)-1].Style), cells + 1
}

// Cut is a copy of the line no wider than width, with an ellipsis where it was cut.
func (l Line) Cut(width int) Line {
	head, _ := l.cut(width)
	return head
}

// Tail is text no wider than width, with an ellipsis in place of its start if that had to go.
func Tail(text string, style Style, width int) Line {
	text = clean(text)
	_, cells := prefix(text, 2*len(text))
	if cells <= width {
		return Text(text, style)
	}
	size, dropped := prefix(text, cells-width+1)
	if dropped < cells-width+1 {
		size, _ = prefix(text, cells-width+2) // a wide character stood across the cut
	}
	return Text("…"+text[size:], style).Cut(width)
}

// Fit is Cut, padded to exactly width.
func (l Line) Fit(width int) Line {
	head, cells := l.cut(width)
	return head.pad(width - cells)
}

// Spread puts left and right at the ends of a line. Left gives way when they do not fit.
func Spread(left, right Line, width int) Line {
	right, cells := right.cut(width)
	return append(left.Fit(width-cells), right...)
}

// With is a copy of the line with a style laid over it.
func (l Line) With(over Style) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].Style = l[i].Style.With(over)
	}
	return l
}

// TagAt is the tag of the span that covers a column.
func (l Line) TagAt(column int) int {
	for i, span := range l {
		column -= l[i : i+1].Width()
		if column < 0 {
			return span.Tag
		}
	}
	return 0
}
