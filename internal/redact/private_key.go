package redact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
)

var (
	keyMarker      = lazy.Regexp(`(BEGIN|END) [A-Z0-9 ]{0,40}(?:PRIVATE|SECRET|Static) (?:KEY|key)[A-Z0-9 ]{0,10}---|Private-Lines: \d+`)
	base64Alphabet = alphanumericAnd("+/=")
)

// findPrivateKeys takes the lines of a key one by one, so that whatever a tool has put around them stays: line
// numbers, the marks of a diff, or the quotes of a program. Either of the key's markers may be cut off.
func (f *finder) findPrivateKeys() {
	if !strings.Contains(f.text, " KEY") && !strings.Contains(f.text, "Static key") && !strings.Contains(f.text, "Private-Lines") {
		return
	}
	start, isOpen := 0, false
	for _, m := range keyMarker.FindAllStringIndex(f.text, -1) {
		isEnd := strings.HasPrefix(f.text[m[0]:], "END")
		if isOpen || isEnd {
			f.takeKeyLines(start, m[0], isOpen, isEnd)
		}
		start, isOpen = m[1], !isEnd
	}
	if isOpen {
		f.takeKeyLines(start, len(f.text), true, false)
	}
}

// takeKeyLines takes the runs of base64 that follow on from a key's first marker, or lead up to its last.
func (f *finder) takeKeyLines(start, end int, hasBegin, hasEnd bool) {
	const shortestLine = 16
	var lines []span
	last, followsBegin, followsLine := start, hasBegin, false
	for at, run := range base64Alphabet.runs(f.text[start:end]) {
		at += start
		if at-last > nearby {
			if followsBegin {
				f.found = append(f.found, lines...)
			}
			lines, followsBegin, followsLine = nil, false, false
		}
		line := span{start: at, end: at + len(run)}
		if run[0] == '+' && len(run)%2 == 1 && len(run) > 1 { // A line's length is even, so this is the mark of a diff.
			line.start++
		}
		next := f.at(line.end)
		isWhole := isOneOf(next, "\r\n\"'\\") || strings.HasPrefix(f.text[line.end:], "--") || strings.HasPrefix(f.text[line.end:], "…")
		isLong := len(run) >= shortestLine && (isWhole && has(run, isUpper) || len(run) >= 2*shortestLine && isRandom(run))
		// A key's last line is short, and PGP adds a checksum.
		isLast := (isWhole || next == ' ') && followsLine && (strings.Contains(run, "=") && len(run) > 2 || hasEnd && isWhole && has(run, isLetter) && end-at < nearby/2)
		if isLong || isLast {
			line.hereOnly = !isLong
			lines, last, followsLine = append(lines, line), line.end, true
		}
	}
	if followsBegin || hasEnd && end-last <= nearby {
		f.found = append(f.found, lines...)
	}
}
