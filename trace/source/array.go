package source

import "strings"

// hugeArray is the size above which an array is read an element at a time, so
// that a file that is one long list takes no more memory than one in lines.
const hugeArray = 4 << 20

func startsArray(text string) bool {
	opens, _ := opensJSON(text)
	return opens && text[0] == '['
}

func (s *scanner) enterArray(at int) {
	s.emit(Record{Kind: ArrayStart}, at)
	s.advance(at + 1)
	s.item = 1
}

func (s *scanner) stepItem() bool {
	if gap := len(s.rest) - len(strings.TrimLeft(s.rest, " \t\r\n,")); gap > 0 {
		s.advance(gap)
		return true
	}
	if s.rest[0] == ']' {
		s.emit(Record{Kind: ArrayEnd, Text: "]"}, 0)
		s.advance(1)
		s.item = 0
		return true
	}
	doc, length, err := s.parse(0)
	switch {
	case doc == nil, err == nil && length == len(s.rest) && !s.ended && !strings.ContainsRune("{[", rune(s.rest[0])):
		return false
	case err != nil:
		cause := brokenCause(s.rest, s.line, err)
		if err.Cut && !s.ended {
			cause = tooBig
		}
		s.broken(0, cause+"; the rest of the array is not read")
		end, whole := s.lineEnd()
		s.finishLine(end)
		if s.item, s.skipping = 0, indentedRest; !whole {
			s.skipping = restOfLine
		}
	default:
		s.emitValue(doc, 0, length, Record{Item: s.item})
		s.item++
	}
	return true
}
