package journal

import (
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// GeminiCLI is a saved chat, in which a message is written again whenever it changes.
var GeminiCLI = &engine.Journal{
	Name:    "gemini-cli",
	Summary: "Gemini CLI chats, as one document or as lines, and --output-format stream-json",
	Claims: func(record tape.Value) bool {
		switch record.Get("type").Str() {
		case "gemini":
			return record.Has("id")
		case "user", "info", "error", "warning":
			return record.Has("id") && record.Has("timestamp") && record.Has("content") && !record.Has("role")
		}
		isHeader := record.Has("projectHash") && record.Has("sessionId")
		return isHeader || record.Has("$set") || record.Has("$rewindTo")
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &geminiCLIReader{current: newCurrent(h, "gemini-cli", trace.Promises{IDs: true, Times: true, ApprovalInTimes: true})}
	},
}

type geminiCLIReader struct {
	current
	seen    map[string]*geminiCLIMessage
	message message.Message
}

// geminiCLIMessage is how much of a message has been read. The log writes it again whenever it changes.
type geminiCLIMessage struct {
	turn          int
	said, thought bool
	batchTime     trace.Time // of the calls last read
	key           string
}

func (r *geminiCLIReader) Read(record tape.Value) engine.Outcome {
	previous := r.Conversation
	if record.Has("projectHash") {
		r.begin(record.Get("sessionId").Str(), record)
	}
	r.ensure(record)
	if r.Conversation != previous {
		r.seen = map[string]*geminiCLIMessage{}
	}
	if target := r.seen[record.Get("$rewindTo").Str()]; target != nil && record.Has("$rewindTo") {
		r.Rewind(target.turn)
	}
	for _, m := range field.First(record.Get("$set"), record).Get("messages").Items() {
		r.readMessage(m)
	}
	if record.Has("type") {
		r.readMessage(record)
	}
	return engine.Handled
}

func (r *geminiCLIReader) readMessage(record tape.Value) {
	id, m := record.Get("id").Str(), &r.message
	state := r.seen[id]
	if state == nil || id == "" {
		state = &geminiCLIMessage{turn: len(r.Trace().Turns), key: r.NewKey()}
		r.seen[strings.Clone(id)] = state
	}
	m.Reset(record)
	m.Time, m.Model = field.RecordTime(record), record.Get("model").Str()
	switch content := record.Get("content"); record.Get("type").Str() {
	case "gemini":
		m.Role = trace.Assistant
	case "user":
		if strings.HasPrefix(content.At(0).Get("text").Raw(), `"<session_context>`) {
			m.Role = trace.System
		}
	default:
		m.Role = trace.System
	}
	for _, thought := range record.Get("thoughts").Items() {
		if !state.thought {
			m.Say(message.ReasoningPart, thought.Get("description"))
		}
	}
	before := len(m.Parts)
	state.thought = state.thought || before > 0
	if !state.said {
		m.SayContent(record.Get("content"))
		state.said = len(m.Parts) > before
	}
	r.takeLoadedParts(record)
	r.Add(m, state.key)
	r.readCalls(record, state)
}

// takeLoadedParts adds the calls and results of a history that was loaded, which are parts of its content.
func (r *geminiCLIReader) takeLoadedParts(record tape.Value) {
	for _, p := range record.Get("content").Items() {
		call, result := p.Get("functionCall"), p.Get("functionResponse")
		known := r.Find(field.First(call, result).Get("id").Text(), false)
		isNewCall := call.Exists() && known == nil && !record.Has("toolCalls")
		if isNewCall || result.Exists() && known != nil && known.Result == nil {
			dialect.DecodeGeminiPart(p, &r.message)
			r.message.Time = 0 // It is when the history was loaded.
		}
	}
}

// readCalls splits a message's calls into batches by when they were recorded: one message may hold several responses.
func (r *geminiCLIReader) readCalls(record tape.Value, state *geminiCLIMessage) {
	const sameBatch = 50 * time.Millisecond
	var batch []tape.Value
	for _, entry := range record.Get("toolCalls").Items() {
		id := entry.Get("id").Text()
		known := r.Find(id, false)
		wasRead := known != nil && (int(known.Turn.Index) >= state.turn || field.IsUniqueID(id))
		if wasRead {
			if known.Result == nil {
				r.answer(record, entry, known, 0)
			}
			continue
		}
		at := field.RecordTime(entry)
		if state.batchTime != 0 && field.TimeBetween(state.batchTime, at) > sameBatch {
			r.readBatch(record, batch, state.key)
			state.key = r.NewKey()
			batch, r.message.Time = nil, 0
		}
		batch = append(batch, entry)
		state.batchTime = at
	}
	r.readBatch(record, batch, state.key)
}

func (r *geminiCLIReader) readBatch(record tape.Value, entries []tape.Value, key string) {
	calls := make([]*trace.Call, len(entries))
	for i, entry := range entries {
		calls[i] = r.Call(trace.CallEvent{
			ID: entry.Get("id").Text(), Tool: entry.Get("name").Str(), Arguments: r.Span(entry.Get("args")),
			Time: r.message.Time, Place: message.Within(message.PlaceOf(record), entry), Key: key,
		})
	}
	for i, entry := range entries {
		var at trace.Time
		// An entry's time is its whole batch's.
		if len(calls[i].Turn.Calls) == 1 {
			at = field.RecordTime(entry)
		}
		r.answer(record, entry, calls[i], at)
	}
}

func (r *geminiCLIReader) answer(record, entry tape.Value, call *trace.Call, at trace.Time) {
	status, final := field.StatusNamed(entry.Get("status").Str())
	if !final || status == trace.Pending {
		return
	}
	result := entry.Get("result")
	own := field.First(result.At(0), result)
	// Once the history is synced, each entry holds its whole batch's results.
	for _, p := range result.Items() {
		if p.Get("functionResponse").Get("id").Text() == call.ID {
			own = p
			break
		}
	}
	payload, _ := dialect.GeminiOutcome(own.Get("functionResponse").Get("response"))
	if status == trace.OK && strings.Contains(call.Tool, "shell") {
		status, _ = field.ExitCodeAfter(field.Tail(payload), "Exit Code:")
	}
	r.Result(trace.ResultEvent{
		ID: call.ID, Call: call, Payload: r.Span(field.First(payload, result)), Status: status, Time: at,
		Place: message.Within(message.PlaceOf(record), field.First(result, entry)),
	})
}
