package source

import (
	"errors"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// What is not JSON may be a value as a program printed it, or as someone typed it.

// startOfValue is where the value starts whose bracket is at an offset of text: at its class, if it has one.
func startOfValue(text string, bracket int) int {
	if text[bracket] == '[' || bracket == 0 {
		return bracket
	}
	start, class := literal.ClassBefore(text[:bracket])
	// Any word may stand before a brace, and only a message's class says something that its fields do not.
	isMessage := strings.HasSuffix(strings.TrimSuffix(class, "Chunk"), "Message") && class != "Message"
	if text[bracket] == '{' && (!isMessage || strings.HasPrefix(text[bracket:], `{"`)) {
		return bracket
	}
	return start
}

// readPrinted reads the literal at an offset in rest, unless it must wait for more or the place was tried before.
func (s *scanner) readPrinted(read func(string) (literal.Value, error), at int) (printed literal.Value, _ attempt, err error) {
	if s.offset+int64(at) < s.gathered {
		return printed, absent, nil
	}
	if !s.worthRetrying() {
		return printed, needsMore, nil
	}
	printed, err = read(s.rest[at:])
	if err == nil {
		return printed, taken, nil
	}
	// A token that the input has not finished looks like a mistake until its line is whole.
	if s.mayGrow() && !strings.Contains(s.rest[at+printed.End:], "\n") {
		s.tried = len(s.rest)
		return printed, needsMore, nil
	}
	s.tried = 0
	return printed, absent, err
}

// takePrinted reads a literal that does not start as JSON does. If there is none, it says how far it is no use to search.
func (s *scanner) takePrinted(line string, at int) (_ attempt, length int) {
	opens, known := literal.Opens(s.rest[at:])
	switch {
	case !known && s.mayGrow():
		return needsMore, 0
	case !opens:
		return absent, 0
	}
	printed, outcome, err := s.readPrinted(literal.Read, at)
	switch {
	case outcome == taken:
		return s.emitPrinted(printed, s.rest[at:], at, printed.End), 0
	case err == nil:
		return outcome, 0
	case holdsJSON.MatchString(s.rest[at : at+printed.End]):
		return absent, 0
	}
	s.gathered = s.offset + int64(at+printed.End)
	if !s.breakPrinted(line, at, printed.End, err) {
		return absent, printed.End
	}
	return taken, 0
}

// holdsJSON spots a record as the field of an object that some other language printed. The search goes on to it.
var holdsJSON = lazy.Regexp(`^\w+\([^'\n]*=\[?\{"`)

// takeLenient reads what starts as JSON and breaks at an offset from its start.
func (s *scanner) takeLenient(line string, at, brokeAt int) attempt {
	printed, outcome, err := s.readPrinted(literal.Read, at)
	switch {
	case outcome == taken:
		return s.emitPrinted(printed, s.rest[at:], at, printed.End)
	case err == nil:
		return outcome
	}
	s.gathered = s.offset + int64(at+printed.End)
	// The comment or the comma at which JSON broke is not what is wrong.
	brokeLater := printed.End > brokeAt && strings.Contains(s.rest[at+brokeAt:at+printed.End], "\n")
	if brokeLater && s.breakPrinted(line, at, printed.End, err) {
		return taken
	}
	return absent
}

// emitPrinted adds a literal that was read from text, and that stands for length bytes of rest, from at.
func (s *scanner) emitPrinted(printed literal.Value, text string, at, length int) attempt {
	omission := omissionOf(printed, text, s.line)
	hasPrefix := trimLeft(s.rest[:at]) != "" && !s.midLine
	outcome := absent
	if !s.hadValue && omission == nil {
		outcome = s.takeLoneCalls(tape.Parse(printed.JSON), at, length)
	}
	if outcome == absent {
		outcome = s.emitRewritten(printed.JSON, at, length)
	}
	if outcome != taken {
		return outcome
	}
	s.prose = s.prose || hasPrefix
	if s.prose && omission != nil && omission.Loss == LosesConversation && isExample(printed) {
		omission.Loss = LosesExample
	}
	s.records[len(s.records)-1].Omission = omission
	return taken
}

// isExample spots a value that someone wrote with dots to show a shape.
func isExample(printed literal.Value) bool {
	return strings.Trim(printed.Holes[0].Mark, ".…") == "" && !toolKey.MatchString(printed.JSON)
}

// breakPrinted reports a conversation that breaks after length bytes, so that its messages are not read one by one.
// In prose it is more likely source code, and is passed over unless it got as far as an ID.
func (s *scanner) breakPrinted(line string, at, length int, err error) bool {
	text := s.rest[at : at+length]
	if !conversationKey.MatchString(text) {
		return false
	}
	record := Record{Kind: Broken, Cause: "the printed value that starts here is cut off"}
	if !errors.Is(err, literal.ErrCut) {
		record.Cause = fmt.Sprintf("the printed value that starts here breaks at line %d", s.line+strings.Count(text, "\n"))
	}
	if (s.prose || trimLeft(line[:at]) != "") && !statedID.MatchString(text) {
		record, s.prose = Record{Kind: Prose, Text: strings.TrimRight(line, "\r")}, true
		at = 0
	}
	s.emit(record, at)
	s.finishLine(len(line))
	s.skipping = indentedRest
	return true
}

var statedID = lazy.Regexp(`(?i)(call|use)_?id["']?\s*[:=]\s*["']|["'](call|toolu)_\w*\d`)

// parseLeniently is what a line that looked like JSON, and is not, turns out to be.
func (r Record) parseLeniently(broke *tape.SyntaxError) Record {
	printed, err := literal.Read(r.Text)
	value := tape.Parse(printed.JSON)
	if err != nil || printed.End < len(r.Text) || !value.Exists() {
		r.Kind, r.Cause = Broken, brokenCause(r.Text, r.Line, broke)
		return r
	}
	value.Doc().Origin = tape.Origin{Offset: r.Offset, Length: len(r.Text), Line: r.Line}
	r.Kind, r.Value, r.Omission = JSON, value, omissionOf(printed, r.Text, r.Line)
	return r
}

// wholeJSON converts the literal at the start of text. It is empty if that is broken, or lacks part of a conversation.
func wholeJSON(text string) string {
	printed, _ := literal.Read(text)
	if omission := omissionOf(printed, text, 0); omission != nil && omission.Loss == LosesConversation {
		return ""
	}
	return printed.JSON
}
