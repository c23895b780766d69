package tape

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// unescaped maps the letter after a backslash to its byte; zero is no such escape.
var unescaped = [256]byte{'"': '"', '\\': '\\', '/': '/', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t'}

const ones, highs = 0x0101010101010101, 0x8080808080808080

// eightAt reads eight bytes, which its callers show to lie in the text. Checking again would double the cost of their loops.
func eightAt(text string, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), at))[:])
}

// shortRest is as much of the end of a text as skipPlain may leave.
const shortRest = 16

// nextSpecial finds the next quote, backslash or control character. Most of a
// log is inside strings, so it tests eight bytes at a time.
func nextSpecial(text string, at int) int {
	for ; at+8 <= len(text); at += 8 {
		word := eightAt(text, at)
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
	// No escape is shorter than what it stands for.
	out = slices.Grow(out, len(text))
	for {
		read, written := unescapePlain(out[len(out):cap(out)], text)
		out, text = out[:len(out)+written], text[read:]
		for ; text != "" && text[0] != '\\'; text = text[1:] {
			out = append(out, text[0])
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

// unescapePlain copies eight bytes at a time, and stops near the end or at a \u. Escapes are often too close for a search to pay.
func unescapePlain(out []byte, text string) (read, written int) {
	for read < len(text)-8 {
		word := eightAt(text, read)
		binary.LittleEndian.PutUint64(out[written:written+8], word)
		backslashes := (word ^ ones*'\\' - ones) &^ word & highs
		if backslashes == 0 {
			read, written = read+8, written+8
			continue
		}
		before := bits.TrailingZeros64(backslashes) / 8
		read, written = read+before, written+before
		c := unescaped[text[read+1]]
		if c == 0 {
			break
		}
		out[written] = c
		read, written = read+2, written+1
	}
	return read, written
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
