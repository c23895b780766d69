package literal

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

func (r *reader) startsString() bool {
	rest := r.rest()
	if len(rest) > 1 && (rest[0] == 'b' || rest[0] == 'u') {
		rest = rest[1:]
	}
	return rest != "" && (rest[0] == '\'' || rest[0] == '"' || rest[0] == '`')
}

// strings converts a string with those that go on from it: after a plus in Node, and on later lines in Python.
func (r *reader) strings() bool {
	start := r.at
	var text []byte
	for more := true; more; more = r.takeJoint() {
		var closed bool
		text, closed = r.appendString(text)
		if !closed {
			return false
		}
	}
	if mark := string(text); mark == "[Object]" || mark == "[Array]" {
		r.addHole(LacksText, mark, start) // LangChain for Node prints its marks in quotes.
	}
	r.skipColours()
	if rest := r.rest(); strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "+") {
		at := r.at
		if mark := r.match(cutText); mark != "" {
			r.addHole(LacksText, mark, at)
			text = append(text, "…"...)
		}
	}
	r.writeString(string(text))
	r.write(strings.Repeat("\n", strings.Count(r.text[start:r.at], "\n")))
	return true
}

// takeJoint moves to the next string, if that goes on from the last.
func (r *reader) takeJoint() bool {
	ahead := reader{text: r.text, at: r.at}
	ahead.peek()
	isJoined := ahead.take("+") || len(ahead.out) > 0
	ahead.peek()
	if isJoined && ahead.rest() == "" && strings.Contains(r.rest(), "+") {
		r.at = ahead.at // The text ends at a plus, which is a cut and no mistake.
	}
	if !isJoined || !ahead.startsString() {
		return false
	}
	start := ahead.at
	// In members that lack a comma, or that a fragment ends with, the next string is a key.
	if _, closed := ahead.appendString(nil); closed && ahead.take(":") {
		return false
	}
	r.at = start
	return true
}

func (r *reader) appendString(text []byte) (_ []byte, closed bool) {
	isBytes := r.text[r.at] == 'b'
	r.at += strings.IndexAny(r.rest(), "'\"`")
	quote := r.text[r.at : r.at+1]
	if rest := r.rest(); strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''") {
		quote = rest[:3]
	}
	mayBreak := len(quote) == 3 || quote == "`"
	for r.at += len(quote); r.at < len(r.text); {
		switch b := r.text[r.at]; {
		case len(quote) == 3 && strings.HasPrefix(r.rest(), quote+quote[:1]): // Google's SDK leaves a last quote unescaped.
			text = append(text, b)
			r.at++
		case b == quote[0] && r.take(quote):
			return text, true
		case isBytes && r.take("...'"): // Google's SDK ends the bytes that it cuts so, whichever quote opened them.
			return text, true
		case b == '\n' && !mayBreak:
			return text, false
		case quote == "`" && strings.HasPrefix(r.rest(), "${"): // It is source code: Node prints such a string in other quotes.
			return text, false
		case b == '\\':
			text = r.appendEscape(text)
		case b == '\x1b' && colourAt(r.rest()) > 0: // A printer escapes those that the string itself holds.
			r.skipColours()
		default:
			text = append(text, b)
			r.at++
		}
	}
	return text, false
}

// appendEscape keeps the backslash of an unknown escape, as Python does.
func (r *reader) appendEscape(text []byte) []byte {
	rest := r.rest()
	if len(rest) > 1 && strings.IndexByte("'\"`/$", rest[1]) >= 0 {
		r.at += 2
		return append(text, rest[1])
	}
	// JSON's pairs of surrogates turn up where JSON was pasted into Python.
	if len(rest) >= 12 && strings.EqualFold(rest[:3], `\ud`) && rest[6:8] == `\u` && tape.Parse(`"`+rest[:12]+`"`).Exists() {
		r.at += 12
		return append(text, tape.Unescape(rest[:12])...)
	}
	char, _, tail, err := strconv.UnquoteChar(rest, 0)
	if err != nil {
		r.at++
		return append(text, '\\')
	}
	r.at += len(rest) - len(tail)
	return utf8.AppendRune(text, char)
}
