package journal

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Pi has a message or an event on each line, and its lines form a tree.
var Pi = &engine.Journal{
	Name:    "pi",
	Summary: "pi session files, and pi --mode json",
	Claims: func(line tape.Value) bool {
		kind, m := line.Get("type").Str(), line.Get("message")
		if kind == "session" {
			return line.Has("cwd") && line.Has("id")
		}
		if slices.Contains(piEvents, kind) {
			return true
		}
		if !m.Has("role") {
			return false
		}
		isStreamed := isPiMessageType(kind) && m.Get("timestamp").Kind() == tape.Number
		return isStreamed || line.Has("parentId")
	},
	NeedsHeader: func(line tape.Value) bool {
		isHeader := line.Has("cwd") && !line.Has("message")
		return !isHeader && !isPiMessageType(line.Get("type").Str())
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &piReader{current: newCurrent(h, "pi", dialect.Pi.Promises)}
	},
}

// piEvents are the types of line, besides the header, that hold no message of their own.
var piEvents = []string{
	"tool_execution_start", "tool_execution_update", "tool_execution_end", "agent_end",
	"model_change", "thinking_level_change", "compaction", "branch_summary", "custom", "custom_message", "label", "session_info",
}

func isPiMessageType(kind string) bool {
	return slices.Contains([]string{"message", "message_start", "message_update", "message_end", "turn_end"}, kind)
}

type piReader struct {
	current
	turnsAt    map[uint64]int // by the hash of an entry's ID: how many turns there were after it
	lastResult trace.Time
	message    message.Message
}

func (r *piReader) Read(line tape.Value) engine.Outcome {
	kind, previous := line.Get("type").Str(), r.Conversation
	if kind == "session" {
		r.begin(line.Get("id").Str(), line)
	}
	r.ensure(line)
	if r.Conversation != previous {
		r.turnsAt = map[uint64]int{}
	}
	// An entry that follows an older one than the last starts a branch.
	if turns, known := r.turnsAt[idHash(line.Get("parentId"))]; known && turns < len(r.Trace().Turns) {
		r.Rewind(turns)
	}
	outcome := engine.Handled
	switch {
	case kind == "message", kind == "message_end", line.Has("parentId") && line.Get("message").Has("role"):
		r.readMessage(line)
	case kind == "compaction":
		r.Say(trace.System, r.Hold(message.Compacted), line)
	case isPiMessageType(kind), slices.Contains(piEvents, kind), kind == "session":
		outcome = engine.Bookkeeping
	default:
		outcome = engine.Unknown
	}
	if line.Has("parentId") {
		r.turnsAt[idHash(line.Get("id"))] = len(r.Trace().Turns)
	}
	return outcome
}

func (r *piReader) readMessage(line tape.Value) {
	const collected = 5 * time.Millisecond
	m := &r.message
	m.Reset(line)
	dialect.DecodePi(line.Get("message"), m)
	// The message's own timestamp is when generation began.
	at := field.RecordTime(line)
	// Results are collected in call order: one written right after another had finished earlier, at an unknown time.
	if m.Role != trace.Tool || field.TimeBetween(r.lastResult, at) > collected {
		m.Time = at
	}
	r.lastResult = 0
	if m.Role == trace.Tool {
		r.lastResult = at
	}
	r.Add(m, "")
}
