package report

import (
	"bytes"
	"encoding/json"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

var jsonl = &Format{
	Name: "jsonl", listsCalls: true, carriesOmissions: true,
	trace: func(out []byte, t *digest.Trace, _ Style) []byte { return append(appendJSON(out, t), '\n') },
}

var jsonDocument = &Format{
	Name: "json", listsCalls: true, separator: ",",
	head:  func(out []byte) []byte { return append(out, `{"traces":[`...) },
	trace: func(out []byte, t *digest.Trace, _ Style) []byte { return appendJSON(append(out, '\n'), t) },
	foot: func(out []byte, end Summary, _ Style) []byte {
		type problem struct {
			Source string `json:"source"`
			Line   int    `json:"line,omitempty"`
			Cause  string `json:"cause"`
		}
		problems := []problem{}
		for _, p := range end.Problems {
			problems = append(problems, problem{p.Source, p.Line, p.Cause})
		}
		out = appendJSON(append(out, "\n],\"problems\":"...), problems)
		return append(appendJSON(append(out, `,"summary":`...), end.Totals), "}\n"...)
	},
}

// appendJSON appends a value on one line, as JSON that is also safe to print.
func appendJSON[T any](out []byte, value T) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Reports hold only strings, finite numbers and times between 1973 and 2262.
	}
	return plain.AppendJSON(out, bytes.TrimSuffix(buffer.Bytes(), []byte("\n")))
}
