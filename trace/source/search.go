package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// searchLine finds the first JSON that starts in a line, wherever it ends. It
// reports false if it needs more input.
func (s *scanner) searchLine(line string) bool {
	// Each try may read far, so a line of nothing but brackets gets only so many.
	const mostBrackets, mostFailures = 2000, 32
	for at, brackets, failures := 0, 0, 0; at < len(line) && brackets < mostBrackets && failures < mostFailures; brackets++ {
		next := strings.IndexAny(line[at:], "{[(")
		if next < 0 {
			break
		}
		outcome, length := s.takeValue(line, at+next)
		if outcome != absent {
			return outcome == taken
		}
		if at += next + max(1, length); length > 0 {
			failures++
		}
	}
	s.takeText(line)
	return true
}

// takeValue reads the value that a bracket opens. If there is none, it says how far it is no use to search.
func (s *scanner) takeValue(line string, at int) (_ attempt, length int) {
	if outcome := s.takePrefixed(line, at); outcome != absent {
		return outcome, 0
	}
	if outcome := s.takeShellWord(line, at); outcome != absent {
		return outcome, 0
	}
	start := startOfValue(line, at)
	switch opens, known := opensJSON(s.rest[start:]); {
	case !known && s.mayGrow():
		return needsMore, 0
	case opens || !known && !s.prose && trimLeft(line[:at]) == "":
		return s.takeJSON(line, at)
	}
	outcome, length := s.takePrinted(line, start)
	return outcome, max(0, start+length-at)
}

// mayGrow reports that a value which rest does not finish is worth waiting for.
func (s *scanner) mayGrow() bool { return !s.ended && len(s.rest) <= maxRecord }

func (s *scanner) takeJSON(line string, at int) (_ attempt, length int) {
	prefix := trimLeft(line[:at])
	if s.isTorn(prefix, line) {
		return absent, len(line)
	}
	doc, length, err := s.parse(at)
	switch {
	case prefix == "" && startsArray(s.rest[at:]) && s.reached(at, length, err) > hugeArray:
		s.enterArray(at)
		return taken, 0
	case doc == nil:
		return needsMore, 0
	case err == nil:
		if outcome := s.takeLoneCalls(doc.Root(), at, length); outcome != absent {
			return outcome, 0
		}
		s.oneLine = prefix == "" && at+length <= len(line)
		s.prose = s.prose || prefix != "" && !s.midLine
		s.emitValue(doc, at, length, Record{Prefix: prefix})
		return taken, 0
	case !err.Cut && !err.TooDeep && !err.TooMany:
		if outcome := s.takeLenient(line, at, err.Offset); outcome != absent {
			return outcome, 0
		}
	}
	if s.takeBroken(line, at, err) {
		return taken, 0
	}
	return absent, err.Offset
}

// reached is how far the parse of the value at an offset got, whether it ended, broke or ran out of input.
func (s *scanner) reached(at, length int, err *tape.SyntaxError) int {
	if err != nil {
		return max(length, err.Offset)
	}
	return max(length, s.tried-at)
}

// opensJSON reports whether text starts as an object with a member or a list of
// objects does: prose is full of other brackets. It is not known if text ends first.
func opensJSON(text string) (opens, known bool) {
	at := 0
	for lists := 0; text[at] == '['; lists++ {
		if lists == 3 {
			return true, true
		}
		if at = tape.SkipSpace(text, at+1); at == len(text) {
			return false, false
		}
	}
	if text[at] != '{' {
		return false, true
	}
	if at = tape.SkipSpace(text, at+1); at == len(text) {
		return false, false
	}
	return text[at] == '"', true
}

// isTorn reports whether a line is the end of a record whose start is lost.
func (s *scanner) isTorn(before, line string) bool {
	return !s.midLine && (!s.prose || s.oneLine) && strings.Contains(before, `":`) &&
		strings.HasSuffix(strings.TrimRight(line, " \r"), "}")
}

// takeText takes a line in which no JSON starts.
func (s *scanner) takeText(line string) {
	text := strings.TrimRight(trimLeft(line), " \t\r")
	switch {
	case s.midLine:
	case s.isTorn(line, line):
		s.broken(0, "the line starts in the middle of a JSON record")
	case text == "{}" || text == "[]":
		s.emit(Record{Kind: Unparsed, Text: text}, strings.Index(line, text))
	case s.oneLine && strings.HasPrefix(text, "{"):
		s.broken(0, "the line is not valid JSON")
	default:
		s.prose = true
		s.emit(Record{Kind: Prose, Text: strings.TrimRight(line, "\r")}, 0)
		s.noteCut(text)
	}
	s.finishLine(len(line))
}

// logKeys tell a log's record from other JSON, such as a snippet in prose or a banner.
var logKeys = []string{`"role"`, `"messages"`, `"tool`, `"function`, `"request`, `"jsonrpc"`, `"choices"`, `"contents"`, `"type"`}

func hasLogKey(text string) bool {
	return slices.ContainsFunc(logKeys, func(key string) bool { return strings.Contains(text, key) })
}

// takeBroken reports JSON that does not parse, unless it is only part of the prose.
func (s *scanner) takeBroken(line string, at int, err *tape.SyntaxError) bool {
	text := s.rest[at:]
	alone := trimLeft(line[:at]) == ""
	if !err.TooDeep && (!alone || s.prose && !s.oneLine) {
		if !hasLogKey(text[:err.Offset]) {
			return false
		}
	}
	kind, cause := Broken, brokenCause(text, s.line, err)
	after, ownLine := text[err.Offset:], line[at:]
	nextLine := strings.TrimPrefix(text[len(ownLine):], "\n")
	switch {
	case err.Cut && !s.ended:
		cause = tooBig
	case err.Offset > len(ownLine) && len(ownLine) > 2 && !strings.HasSuffix(strings.TrimSpace(ownLine), "[") && strings.HasPrefix(nextLine, "{"):
		cause = brokenCause(ownLine, s.line, &tape.SyntaxError{Cut: true})
	case s.prose && (strings.HasPrefix(after, ".") || strings.HasPrefix(after, "…")):
		kind = Sketch
	}
	s.emit(Record{Kind: kind, Cause: cause}, at)
	end := len(line)
	// What is past a limit would only be refused again from each of its lines.
	if last := strings.LastIndexByte(s.rest[:at+err.Offset], '\n'); last > end && (err.TooDeep || err.TooMany) {
		s.skip(last)
		end = 0
	}
	s.finishLine(end)
	s.skipping = indentedRest
	return true
}

func brokenCause(text string, line int, err *tape.SyntaxError) string {
	before := text[:err.Offset]
	lines := strings.Count(strings.TrimRight(before, "\r\n"), "\n")
	atLineEnd := strings.HasPrefix(text[err.Offset:], "\n")
	switch {
	case err.TooDeep, err.TooMany:
		return err.Error()
	case lines == 0 && (err.Cut || atLineEnd):
		return "the JSON is cut off at the end of the line"
	case err.Cut:
		return fmt.Sprintf("the JSON that starts here is cut off after %d lines", lines+1)
	}
	column := len(before) - strings.LastIndexByte(before, '\n')
	if lines = strings.Count(before, "\n"); lines > 0 {
		return fmt.Sprintf("the JSON that starts here breaks at line %d, column %d: %v", line+lines, column, err)
	}
	return fmt.Sprintf("invalid JSON at column %d: %v", column, err)
}
