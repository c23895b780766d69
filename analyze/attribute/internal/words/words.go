// Package words searches and splits plain text, for the questions that need no tokens.
package words

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
)

// IndexWhole finds part where it is no piece of a longer word or number, or returns -1.
func IndexWhole(text, part string) int {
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
	if start == 0 || !IsAlphanumeric(text[start]) {
		return false
	}
	before := text[start-1]
	if start > 1 && (text[start-2] == '\\' || before == '.' && IsDigit(text[start-2])) {
		return before == '.' && IsDigit(text[start])
	}
	return IsAlphanumeric(before)
}

func continuesAfter(text string, end int) bool {
	if end == len(text) || !IsAlphanumeric(text[end-1]) {
		return false
	}
	return IsAlphanumeric(text[end]) || text[end] == '.' && IsDigit(text[end-1]) && end+1 < len(text) && IsDigit(text[end+1])
}

// Flatten spells text so that case and the marks between words do not count.
func Flatten(text string) string {
	flat := make([]byte, 0, len(text))
	for at := 0; at < len(text); at++ {
		c := text[at]
		if IsAlphanumeric(c) {
			flat = append(flat, c|0x20)
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size - 1
		if c >= utf8.RuneSelf && unicode.IsLetter(r) {
			flat = utf8.AppendRune(flat, unicode.ToLower(r))
		} else if len(flat) > 0 && flat[len(flat)-1] != ' ' {
			flat = append(flat, ' ')
		}
	}
	return strings.TrimSuffix(string(flat), " ")
}

// OfKey splits "orderId" or "item_ids" into lower-case words without a plural s.
func OfKey(key string) []string {
	var scratch [128]byte
	spaced := scratch[:0]
	for i := range len(key) {
		if i > 0 && key[i]-'A' < 26 && key[i-1]-'a' < 26 {
			spaced = append(spaced, ' ')
		}
		spaced = append(spaced, key[i])
	}
	words := strings.Fields(Flatten(string(spaced)))
	for i, word := range words {
		if len(word) > 2 {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// KeyBefore is the key of the value that starts at an offset of JSON, a repr, YAML or XML, or empty.
func KeyBefore(text string, start int) string {
	const reach = 96
	before := strings.TrimRight(text[max(0, start-reach):start], " \t\n\\\"'[#")
	if before == "" || strings.IndexByte(":=>", before[len(before)-1]) < 0 {
		return ""
	}
	before = strings.TrimRight(before[:len(before)-1], " \\\"'")
	from := len(before)
	for from > 0 && (IsAlphanumeric(before[from-1]) || before[from-1] == '_' || before[from-1] >= utf8.RuneSelf) {
		from--
	}
	return before[from:]
}

// WordBefore is the word that a space parts from an offset, as the "wind" of "wind 12", or empty.
func WordBefore(text string, start int) string {
	before, spaced := strings.CutSuffix(text[:start], " ")
	from := len(before)
	for spaced && from > 0 && before[from-1]|0x20-'a' < 26 {
		from--
	}
	return before[from:]
}

// IsStructured reports whether a payload opens as JSON or a repr does, perhaps after a label such as "Result:".
func IsStructured(text string) bool {
	const longestLabel = 80
	text = strings.TrimLeft(text[:min(len(text), 256)], " \t\r\n")
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") || strings.Contains(text, `='{`) || strings.Contains(text, `='[`) {
		return true
	}
	label, rest, _ := strings.Cut(text, ":")
	members := strings.TrimLeft(rest, " \r\n[{")
	return len(label) <= longestLabel && !strings.Contains(label, "\n") && strings.Contains(rest[:len(rest)-len(members)], "{") && strings.IndexAny(members, `"'`) == 0
}

// IsKeyedByLine reports whether the opening of a payload is all "key: value" lines and list items, as YAML is.
func IsKeyedByLine(opening string) bool {
	const fewest = 4
	keyed := 0
	for line := range strings.Lines(opening[:strings.LastIndexByte(opening, '\n')+1]) {
		line = strings.TrimSpace(line)
		key, _, ok := strings.Cut(strings.TrimLeft(line, "- "), ":")
		if ok && key != "" && !IsDigit(key[0]) && !strings.ContainsAny(key, "/.(") && strings.Count(key, " ") < 3 {
			keyed++
		} else if line != "" && line[0] != '-' {
			return false
		}
	}
	return keyed >= fewest
}

// IsDigit reports an ASCII digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsAlphanumeric reports an ASCII letter or digit.
func IsAlphanumeric(c byte) bool { return IsDigit(c) || c|0x20-'a' < 26 }

// IsUpper reports text with no lower-case letter.
func IsUpper(text string) bool { return text == strings.ToUpper(text) }

// HasDigit reports text with an ASCII digit.
func HasDigit(text string) bool { return swar.IndexDigit(text) >= 0 }

// HasWhole reports whether IndexWhole would find part.
func HasWhole(text, part string) bool { return IndexWhole(text, part) >= 0 }

// List is a set of words.
type List map[string]bool

// NewList takes words with spaces between them.
func NewList(spaced string) List {
	list := List{}
	for word := range strings.FieldsSeq(spaced) {
		list[word] = true
	}
	return list
}

// HasAny reports whether one of the words is in the list.
func (l List) HasAny(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return l[word] })
}

// HasLast reports whether the last of the words is in the list.
func (l List) HasLast(words []string) bool { return len(words) > 0 && l[words[len(words)-1]] }

// IndexWholeInAnyCase is IndexWhole for a part whose ASCII letters may have another case.
func IndexWholeInAnyCase(text, part string) int {
	for from := 0; part != "" && from+len(part) <= len(text); {
		at := swar.Candidate(text, part, from)
		end := at + len(part)
		if end <= len(text) && strings.EqualFold(text[at:end], part) && !continuesBefore(text, at) && !continuesAfter(text, end) {
			return at
		}
		from = at + 1
	}
	return -1
}

// OpensWithKey reports text that starts as YAML does, with "key:" or "- key:".
func OpensWithKey(text string) bool {
	key, _, found := strings.Cut(strings.TrimPrefix(text, "- "), ": ")
	return found && key != "" && strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_") == ""
}
