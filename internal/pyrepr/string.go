package pyrepr

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

func (c *converter) startsString() bool {
	rest := c.text[c.at:]
	if len(rest) > 1 && (rest[0] == 'b' || rest[0] == 'u') {
		rest = rest[1:]
	}
	return rest != "" && (rest[0] == '\'' || rest[0] == '"')
}

// strings converts a string. Python joins it with those that stand next to it, on later lines.
func (c *converter) strings() bool {
	var text []byte
	breaks := 0
	for {
		var closed bool
		if text, closed = c.appendString(text); !closed {
			return false
		}
		next := converter{text: c.text, at: tape.SkipSpace(c.text, c.at)}
		gap := strings.Count(c.text[c.at:next.at], "\n")
		if gap == 0 || !next.startsString() {
			break
		}
		c.at, breaks = next.at, breaks+gap
	}
	c.out = append(tape.AppendQuoted(c.out, string(text)), strings.Repeat("\n", breaks)...)
	return true
}

func (c *converter) appendString(text []byte) (_ []byte, closed bool) {
	c.at += strings.IndexAny(c.text[c.at:], `'"`)
	quote := c.text[c.at]
	for c.at++; c.at < len(c.text) && c.text[c.at] != '\n'; {
		switch b := c.text[c.at]; b {
		case quote:
			c.at++
			return text, true
		case '\\':
			text = c.appendEscape(text)
		default:
			text = append(text, b)
			c.at++
		}
	}
	return text, false
}

// appendEscape keeps the backslash of an unknown escape, as Python does.
func (c *converter) appendEscape(text []byte) []byte {
	rest := c.text[c.at:]
	if len(rest) > 1 && strings.IndexByte(`'"/`, rest[1]) >= 0 {
		c.at += 2
		return append(text, rest[1])
	}
	// JSON's pairs of surrogates turn up where JSON was pasted into Python.
	if len(rest) >= 12 && strings.EqualFold(rest[:3], `\ud`) && rest[6:8] == `\u` && tape.Parse(`"`+rest[:12]+`"`).Exists() {
		c.at += 12
		return append(text, tape.Unescape(rest[:12])...)
	}
	r, _, tail, err := strconv.UnquoteChar(rest, 0)
	if err != nil {
		c.at++
		return append(text, '\\')
	}
	c.at += len(rest) - len(tail)
	return utf8.AppendRune(text, r)
}
