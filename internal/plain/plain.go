// Package plain makes text from a log safe and short enough to print.
package plain

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Text spells out whatever a terminal would obey or that would reorder text:
// controls, direction marks and invalid UTF-8. Line feeds stay, and tabs become spaces.
func Text(text string) string {
	clean := 0
	for clean < len(text) && (text[clean]-' ' < 0x7f-' ' || text[clean] == '\n') {
		clean++
	}
	if clean == len(text) {
		return text
	}
	var out strings.Builder
	out.WriteString(text[:clean])
	for text = text[clean:]; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n':
			out.WriteByte('\n')
		case r == '\t':
			out.WriteString("    ")
		case r == '\r' && strings.HasPrefix(text, "\r\n"):
		case r < ' ' || r == 0x7f || r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u2028' || r == '\u2029':
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// Line is Text on one line, with each run of white space as one space.
func Line(text string) string {
	if isOneLine(text) {
		return text
	}
	return Text(strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return r == ' ' || r == '\n' || r == '\t' || r == '\r'
	}), " "))
}

// isOneLine reports that text is printable ASCII with single spaces between its words.
func isOneLine(text string) bool {
	previous := byte(' ')
	for i := range len(text) {
		if text[i]-' ' >= 0x7f-' ' || text[i] == ' ' && previous == ' ' {
			return false
		}
		previous = text[i]
	}
	return previous != ' '
}

// Excerpt is Line cut to about limit characters, with an ellipsis where it was cut.
func Excerpt(text string, limit int) string {
	if len(text) > limit && isOneLine(text[:limit+1]) {
		return text[:limit] + "…"
	}
	// Indented JSON is mostly white space, so look well past the limit.
	cut := len(text) > 16*limit
	if cut {
		text = strings.ToValidUTF8(text[:16*limit], "")
	}
	text = Line(text)
	for at := range text {
		if limit--; limit < 0 {
			return text[:at] + "…"
		}
	}
	if cut {
		return text + "…"
	}
	return text
}

// Count is a number with its noun: "1 call", "2 calls".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins words as prose does: "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// Duration is a latency in at most seven characters.
func Duration(d time.Duration) string {
	switch {
	case d > 0 && d < time.Millisecond:
		return "<1 ms"
	case d < time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	case d < time.Minute:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case d < time.Hour:
		return fmt.Sprintf("%dm %02ds", int(d.Minutes()), int(d.Seconds())%60)
	case d < 100*time.Hour:
		return fmt.Sprintf("%dh %02dm", int(d.Hours()), int(d.Minutes())%60)
	}
	return fmt.Sprintf("%d d", int(d.Hours()/24))
}
