package journal

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// OpenCodeRun has a line for each part. A tool's comes when it has finished.
var OpenCodeRun = &engine.Journal{
	Name:   dialect.OpenCode.Name,
	Claims: func(line tape.Value) bool { return line.Has("sessionID") && line.Get("part").Has("messageID") },
	Open: func(h engine.Host) engine.JournalReader {
		return &openCodeRunReader{newByName(h, dialect.OpenCode.Name, dialect.OpenCode.Promises)}
	},
}

type openCodeRunReader struct{ sessions *byName }

func (r *openCodeRunReader) Read(line tape.Value) engine.Outcome {
	p := line.Get("part")
	m := message.Message{Role: trace.Assistant, At: line, Time: field.RecordTime(line)}
	dialect.DecodeLoneOpenCodePart(p, &m)
	r.sessions.named(line.Get("sessionID").Str(), line).Add(&m, p.Get("messageID").Str())
	return engine.Handled
}
