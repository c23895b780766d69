package source

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// takeBare reads an object that has no brackets around it: members that were cut out of one, or a model's fields.
func (s *scanner) takeBare(line string) attempt {
	text := trimLeft(line)
	if s.midLine || text[0] == '{' {
		return absent
	}
	if !s.oneLine && s.offset >= s.members && startsMember(text) {
		return s.takeMembers(line, len(line)-len(text))
	}
	return s.takeFields(line)
}

var (
	quotedKey = lazy.Regexp(`^["'][\w-]+["']\s*:`)
	// Any line of prose may start with a word and a colon.
	bareKey = lazy.Regexp(`^(role: ['"]|tool_calls: \[)`)
)

func startsMember(text string) bool {
	switch text[0] {
	case '"', '\'':
		return quotedKey.MatchString(text)
	case 'r', 't':
		return bareKey.MatchString(text)
	}
	return false
}

func (s *scanner) takeMembers(line string, at int) attempt {
	printed, outcome, err := s.readPrinted(literal.ReadMembers, at)
	if outcome == needsMore || outcome == absent && err == nil {
		return outcome
	}
	// Only the whole of the next line with text tells that no member follows.
	if after := strings.TrimLeft(s.rest[at+printed.End:], ", \t\r\n"); s.mayGrow() && !strings.Contains(after, "\n") {
		return needsMore
	}
	s.members = s.offset + int64(at+printed.End)
	members := tape.Parse(printed.JSON)
	switch {
	case err != nil && s.breakPrinted(line, at, printed.End, err):
		return taken
	case slices.ContainsFunc([]string{"role", "message", "messages", "choices", "candidates", "contents"}, members.Has):
	case members.Get("tool_calls").Exists():
		printed.JSON = `{"role":"assistant",` + printed.JSON[1:]
	case members.Has("tool_call_id") && members.Has("content"):
		printed.JSON = `{"role":"tool",` + printed.JSON[1:]
	case members.Has("arguments") || members.Get("function").Has("arguments"):
		s.broken(at, "the text starts in the middle of a call")
		s.advance(at + printed.End)
		return taken
	default:
		return absent
	}
	return s.emitPrinted(printed, s.rest[at:], at, printed.End)
}

// takeFields reads str() of a Pydantic model. Words before the first field are its prefix.
func (s *scanner) takeFields(line string) attempt {
	first := strings.IndexAny(line, "={(")
	if first < 1 || line[first] != '=' || !hasPythonField(line) {
		return absent
	}
	at := strings.LastIndexByte(line[:first], ' ') + 1
	printed, outcome, _ := s.readPrinted(literal.ReadFields, at)
	if outcome != taken {
		return outcome
	}
	fields := tape.Parse(printed.JSON)
	const classAndTwoFields = 3
	if fields.Len() < classAndTwoFields || !slices.ContainsFunc([]string{"content", "parts", "choices", "candidates", "output", "message", "messages"}, fields.Has) {
		return absent
	}
	return s.emitPrinted(printed, s.rest[at:], at, printed.End)
}

// takeLoneCalls reads a list of calls that was cut out of its message, if the text has no other value.
// Beside others it would only repeat what they hold.
func (s *scanner) takeLoneCalls(list tape.Value, at, length int) attempt {
	key := s.loneCallsKey(list)
	switch {
	case key == "" || strings.ContainsAny(s.rest[at+length:], "{(") || strings.Contains(list.Raw(), `"tool_result"`):
		return absent
	case s.mayGrow():
		return needsMore
	}
	return s.emitRewritten(`{"role":"assistant","`+key+`":`+list.Raw()+"}", at, length)
}

// loneCallsKey is the key under which a message would hold the log's first value, if that is a list of calls.
func (s *scanner) loneCallsKey(list tape.Value) string {
	if s.hadValue || list.Kind() != tape.Array {
		return ""
	}
	switch last := list.At(list.Len() - 1); {
	case last.Has("id") && last.Get("function").Has("arguments"):
		return "tool_calls"
	case last.Get("type").Str() == "tool_use" && last.Has("id") && last.Has("input"):
		return "content"
	}
	return ""
}

// hasPythonField tells a line of a model's fields from one of logfmt.
func hasPythonField(line string) bool {
	return strings.Contains(line, "='") || strings.Contains(line, "=None") || strings.Contains(line, "=[") || strings.Contains(line, "={}") ||
		strings.HasSuffix(trimRight(line), "(")
}

// noteCut remembers a line of dots, or of brackets that close what the text never opened.
func (s *scanner) noteCut(text string) {
	isDots := slices.Contains([]string{"...", "…"}, strings.TrimSuffix(text, ","))
	closesUnopened := (!s.hadValue || s.headless) && text != "" && strings.Trim(text, "]}, ") == ""
	if isDots || closesUnopened {
		s.cutAt, s.oneLine = s.line, false
	}
	s.headless = s.headless || closesUnopened
}

// startsInList spots a text whose first value is a result, and goes on as if that stood in a list. Its call came earlier.
func (s *scanner) startsInList(first Record, at int) bool {
	if s.hadValue || s.item > 0 || !isResult(first.Value) {
		return false
	}
	after := strings.TrimLeft(s.rest[min(len(s.rest), at+len(first.Text)):], " \t\r\n")
	return after != "" && strings.IndexByte(",]}", after[0]) >= 0
}

func isResult(message tape.Value) bool {
	return message.Get("role").Str() == "tool" || message.Get("content").At(0).Has("tool_use_id") ||
		message.Get("type").Str() == "function_call_output"
}

// reportCut tells of that line if a message comes next, since its other half may have been there.
func (s *scanner) reportCut(next tape.Value) {
	if isResult(next) || s.hadValue && next.Has("role") {
		s.records = append(s.records, Record{Kind: Broken, Cause: "messages are left out here: paste the whole list", Offset: s.offset, Line: s.cutAt, Arrived: s.arrived})
	}
	s.cutAt = 0
}
