package redact

import (
	"math/bits"
	"sort"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// view is a text with its backslash escapes, percent-encoded symbols and &quot; decoded, at any depth, and without colours.
type view struct {
	text, source string
	escapes      []escape
	isJSON       bool
}

// escape says that text[start:end] stands for source[from:to].
type escape struct{ start, end, from, to int }

func decode(source string) view {
	v := view{text: source, source: source, isJSON: tape.Parse(source).Exists()}
	var text strings.Builder
	copied := 0
	for at := 0; ; {
		next := strings.IndexAny(source[at:], "\\%&\x1b")
		if next < 0 {
			break
		}
		at += next
		decoded, size := decodeFirst(source[at:])
		if size == 0 {
			at++
			continue
		}
		text.WriteString(source[copied:at])
		v.escapes = append(v.escapes, escape{text.Len(), text.Len() + len(decoded), at, at + size})
		text.WriteString(decoded)
		at += size
		copied = at
	}
	if copied > 0 {
		text.WriteString(source[copied:])
		v.text = text.String()
	}
	return v
}

var colour = lazy.Regexp(`^\[[0-9;]*[mK]`)

// decodeFirst decodes the escape that a text starts with. Its size is zero if there is none.
func decodeFirst(text string) (decoded string, size int) {
	if text[0] == '%' {
		c, isHex := hexAt(text, 1, 2)
		if !isHex || c > '~' || c < ' ' || isAlphanumeric(byte(c)) {
			return "", 0
		}
		return string(c), len("%40")
	}
	decoded, size = text[:1], 1
	if text[0] == '\\' {
		decoded, size = decodeBackslashes(text)
	}
	if decoded == "&" && strings.HasPrefix(text[size:], "quot;") {
		return `"`, size + len("quot;")
	}
	if decoded == "\x1b" {
		if code := colour.FindString(text[size:]); code != "" {
			return "", size + len(code)
		}
	}
	return decoded, size
}

func decodeBackslashes(text string) (decoded string, size int) {
	run := len(text) - len(strings.TrimLeft(text, `\`))
	switch c := byteAt(text, run); {
	case c == '"' || c == '\'':
		// Each depth escapes a quote with 1, 3, 7… backslashes. Any more are the string's own.
		escaping := 1<<bits.TrailingZeros(^uint(run)) - 1
		if run > escaping {
			return `\`, run - escaping
		}
		return string(c), run + 1
	case c == 'n':
		return "\n", run + 1
	case c == 'r':
		return "\r", run + 1
	case c == 't':
		return "\t", run + 1
	case c == '/':
		return "/", run + 1
	case (c == 'b' || c == 'f') && run%2 == 1:
		return "\f", run + 1
	case c == 'u':
		r, isHex := hexAt(text, run+1, 4)
		if !isHex {
			break
		}
		size = run + len("u0000")
		if low, isHex := hexAt(text, size+run+1, 4); isHex && utf16.IsSurrogate(r) && strings.HasPrefix(text[size:], text[:run+1]) {
			return string(utf16.DecodeRune(r, low)), 2 * size
		}
		return string(r), size
	}
	return `\`, run
}

func hexAt(text string, at, digits int) (rune, bool) {
	if at+digits > len(text) {
		return 0, false
	}
	n, err := strconv.ParseUint(text[at:at+digits], 16, 16)
	return rune(n), err == nil
}

// sourceStart is where in the source a span starts that starts at i.
func (v *view) sourceStart(i int) int {
	return v.past(sort.Search(len(v.escapes), func(n int) bool { return v.escapes[n].end > i }), i)
}

// sourceEnd is where in the source a span ends that ends at i.
func (v *view) sourceEnd(i int) int {
	return v.past(sort.Search(len(v.escapes), func(n int) bool { return v.escapes[n].start >= i }), i)
}

// past is the place in the source of i, which follows so many escapes.
func (v *view) past(escapes, i int) int {
	if escapes == 0 {
		return i
	}
	last := v.escapes[escapes-1]
	return last.to + i - last.end
}

// width is how many bytes of the source spell the byte at i. The deeper a quote is nested, the wider it is.
func (v *view) width(i int) int { return v.sourceEnd(i+1) - v.sourceStart(i) }

// isEncoded reports a symbol that was percent-encoded, and so is part of a value and not its end.
func (v *view) isEncoded(i int) bool { return v.source[v.sourceStart(i)] == '%' }

func (v *view) at(i int) byte { return byteAt(v.text, i) }

// withinValues cuts sorted spans down to the insides of JSON strings, and to whole numbers.
func (v *view) withinValues(spans []span) (kept []span) {
	at, inString := 0, false
	for _, s := range spans {
		for ; at <= s.end; at++ {
			isDelimiter := v.at(at) == '"' && v.width(at) == 1
			if at < s.end && !isDelimiter {
				continue
			}
			if s.start < at && (inString || v.isWholeNumber(s.start, at)) {
				kept = append(kept, span{start: s.start, end: at})
			}
			if at == s.end {
				break
			}
			s.start, inString = max(s.start, at+1), !inString
		}
	}
	return kept
}

func (v *view) isWholeNumber(start, end int) bool {
	const partOfNumber = "0123456789.eE+"
	return number.MatchString(v.text[start:end]) && !isOneOf(v.at(start-1), partOfNumber) && !isOneOf(v.at(end), partOfNumber+"-")
}

// nearby is how far the context of a name is read. Without a limit, one long line would take quadratic time.
const nearby = 256

func (v *view) before(i int) string { return v.text[max(0, i-nearby):i] }
func (v *view) after(i int) string  { return v.text[i:min(len(v.text), i+nearby)] }
