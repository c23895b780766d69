package format

import (
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var geminiCLI = &journal{
	name:    "gemini-cli",
	summary: "Gemini CLI chats, as one document or as lines, and --output-format stream-json",
	claims: func(record tape.Value) bool {
		switch record.Get("type").Str() {
		case "gemini":
			return record.Has("id")
		case "user", "info", "error", "warning":
			return record.Has("id") && record.Has("timestamp") && record.Has("content") && !record.Has("role")
		}
		return record.Has("projectHash") && record.Has("sessionId") || record.Has("$set") || record.Has("$rewindTo")
	},
	open: func(r *reader) journalReader {
		return &geminiCLIReader{current: r.current("gemini-cli", trace.Promises{IDs: true, Times: true, ApprovalInTimes: true})}
	},
}

type geminiCLIReader struct {
	current
	seen    map[string]*geminiCLIMessage
	message message
}

// geminiCLIMessage is how much of a message has been read. The log writes it again whenever it changes.
type geminiCLIMessage struct {
	turn          int
	said, thought bool
	batchTime     trace.Time // of the calls last read
	key           string
}

func (r *geminiCLIReader) read(record tape.Value) {
	if record.Has("projectHash") && r.begin(record.Get("sessionId").Str(), record) || r.ensure(record) {
		r.seen = map[string]*geminiCLIMessage{}
	}
	if target := r.seen[record.Get("$rewindTo").Str()]; target != nil && record.Has("$rewindTo") {
		r.Rewind(target.turn)
	}
	for _, m := range firstSet(record.Get("$set"), record).Get("messages").Items() {
		r.readMessage(m)
	}
	if record.Has("type") {
		r.readMessage(record)
	}
}

func (r *geminiCLIReader) readMessage(record tape.Value) {
	id, m := record.Get("id").Str(), &r.message
	state := r.seen[id]
	if state == nil || id == "" {
		state = &geminiCLIMessage{turn: len(r.Trace().Turns), key: r.newKey()}
		r.seen[strings.Clone(id)] = state
	}
	m.reset(record)
	m.time, m.model = recordTime(record), record.Get("model").Str()
	switch content := record.Get("content"); record.Get("type").Str() {
	case "gemini":
		m.role = trace.Assistant
	case "user":
		if strings.HasPrefix(content.At(0).Get("text").Raw(), `"<session_context>`) {
			m.role = trace.System
		}
	default:
		m.role = trace.System
	}
	for _, thought := range record.Get("thoughts").Items() {
		if !state.thought {
			m.say(reasoningPart, thought.Get("description"))
		}
	}
	before := len(m.parts)
	if state.thought = state.thought || before > 0; !state.said {
		sayContent(m, record.Get("content"))
		state.said = len(m.parts) > before
	}
	r.add(m, trace.NoMessage, state.key)
	r.readCalls(record, state)
}

// readCalls splits a message's calls into batches by when they were recorded: one message may hold several responses.
func (r *geminiCLIReader) readCalls(record tape.Value, state *geminiCLIMessage) {
	const sameBatch = 50 * time.Millisecond
	var batch []tape.Value
	for _, entry := range record.Get("toolCalls").Items() {
		id := entry.Get("id").Text()
		if known := r.Find(id, false); known != nil && (int(known.Turn.Index) >= state.turn || isUniqueID(id)) {
			if known.Result == nil {
				r.answer(record, entry, known, 0)
			}
			continue
		}
		at := recordTime(entry)
		if state.batchTime != 0 && timeBetween(state.batchTime, at) > sameBatch {
			r.readBatch(record, batch, state.key)
			batch, state.key, r.message.time = nil, r.newKey(), 0
		}
		batch, state.batchTime = append(batch, entry), at
	}
	r.readBatch(record, batch, state.key)
}

func (r *geminiCLIReader) readBatch(record tape.Value, entries []tape.Value, key string) {
	calls := make([]*trace.Call, len(entries))
	for i, entry := range entries {
		calls[i] = r.Call(trace.CallEvent{
			ID: entry.Get("id").Text(), Tool: entry.Get("name").Str(), Arguments: r.span(entry.Get("args")),
			Time: r.message.time, Place: within(placeOf(record, trace.NoMessage), entry), Key: key,
		})
	}
	for i, entry := range entries {
		var at trace.Time
		// An entry's time is its whole batch's.
		if len(calls[i].Turn.Calls) == 1 {
			at = recordTime(entry)
		}
		r.answer(record, entry, calls[i], at)
	}
}

func (r *geminiCLIReader) answer(record, entry tape.Value, call *trace.Call, at trace.Time) {
	status, final := statusNamed(entry.Get("status").Str())
	if !final || status == trace.Pending {
		return
	}
	result := entry.Get("result")
	payload, _ := geminiOutcome(firstSet(result.At(0), result).Get("functionResponse").Get("response"))
	if status == trace.OK && strings.Contains(call.Tool, "shell") {
		status, _ = exitCodeAfter(tail(payload), "Exit Code:")
	}
	r.Result(trace.ResultEvent{
		ID: call.ID, Call: call, Payload: r.span(firstSet(payload, result)), Status: status, Time: at,
		Place: within(placeOf(record, trace.NoMessage), firstSet(result, entry)),
	})
}
