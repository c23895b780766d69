package format

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var piPromises = trace.Promises{IDs: true, Times: true}

var piMessages = &dialect{
	name:     "pi",
	promises: piPromises,
	claims: func(m tape.Value) confidence {
		if m.Get("role").Str() == "toolResult" {
			return certain
		}
		for _, block := range m.Get("content").Items() {
			if block.Get("type").Str() == "toolCall" {
				return certain
			}
		}
		return foreign
	},
	decode: decodePi,
}

func decodePi(m tape.Value, out *message) {
	content := m.Get("content")
	switch m.Get("role").Str() {
	case "toolResult":
		out.role = trace.Tool
		out.result(m, m.Get("toolCallId").Text(), blocksBody(content), errorIf(m.Get("isError").Bool())).tool = m.Get("toolName").Str()
	case "assistant":
		out.role, out.model = trace.Assistant, m.Get("model").Str()
		sayContent(out, content)
		for _, block := range content.Items() {
			if block.Get("type").Str() != "toolCall" && !block.Has("arguments") {
				continue
			}
			call := out.call(block, block.Get("id").Text(), block.Get("name").Str(), block.Get("arguments"))
			if stop := m.Get("stopReason").Str(); stop == "aborted" || stop == "error" {
				call.status = trace.Cancelled
			}
		}
	case "user":
		sayContent(out, content)
	default:
		out.unknown = m.Has("toolCallId")
	}
}

var pi = &journal{
	name:    "pi",
	summary: "pi session files, and pi --mode json",
	claims: func(line tape.Value) bool {
		kind, m := line.Get("type").Str(), line.Get("message")
		switch kind {
		case "session":
			return line.Has("cwd") && line.Has("id")
		case "tool_execution_start", "tool_execution_update", "tool_execution_end", "agent_end",
			"model_change", "thinking_level_change", "compaction", "branch_summary", "custom", "custom_message", "label", "session_info":
			return true
		}
		return m.Has("role") && (line.Has("parentId") || isPiMessageType(kind) && m.Get("timestamp").Kind() == tape.Number)
	},
	needsHeader: func(line tape.Value) bool {
		return !isPiMessageType(line.Get("type").Str()) && (!line.Has("cwd") || line.Has("message"))
	},
	open: func(r *reader) journalReader { return &piReader{current: r.current("pi", piPromises)} },
}

func isPiMessageType(kind string) bool {
	return slices.Contains([]string{"message", "message_start", "message_update", "message_end", "turn_end"}, kind)
}

type piReader struct {
	current
	turnsAt    map[uint64]int // by the hash of an entry's ID: how many turns there were after it
	lastResult trace.Time
	message    message
}

func (r *piReader) read(line tape.Value) {
	kind := line.Get("type").Str()
	if kind == "session" && r.begin(line.Get("id").Str(), line) || r.ensure(line) {
		r.turnsAt = map[uint64]int{}
	}
	// An entry that follows an older one than the last starts a branch.
	if turns, known := r.turnsAt[uuidHash(line.Get("parentId"))]; known && turns < len(r.Trace().Turns) {
		r.Rewind(turns)
	}
	switch {
	case kind == "message", kind == "message_end", line.Has("parentId") && line.Get("message").Has("role"):
		r.readMessage(line)
	case kind == "compaction":
		r.say(trace.System, r.Hold(compacted), line)
	}
	if line.Has("parentId") {
		r.turnsAt[uuidHash(line.Get("id"))] = len(r.Trace().Turns)
	}
}

func (r *piReader) readMessage(line tape.Value) {
	const collected = 5 * time.Millisecond
	m := &r.message
	m.reset(line)
	decodePi(line.Get("message"), m)
	// The message's own timestamp is when generation began.
	at := recordTime(line)
	// Results are collected in call order: one written right after another had finished earlier, at an unknown time.
	if m.role != trace.Tool || timeBetween(r.lastResult, at) > collected {
		m.time = at
	}
	if r.lastResult = 0; m.role == trace.Tool {
		r.lastResult = at
	}
	r.add(m, trace.NoMessage, "")
}
