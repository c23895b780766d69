package attribute

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
)

func isDigit(c byte) bool        { return c-'0' <= 9 }
func isAlphanumeric(c byte) bool { return isDigit(c) || c|0x20-'a' < 26 }
func isUpper(text string) bool   { return text == strings.ToUpper(text) }
func hasDigit(text string) bool  { return swar.IndexDigit(text) >= 0 }

// indexWhole finds part where it is no piece of a longer word or number, or returns -1.
func indexWhole(text, part string) int {
	for from := 0; part != ""; {
		i := swar.Index(text[from:], part)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(part)
		if !continuesBefore(text, start) && !continuesAfter(text, end) {
			return start
		}
		from = start + 1
	}
	return -1
}

func continuesBefore(text string, start int) bool {
	if start == 0 || !isAlphanumeric(text[start]) {
		return false
	}
	before := text[start-1]
	if start > 1 && (text[start-2] == '\\' || before == '.' && isDigit(text[start-2])) {
		return before == '.' && isDigit(text[start])
	}
	return isAlphanumeric(before)
}

func continuesAfter(text string, end int) bool {
	if end == len(text) || !isAlphanumeric(text[end-1]) {
		return false
	}
	return isAlphanumeric(text[end]) || text[end] == '.' && isDigit(text[end-1]) && end+1 < len(text) && isDigit(text[end+1])
}

// flatten spells text so that case and the marks between words do not count.
func flatten(text string) string {
	flat := make([]byte, 0, len(text))
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf && isAlphanumeric(byte(r)):
			flat = append(flat, byte(r)|0x20)
		case r >= utf8.RuneSelf && unicode.IsLetter(r):
			flat = utf8.AppendRune(flat, unicode.ToLower(r))
		case len(flat) > 0 && flat[len(flat)-1] != ' ':
			flat = append(flat, ' ')
		}
	}
	return strings.TrimSuffix(string(flat), " ")
}

// keyWords splits "orderId" or "item_ids" into lower-case words without a plural s.
func keyWords(key string) []string {
	var scratch [128]byte
	spaced := scratch[:0]
	for i := range len(key) {
		if i > 0 && key[i]-'A' < 26 && key[i-1]-'a' < 26 {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, key[i])
	}
	words := strings.Fields(flatten(string(spaced)))
	for i, word := range words {
		if len(word) > 2 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// keyBefore is the key of the value that starts at an offset of JSON, a repr, YAML or XML, or empty.
func keyBefore(text string, start int) string {
	const reach = 96
	before := strings.TrimRight(text[max(0, start-reach):start], " \t\n\\\"'[#")
	if before == "" || strings.IndexByte(":=>", before[len(before)-1]) < 0 {
		return ""
	}
	before = strings.TrimRight(before[:len(before)-1], " \\\"'")
	from := len(before)
	for from > 0 && (isAlphanumeric(before[from-1]) || before[from-1] == '_' || before[from-1] >= utf8.RuneSelf) {
		from--
	}
	return before[from:]
}

// wordBefore is the word that a space parts from an offset, as the "wind" of "wind 12", or empty.
func wordBefore(text string, start int) string {
	before, spaced := strings.CutSuffix(text[:start], " ")
	from := len(before)
	for spaced && from > 0 && before[from-1]|0x20-'a' < 26 {
		from--
	}
	return before[from:]
}

// isStructured reports whether a payload opens as JSON or a repr does, perhaps after a label such as "Result:".
func isStructured(text string) bool {
	const longestLabel = 80
	text = strings.TrimLeft(text[:min(len(text), 256)], " \t\r\n")
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") || strings.Contains(text, `='{`) || strings.Contains(text, `='[`) {
		return true
	}
	label, rest, _ := strings.Cut(text, ":")
	members := strings.TrimLeft(rest, " \r\n[{")
	return len(label) <= longestLabel && !strings.Contains(label, "\n") && strings.Contains(rest[:len(rest)-len(members)], "{") && strings.IndexAny(members, `"'`) == 0
}

// isKeyedByLine reports whether the opening of a payload is all "key: value" lines and list items, as YAML is.
func isKeyedByLine(opening string) bool {
	const fewest = 4
	keyed := 0
	for line := range strings.Lines(opening[:strings.LastIndexByte(opening, '\n')+1]) {
		line = strings.TrimSpace(line)
		key, _, ok := strings.Cut(strings.TrimLeft(line, "- "), ":")
		if ok && key != "" && !isDigit(key[0]) && !strings.ContainsAny(key, "/.(") && strings.Count(key, " ") < 3 {
			keyed++
		} else if line != "" && line[0] != '-' {
			return false
		}
	}
	return keyed >= fewest
}
