package source

import (
	"strings"

	"github.com/go-logfmt/logfmt"
)

// takeLogfmt reads a line of key=value pairs as a JSON object, if it may hold a record or be one.
// Words before the first pair are its prefix.
func (s *scanner) takeLogfmt(line string) attempt {
	first := strings.IndexAny(line, `={"`)
	if s.midLine || first < 1 || line[first] != '=' {
		return absent
	}
	at := strings.LastIndexByte(line[:first], ' ') + 1
	pairs := line[at:]
	quote := strings.IndexByte(pairs, '"')
	if quote > 0 && pairs[quote-1] != '=' {
		return absent
	}
	isMessage := strings.Contains(pairs, "role=") && strings.Contains(pairs, "content=")
	if !strings.Contains(pairs, `{\"`) && !strings.Contains(pairs, "call_id=") && !isMessage {
		return absent
	}
	var names, values []string
	decoder := logfmt.NewDecoderSize(strings.NewReader(pairs), len(pairs)+1)
	decoder.ScanRecord()
	for decoder.ScanKeyval() {
		name := string(decoder.Key())
		if decoder.Value() == nil && !strings.Contains(pairs, name+"=") {
			return absent // A word among the pairs makes it prose.
		}
		names, values = append(names, name), append(values, string(decoder.Value()))
	}
	if decoder.Err() == nil {
		return s.emitRewritten(string(appendObject(nil, names, values)), at, len(pairs))
	}
	if !hasLogKey(strings.ReplaceAll(pairs, `\"`, `"`)) || strings.Contains(pairs, `{"`) {
		return absent
	}
	s.broken(0, "the logfmt line is broken: "+strings.Replace(decoder.Err().Error(), " on line 1", "", 1))
	s.finishLine(len(line))
	return taken
}
