package source

import (
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/literal"
)

// curlBody is an option of curl's that takes a body, and the quote that opens the body.
var curlBody = lazy.Regexp(`(?:^|\s)(?:-d|--data(?:-raw|-binary|-ascii)?|--json)[ =]*(\$'|'|\^?"\^?)\s*$`)

// takeShellWord reads the body of a curl command, whose bracket is at an offset of line, as the shell would pass it on.
func (s *scanner) takeShellWord(line string, bracket int) attempt {
	const longestOption = 24
	from := max(0, bracket-longestOption)
	before := line[from:bracket]
	if !strings.ContainsAny(before, `'"`) || !strings.Contains(before, "-") || s.offset+int64(bracket) < s.gathered {
		return absent
	}
	option := curlBody.FindStringSubmatchIndex(before)
	if option == nil {
		return absent
	}
	at := from + option[2]
	body, length := shellWord(s.rest[at:])
	if at+length == len(s.rest) && s.mayGrow() {
		return needsMore
	}
	// Some loggers put quotes around a body without escaping those in it. It is then read as it stands.
	printed, err := literal.Read(body)
	if err != nil || body == s.rest[bracket:min(len(s.rest), bracket+len(body))] {
		return absent
	}
	return s.emitPrinted(printed, body, at, length)
}

// shellWord undoes the quoting of the word at the start of text, for sh or for the cmd of Windows.
func shellWord(text string) (word string, length int) {
	if strings.HasPrefix(text, `^"`) {
		return cmdWord(text)
	}
	var out []byte
	quote := "" // that is open
	for length < len(text) {
		rest := text[length:]
		switch b := rest[0]; {
		case quote == "" && strings.IndexByte(" \t\r\n;|`)", b) >= 0:
			return string(out), length
		case quote == "" && strings.HasPrefix(rest, "$'"):
			quote = "$'"
			length++
		case quote == "" && (b == '\'' || b == '"'):
			quote = rest[:1]
		case quote == `"` && strings.HasPrefix(rest, `""`): // as cmd has a quote
			out = append(out, b)
			length++
		case quote != "" && b == quote[len(quote)-1]:
			quote = ""
		case b == '\\' && quote != "'" && len(rest) > 1:
			text, size := shellEscape(rest, quote)
			out = append(out, text...)
			length += size - 1
		default:
			out = append(out, b)
		}
		length++
	}
	return string(out), length
}

// shellEscape is what the backslash at the start of text stands for, inside a quote or outside any.
func shellEscape(text, quote string) (meaning string, length int) {
	if quote == "$'" {
		if char, _, tail, err := strconv.UnquoteChar(text, '\''); err == nil && char != '\n' {
			return string(char), len(text) - len(tail)
		} else if err == nil {
			return " ", 2 // It is no line of the file.
		}
	}
	if quote == "" || strings.IndexByte("\"\\$`\n", text[1]) >= 0 {
		return text[1:2], 2
	}
	return text[:2], 2
}

// cmdWord reads a browser's "Copy as cURL (cmd)", which has a caret before each special character.
func cmdWord(text string) (word string, length int) {
	var out []byte
	for length < len(text) {
		if text[length] == '^' && length+1 < len(text) {
			length++
		}
		out = append(out, text[length])
		length++
		if len(out) > 1 && out[len(out)-1] == '"' && out[len(out)-2] != '\\' {
			break
		}
	}
	word, _ = shellWord(string(out))
	return word, length
}
