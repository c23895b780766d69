package format

import (
	"io"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/journal"
)

// Export says what to write of a trace. The zero value writes all of it.
type Export struct {
	// Text, if it is set, is given every text of the log before it is written.
	Text func(string) string
	// NoPayloads keeps only IDs, tools, status, order and latency.
	NoPayloads bool
}

// Write writes a trace as crosswire JSONL. Read back, it has the same calls and findings.
func (e Export) Write(out io.Writer, t *trace.Trace) error { return journal.Export(e).Write(out, t) }
