package source

import (
	"errors"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Some records are JSON only once they are rewritten: a printed value, and
// indented JSON with a logger's prefix on every line.

// attempt is the outcome of looking for such a record.
type attempt uint8

const (
	absent attempt = iota
	taken
	needsMore
)

// emitRewritten adds JSON that stands for length bytes of rest, from at.
func (s *scanner) emitRewritten(json string, at, length int) attempt {
	value := tape.Parse(json)
	if !value.Exists() {
		return absent
	}
	text := s.rest[at : at+length]
	value.Doc().Origin = tape.Origin{Offset: s.offset + int64(at), Length: length, Line: s.line, MultiLine: true}
	s.emit(Record{Kind: JSON, Text: text, Value: value, Prefix: trimLeft(s.rest[:at])}, at)
	s.advance(at + length)
	return taken
}

// takePrefixed reads a value that opens at the end of line, if the next lines start as line does.
func (s *scanner) takePrefixed(line string, at int) attempt {
	const longestOpening = 8
	if len(line)-at > longestOpening || trimLeft(line[:at]) == "" || strings.Trim(line[at:], "{[ \r") != "" || s.midLine || s.offset < s.gathered {
		return absent
	}
	var prefix string
	var ends []int // of each line, in rest
	json, checked := []byte(line[at:]), 0
	for next := len(line) + 1; ; {
		length := strings.IndexByte(s.rest[min(next, len(s.rest)):], '\n')
		if length < 0 && !s.ended && len(s.rest) <= maxRecord {
			return needsMore
		} else if length < 0 {
			length = len(s.rest) - next
		}
		if length <= 0 {
			return absent
		}
		following := s.rest[next : next+length]
		if ends == nil {
			shared, _ := sharedStart(line[:at], following)
			prefix = strings.TrimRight(line[:shared], " \t")
		}
		shared, skipped := sharedStart(prefix, following)
		if shared < len(prefix) || prefix == "" {
			return absent
		}
		json, next = append(append(json, '\n'), following[skipped:]...), next+length+1
		ends = append(ends, next-1)
		// Parsing only at an outer closing bracket, or when the text has doubled, keeps this linear.
		closes := strings.IndexAny(following[skipped:], "}]")
		if (closes < 0 || closes > 1) && len(json) < 2*checked {
			continue
		}
		checked = len(json)
		if end, err := new(tape.Doc).ParsePrefix(frozen(json)); err == nil {
			last := strings.Count(frozen(json[:end]), "\n") - 1
			return s.emitRewritten(string(json[:end]), at, ends[max(last, 0)]-at)
		} else if err.Cut {
			continue
		}
		printed, err := literal.Read(string(json))
		if err == nil {
			last := strings.Count(frozen(json[:printed.End]), "\n") - 1
			return s.emitPrinted(printed, string(json), at, ends[max(last, 0)]-at)
		}
		if !errors.Is(err, literal.ErrCut) {
			s.gathered = s.offset + int64(printed.End)
			return absent
		}
	}
}

// sharedStart measures, in a and in b, how far they agree if any number equals any other.
func sharedStart(a, b string) (inA, inB int) {
	isDigit := func(text string, at int) bool { return at < len(text) && text[at]-'0' <= 9 }
	for inA < len(a) && inB < len(b) {
		if !isDigit(a, inA) || !isDigit(b, inB) {
			if a[inA] != b[inB] {
				break
			}
			inA, inB = inA+1, inB+1
			continue
		}
		for isDigit(a, inA) {
			inA++
		}
		for isDigit(b, inB) {
			inB++
		}
	}
	return inA, inB
}

// FindJSON is the first JSON or printed value in a logger's message, as JSON, or empty.
func FindJSON(text string) string {
	const attempts = 16
	for at, tries := 0, 0; tries < attempts; tries++ {
		next := strings.IndexAny(text[at:], "{[(")
		if next < 0 {
			break
		}
		at += next
		start := startOfValue(text, at)
		if opens, _ := opensJSON(text[start:]); opens {
			if end, err := new(tape.Doc).ParsePrefix(text[start:]); err == nil {
				return text[start : start+end]
			}
		}
		if opens, _ := literal.Opens(text[start:]); opens {
			return wholeJSON(text[start:])
		}
		at++
	}
	return ""
}
