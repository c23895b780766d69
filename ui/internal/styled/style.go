package styled

import "strconv"

// Colour is an index into the terminal's 256 colours. Zero is the terminal's own.
type Colour uint8

// Attribute is a set of ways to stress text that need no colour.
type Attribute uint8

// The attributes.
const (
	Bold Attribute = 1 << iota
	Faint
	Italic
	Underline
	Reverse
)

var attributeCodes = [...]int{1, 2, 3, 4, 7}

// Style is how text looks. The zero Style is the terminal's default.
type Style struct {
	Fg, Bg Colour
	Attr   Attribute
}

// With lays another style over s.
func (s Style) With(over Style) Style {
	if over.Fg != 0 {
		s.Fg = over.Fg
	}
	if over.Bg != 0 {
		s.Bg = over.Bg
	}
	s.Attr |= over.Attr
	return s
}

// Bold is s in bold.
func (s Style) Bold() Style { return s.With(Style{Attr: Bold}) }

// appendCode appends the sequence that switches to s from any other style.
func (s Style) appendCode(out []byte) []byte {
	out = append(out, "\x1b[0"...)
	for bit, code := range attributeCodes {
		if s.Attr&(1<<bit) != 0 {
			out = append(out, ';', '0'+byte(code))
		}
	}
	const foreground, background = 30, 40
	return append(s.Bg.appendCode(s.Fg.appendCode(out, foreground), background), 'm')
}

// appendCode spells the first sixteen colours in the short form that every terminal knows.
func (c Colour) appendCode(out []byte, base int64) []byte {
	switch {
	case c == 0:
		return out
	case c < 8:
		return strconv.AppendInt(append(out, ';'), base+int64(c), 10)
	case c < 16:
		return strconv.AppendInt(append(out, ';'), base+60+int64(c-8), 10)
	}
	out = strconv.AppendInt(append(out, ';'), base+8, 10)
	return strconv.AppendInt(append(out, ";5;"...), int64(c), 10)
}

// AppendANSI appends the line with its escape sequences, and leaves the terminal in its default style.
func (l Line) AppendANSI(out []byte) []byte {
	var current Style
	for _, span := range l {
		if span.Style != current {
			current = span.Style
			out = current.appendCode(out)
		}
		out = append(out, span.Text...)
	}
	if current != (Style{}) {
		out = Style{}.appendCode(out)
	}
	return out
}

// ANSI is some rows with their escape sequences, each cut to width.
func ANSI(rows []Line, width int) string {
	out := make([]byte, 0, 2*len(rows)*max(0, width))
	for y, row := range rows {
		if y > 0 {
			out = append(out, '\n')
		}
		if row.Width() > width {
			row = row.Cut(width)
		}
		out = row.AppendANSI(out)
	}
	return string(out)
}
