package source

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// scanner cuts text into records. It decides only on whole lines and whole
// values, so the records are the same however the bytes arrive.
type scanner struct {
	buffer
	records  []Record
	searched int  // bytes of rest known to hold no line break
	tried    int  // bytes of rest known to hold no whole value
	oneLine  bool // the last JSON value stood alone on its line
	midLine  bool // rest starts after a value on the same line
	prose    bool // the log has text that is not JSON
	hadValue bool // a record of JSON has been emitted
	live     bool
	marked   bool      // the text has marks that give its lines
	arrived  time.Time // when the end of rest did
	gathered int64     // the offset up to which rewriting was tried in vain, and is not tried again
	members  int64     // the same, for members without their object
	cutAt    int       // the last line, if it shows that something was cut out there
	headless bool      // the text starts within a message, and no other has come yet
	skipping skipping
	item     int // the next element's number, while inside a huge array
}

type skipping uint8

const (
	nothing      skipping = iota
	indentedRest          // of a broken multi-line value: its inner objects are not records
	restOfLine            // of a line that is too long
)

// Next appends the records that have come in, and waits only if there are none.
// It returns io.EOF after the last, or a Problem if the input cannot be read.
func (l *Log) Next(records []Record) ([]Record, error) {
	s := &l.scanner
	if s.input == nil {
		if err := l.start(); err != nil {
			return records, err
		}
	}
	s.records = records
	defer func() { s.records = nil }()
	for {
		if l.feed != nil {
			s.live, s.arrived = true, l.feed.arrived
		}
		for start, more := s.offset, true; more && s.rest != "" && (s.offset-start < blockSize || len(s.records) == len(records)); {
			more = s.step()
		}
		switch {
		case len(s.records) > len(records):
			return s.records, nil
		case s.err != nil:
			return records, l.failure(s.line, s.err)
		case s.ended && s.item > 0:
			s.item = 0
			s.broken(0, "the array is cut off")
		case s.ended:
			return records, io.EOF
		default:
			s.fill()
		}
	}
}

// sniffed is how many bytes tell text from other data.
const sniffed = 512

func (l *Log) start() error {
	input, err := l.decode()
	if err != nil {
		return l.failure(0, err)
	}
	s := &l.scanner
	s.buffer = buffer{input: input, line: 1, restarts: l.restarts}
	if _, isCopy := l.input.(*strings.Reader); isCopy && l.text != "" {
		s.rest, s.ended = l.text, true
		l.meter.count.Store(l.size)
	} else if l.again == l.file {
		s.hint = l.size
	}
	for !s.ended && (len(s.rest) < sniffed && !strings.ContainsAny(s.rest, "\n}") || len(s.rest) <= sniffed && s.hint > 0) {
		s.fill()
	}
	if l.rotation != nil {
		return nil // It looks at each of its files.
	}
	return checkIsText(l.name, s.rest[:min(len(s.rest), sniffed)])
}

func (l *Log) failure(line int, err error) error {
	if errors.Is(err, ErrRewritten) {
		return err
	}
	return Problem{Source: l.name, Line: line, Cause: describe(err)}
}

// step scans a line or a value, and reports false if it needs more input.
func (s *scanner) step() bool {
	if s.restarts != nil && s.restarts.has(s.offset) {
		s.line = 1
	}
	if s.item > 0 {
		return s.stepItem()
	}
	end, whole := s.lineEnd()
	if s.skipping == restOfLine {
		if s.skipLine(end); whole {
			s.skipping = nothing
		}
		s.searched = 0
		return whole
	}
	line := s.rest[:end]
	text := trimLeft(line)
	switch {
	case len(line) > hugeArray && startsArray(text):
		s.enterArray(len(line) - len(text))
	case len(line) > maxRecord:
		s.broken(0, tooBig)
		s.skipping = restOfLine
	case !whole:
		return s.takeUnterminated(line, text)
	case s.marked && strings.HasPrefix(line, mark):
		s.takeMark(line)
	case text == "", s.skipping == indentedRest && strings.ContainsRune(" \t}]", rune(line[0])):
		s.finishLine(end)
	case s.oneLine && !s.midLine && looksWhole(text):
		s.skipping = nothing
		s.emit(Record{Kind: Unparsed, Text: trimRight(text)}, len(line)-len(text))
		s.finishLine(end)
	default:
		s.skipping = nothing
		if outcome := s.takeBare(line); outcome != absent {
			return outcome == taken
		}
		return s.takeLogfmt(line) == taken || s.searchLine(line)
	}
	return true
}

// takeUnterminated reads a value that a live log has finished, though its line has no end yet.
func (s *scanner) takeUnterminated(line, text string) bool {
	if !s.live || s.skipping != nothing || len(text) < len(`{"":0}`) || !looksWhole(text) {
		return false
	}
	at := len(line) - len(text)
	doc, length, err := s.parse(at)
	if doc == nil || err != nil || s.loneCallsKey(doc.Root()) != "" {
		return false
	}
	s.oneLine = true
	s.emitValue(doc, at, length, Record{})
	return true
}

var tooBig = fmt.Sprintf("the record is larger than %d MB", maxRecord>>20)

// trimLeft drops what may stand before a record: white space, a byte order mark,
// the separator of RFC 7464, and the zeros that a truncated file is padded with.
func trimLeft(line string) string {
	if line != "" && line[0] == '{' {
		return line
	}
	return strings.TrimLeft(line, " \t\r\ufeff\x1e\x00")
}

func trimRight(line string) string {
	if line[len(line)-1] > ' ' {
		return line
	}
	return strings.TrimRight(line, " \t\r")
}

func looksWhole(text string) bool {
	text = trimRight(text)
	last := text[len(text)-1]
	return strings.HasPrefix(text, `{"`) && last == '}' || strings.HasPrefix(text, "[{\"") && last == ']'
}

func (s *scanner) lineEnd() (end int, whole bool) {
	if at := strings.IndexByte(s.rest[s.searched:], '\n'); at >= 0 {
		s.searched += at
		return s.searched, true
	}
	s.searched = len(s.rest)
	return len(s.rest), s.ended
}

func (s *scanner) finishLine(end int) {
	s.skipLine(end)
	s.searched, s.tried, s.midLine = 0, 0, false
}

// advance moves past n bytes, to the middle of a line.
func (s *scanner) advance(n int) {
	s.skip(n)
	s.searched, s.tried, s.midLine = max(0, s.searched-n), 0, true
}

// emit adds a record that starts at an offset in the current line.
func (s *scanner) emit(r Record, at int) {
	if s.startsInList(r, at) {
		s.cutAt = s.line
	}
	s.headless = s.headless && !r.Value.Has("role")
	if s.cutAt > 0 {
		s.reportCut(r.Value)
	}
	r.Offset, r.Line, r.Arrived = s.offset+int64(at), s.line, s.arrived
	s.records = append(s.records, r)
	s.hadValue = s.hadValue || r.Kind != Prose
}

func (s *scanner) broken(at int, cause string) { s.emit(Record{Kind: Broken, Cause: cause}, at) }

// parse reads the value at an offset in rest. Without a doc or an error, it needs more input.
func (s *scanner) parse(at int) (doc *tape.Doc, end int, err *tape.SyntaxError) {
	if !s.worthRetrying() {
		return nil, 0, nil
	}
	doc = new(tape.Doc)
	end, err = doc.ParsePrefix(s.rest[at:])
	if err != nil && err.Cut && !s.ended && len(s.rest) <= maxRecord {
		s.tried = len(s.rest)
		return nil, 0, nil
	}
	s.tried = 0
	return doc, end, err
}

// worthRetrying keeps a big value that comes in small pieces from being parsed once for each.
func (s *scanner) worthRetrying() bool {
	if s.tried < blockSize || s.ended || len(s.rest) >= min(2*s.tried, maxRecord) {
		return true
	}
	tail := strings.TrimRight(s.rest[len(s.rest)-8:], " \r\n")
	return strings.HasSuffix(tail, "\n}") || strings.HasSuffix(tail, "\n]")
}

func (s *scanner) emitValue(doc *tape.Doc, at, length int, r Record) {
	r.Kind, r.Text, r.Value = JSON, s.rest[at:at+length], doc.Root()
	multiLine := strings.IndexByte(r.Text, '\n') >= 0
	doc.Origin = tape.Origin{Offset: s.offset + int64(at), Line: s.line, Verbatim: true, MultiLine: multiLine}
	s.emit(r, at)
	s.advance(at + length)
}
