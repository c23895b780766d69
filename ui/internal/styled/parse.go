package styled

import (
	"slices"
	"strconv"
	"strings"
)

// Parse takes in what lipgloss or a bubble has drawn. It keeps colours and attributes, and makes all else safe as Text does.
func Parse(drawn string) []Line {
	var lines []Line
	var style Style
	for row := range strings.SplitSeq(drawn, "\n") {
		text, rest, found := strings.Cut(row, "\x1b[")
		line := Text(text, style)
		for found {
			text, rest, found = strings.Cut(rest, "\x1b[")
			after := strings.TrimLeft(text, "0123456789;")
			if strings.HasPrefix(after, "m") {
				style = style.after(strings.Split(text[:len(text)-len(after)], ";"))
				line = line.Add(after[1:], style)
			} else {
				line = line.Add("\x1b["+text, style)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// after is the style that follows the codes of one escape sequence.
func (s Style) after(codes []string) Style {
	for i := 0; i < len(codes); i++ {
		code, _ := strconv.Atoi(codes[i]) // An empty code is zero.
		colour := &s.Fg
		if code/10 == 4 || code/10 == 10 {
			colour, code = &s.Bg, code-10
		}
		switch {
		case code == 0:
			s = Style{}
		case code == 38 && i+2 < len(codes):
			i += 2
			index, _ := strconv.Atoi(codes[i])
			*colour = Colour(index)
		case 30 <= code && code <= 37:
			*colour = Colour(code - 30)
		case 90 <= code && code <= 97:
			*colour = Colour(code - 90 + 8)
		case slices.Contains(attributeCodes[:], code):
			s.Attr |= 1 << slices.Index(attributeCodes[:], code)
		}
	}
	return s
}
