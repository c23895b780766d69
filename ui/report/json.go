package report

import (
	"bytes"
	"encoding/json"

	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

var jsonl = &Format{
	Name: "jsonl", ListsCalls: true,
	trace: func(out []byte, t *digest.Trace, _ Style) []byte { return append(appendJSON(out, t), '\n') },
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
