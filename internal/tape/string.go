package tape

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// unescaped maps the letter after a backslash to its byte; zero is no such escape.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

// shortRest is as much of the end of a text as skipPlain may leave.
const shortRest = 16

// nextSpecial finds the next quote, backslash or control character. Most of a
// log is inside strings, so it tests eight bytes at a time.
func nextSpecial(text string, at int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; at+8 <= len(text); at += 8 {
		s := text[at : at+8]
		word := uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
			uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
		// Flipping bit 1 puts the quote next to the control characters, so one subtraction finds both.
		if hits := ((word ^ ones*2 - ones*0x21) | (word ^ ones*'\\' - ones)) &^ word & highs; hits != 0 {
			return at + bits.TrailingZeros64(hits)/8
		}
	}
	for at < len(text) && text[at] >= ' ' && text[at] != '"' && text[at] != '\\' {
		at++
	}
	return at
}

// stringEnd reads on from any place in a string but the middle of an escape.
func (d *Doc) stringEnd(at int, escaped bool) (end int, _ bool, err *SyntaxError) {
	for text := d.text; ; {
		switch {
		case at >= len(text) || text[at] == '\n':
			return 0, false, expected("a closing quote", text, at)
		case text[at] == '"':
			return at + 1, escaped, nil
		case text[at] < ' ':
			d.Lenient = true
			at++
		case text[at] != '\\' && len(text)-at <= shortRest:
			at = nextSpecial(text, at)
		case text[at] != '\\':
			var passedEscape bool
			at, passedEscape = skipPlain(text, at)
			escaped = escaped || passedEscape
		case at+1 < len(text) && unescaped[text[at+1]] != 0:
			escaped = true
			at += 2
		case at+1 < len(text) && text[at+1] == 'u':
			for digit := at + 2; digit < at+6; digit++ {
				if digit >= len(text) || text[digit]-'0' > 9 && text[digit]|0x20-'a' > 5 {
					return 0, false, expected("a hexadecimal digit", text, digit)
				}
			}
			escaped = true
			at += 6
		default:
			return 0, false, expected("an escape such as \\n", text, at+1)
		}
	}
}

// Unescape decodes the inside of a JSON string. An escape that is cut off is dropped.
func Unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	out := AppendUnescaped(make([]byte, 0, len(text)), text)
	return unsafe.String(unsafe.SliceData(out), len(out))
}

// AppendUnescaped is Unescape into a buffer.
func AppendUnescaped(out []byte, text string) []byte {
	for {
		// Escapes are often a few bytes apart, too close for a call to pay.
		const near = 12
		at := 0
		for ; at < min(len(text), near) && text[at] != '\\'; at++ {
			out = append(out, text[at])
		}
		if text = text[at:]; at == near {
			if at = strings.IndexByte(text, '\\'); at < 0 {
				return append(out, text...)
			}
			out, text = append(out, text[:at]...), text[at:]
		}
		switch {
		case len(text) >= 2 && text[1] != 'u':
			out, text = append(out, unescaped[text[1]]), text[2:]
		case len(text) < 6:
			return out
		default:
			r := codeUnit(text)
			if text = text[6:]; utf16.IsSurrogate(r) && len(text) >= 6 && text[:2] == `\u` {
				if pair := utf16.DecodeRune(r, codeUnit(text)); pair != utf8.RuneError {
					r, text = pair, text[6:]
				}
			}
			out = utf8.AppendRune(out, r)
		}
	}
}

func codeUnit(escape string) rune {
	unit, err := strconv.ParseUint(escape[2:6], 16, 16)
	if err != nil {
		return utf8.RuneError
	}
	return rune(unit)
}

// AppendQuoted appends text as a JSON string that is also safe to print: C1
// controls and direction overrides are escaped, and invalid UTF-8 is replaced.
func AppendQuoted(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r >= ' ' && r < 0x7f:
			out = append(out, byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case r < 0xa0 || r == 0x61c || r == 0x200e || r == 0x200f || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069:
			out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
		default:
			out = utf8.AppendRune(out, r)
		}
	}
	return append(out, '"')
}
