package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// mayClose reports a quote that is followed as the end of a string would be.
func (v *view) mayClose(quote int) bool { return isOneOf(v.at(quote+1), " \t\r\n,:;)]}>+.") }

// closesString reports a quote that ends the string in which it stands, and opens none.
func (v *view) closesString(quote int) bool {
	if !v.mayClose(quote) {
		return false
	}
	width := v.width(quote)
	for previous := quote; ; {
		previous = strings.LastIndexByte(v.text[:previous], v.text[quote])
		if previous < 0 {
			return false
		}
		if v.width(previous) <= width {
			return v.width(previous) == width && isOneOf(v.at(previous-1), " \t\n([{,:=")
		}
	}
}

// quotedEnd is where the string ends that starts after a quote. One that is never closed ends with its line.
func (v *view) quotedEnd(start, limit int) int {
	quote, limit := start-1, min(limit, len(v.text))
	mark, width := v.text[quote], v.width(quote)
	for i := start; i < limit; i++ {
		switch c := v.text[i]; {
		case c == '\'' && mark == c && v.at(i+1) == c && i > start: // SQL and YAML double it.
			i++
		case c == mark && v.width(i) <= width && !isAlphanumeric(v.at(i+1)),
			c == '"' && v.isJSON && v.width(i) == 1,
			c == '\n' && (mark != '"' || v.width(i) <= width),
			strings.HasPrefix(v.text[i:], "…"):
			return i
		}
	}
	return limit
}

// wordEnd is where a value without quotes ends, if it holds no space.
func (v *view) wordEnd(start, limit int) int { return v.unquotedEnd(start, limit, " \t\r\n") }

// argumentEnd is wordEnd without the punctuation of the command or the code around the value.
func (v *view) argumentEnd(start, limit int) int {
	return v.trimPunctuation(start, v.wordEnd(start, limit), ",;")
}

// lineEnd is where a value without quotes ends, if it may hold spaces.
func (v *view) lineEnd(start, limit int) int {
	end := v.unquotedEnd(start, limit, "\r\n")
	return start + len(strings.TrimRight(v.text[start:end], " \t"))
}

var closingTag = lazy.Regexp(`^</[\w:.-]{3,}>`)

// unquotedEnd stops at one of some bytes, or at the end of the string that the value stands in.
func (v *view) unquotedEnd(start, limit int, stops string) int {
	limit = min(limit, len(v.text))
	for i := start; i < limit; i++ {
		switch c := v.text[i]; {
		case isAlphanumeric(c):
		case isOneOf(c, stops) && !v.isEncoded(i), strings.HasPrefix(v.text[i:], "…"), c == '<' && closingTag.MatchString(v.after(i)):
			return i
		case c == '"' && v.at(i-1) == '=' && !v.mayClose(i): // realm="x"
			end := v.quotedEnd(i+1, limit)
			if v.at(end) != '"' || v.width(end) != v.width(i) {
				return end
			}
			i = end
			limit = max(limit, end+1)
		case isQuote(c) && v.mayClose(i) && !v.isEncoded(i):
			return i
		}
	}
	return limit
}

// trimPunctuation moves an end back over some marks, and over brackets that the value does not open.
func (v *view) trimPunctuation(start, end int, marks string) int {
	for ; end > start; end-- {
		last := v.text[end-1]
		bracket := strings.IndexByte(")]}", last)
		isStray := bracket >= 0 && !isOneOf("([{"[bracket], v.text[start:min(end, start+nearby)])
		if !isStray && !isOneOf(last, marks) {
			break
		}
	}
	return end
}

// settingEnd is lineEnd without a comment.
func (v *view) settingEnd(start, limit int) int {
	value, _, _ := strings.Cut(v.text[start:v.lineEnd(start, limit)], " # ")
	return start + len(strings.TrimRight(value, " "))
}

// margin matches what tools put before a file's own line: a path and a line number, or the mark of a diff.
const margin = `(?:[ \t]*(?:[\w./-]+[:-])?\d+(?:\t|→|[:|-]| +\|)|[\w/-]*\.[\w./-]+:)?[-+<>]?`

var (
	lineStart   = lazy.Regexp(`^` + margin + `[ \t]*(?:\d+ +[-+]? *)?(?:[-*#] +|export +|ENV +|set +)?$`)
	indentation = lazy.Regexp(`^` + margin + `( *)`)
)

// startsLine reports that nothing but a margin and indentation comes before i, in its line or its string.
func (v *view) startsLine(i int) bool {
	before := v.before(i)
	start := strings.LastIndexAny(before, "\n\"") + 1
	isAfterString := start > 0 && strings.HasPrefix(before[start-1:], `" `)
	return !isAfterString && lineStart.MatchString(before[start:])
}

func (v *view) endsLine(i int) bool {
	return isOneOf(v.at(i), "\r\n") || v.at(i) == '"' && v.mayClose(i)
}
