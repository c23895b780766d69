package redact

import (
	"iter"
	"strings"
)

func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool       { return isLower(c) || isUpper(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }

func isOneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

func has(text string, kind func(byte) bool) bool {
	for i := range len(text) {
		if kind(text[i]) {
			return true
		}
	}
	return false
}

func hasOnly(text string, kind func(byte) bool) bool {
	return !has(text, func(c byte) bool { return !kind(c) })
}

// byteAt reads beyond either end of a text as a line break.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return '\n'
	}
	return text[i]
}

// alphabet is a set of bytes.
type alphabet [256]bool

func alphanumericAnd(others string) *alphabet {
	var a alphabet
	for c := range a {
		a[c] = isAlphanumeric(byte(c)) || isOneOf(byte(c), others)
	}
	return &a
}

// runs yields the start and the text of each unbroken run of the alphabet.
func (a *alphabet) runs(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && a[text[end]] {
				end++
			}
			if start < end && !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// occurrences yields each place where cue starts.
func occurrences(text, cue string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at += len(cue) {
			next := strings.Index(text[at:], cue)
			at += next
			if next < 0 || !yield(at) {
				return
			}
		}
	}
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// isGenerated reports a value that is unlikely to be a word or a name: "hunter2", or twelve letters without a break.
func isGenerated(value string) bool {
	if len(value) < 6 || strings.Contains(value, " ") {
		return false
	}
	return has(value, isDigit) || len(value) >= 12 && hasOnly(value, isLetter)
}

var alphanumeric = alphanumericAnd("")

// isRandom reports a value with a long stretch of both letters and digits.
func isRandom(value string) bool {
	for _, run := range alphanumeric.runs(value) {
		if len(run) >= 16 && has(run, isDigit) && has(run, isLetter) {
			return !strings.Contains(value, " ")
		}
	}
	return false
}
