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

// keyBefore is the key of the value that starts at an offset of JSON, a repr or YAML, or empty.
func keyBefore(text string, start int) string {
	const reach = 96
	before := strings.TrimRight(text[max(0, start-reach):start], " \t\n\\\"'[#")
	before, keyed := strings.CutSuffix(before, ":")
	if !keyed {
		if before, keyed = strings.CutSuffix(before, "="); !keyed {
			return ""
		}
	}
	before = strings.TrimRight(before, " \\\"'")
	from := len(before)
	for from > 0 && (isAlphanumeric(before[from-1]) || before[from-1] == '_' || before[from-1] >= utf8.RuneSelf) {
		from--
	}
	return before[from:]
}

// isStructured reports whether a payload opens as JSON or a repr does.
func isStructured(text string) bool {
	text = strings.TrimLeft(text[:min(len(text), 256)], " \t\r\n")
	return strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") || strings.Contains(text, `='{`) || strings.Contains(text, `='[`)
}
