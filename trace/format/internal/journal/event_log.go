package journal

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Events is any log that gives its calls and results the usual field names.
var Events = &engine.Journal{
	Name:      "events",
	Summary:   "Plain event logs: a call or a result to a record, joined by ID or alias",
	SharesLog: true,
	Fallback:  true,
	OneEvent:  true,
	Claims: func(record tape.Value) bool {
		if record.Has("tool_call_id") && record.Has("content") && !record.Has("role") && !record.Has("additional_kwargs") {
			return true // The commonest record needs no closer look.
		}
		e := eventOf(record)
		return e.isCall || e.isResult
	},
	// Any program writes a result or a status. One that names no call is an event only among others.
	NeedsHeader: func(record tape.Value) bool {
		if record.First("tool_call_id", "call_id", "tool_use_id", "toolCallId", "callId").Exists() {
			return false
		}
		e := eventOf(record)
		return !e.isCall && !e.namesCall
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &eventReader{host: h, conversations: newByName(h, "events", eventPromises)}
	},
}

// eventFields is the members of a record that may tell what event it is, by their usual names.
type eventFields struct {
	callID, alias, plainID, tool, name tape.Value
	failure, structured, state, flag   tape.Value
	kind                               string // all its words for its type
}

// gather walks a record once. It reports false for one that belongs to another kind of format.
func (f *eventFields) gather(e *event) bool {
	for key, value := range e.record.Members() {
		switch key {
		case "role", "messages", "jsonrpc", "additional_kwargs", literal.ClassKey:
			return false
		case "tool_call_id", "call_id", "tool_use_id", "toolCallId", "callId":
			f.callID = value
		case "request_alias":
			f.alias = value
		case "id":
			f.plainID = value
		case "tool", "tool_name", "toolName":
			f.tool = value
		case "name":
			f.name = value
		case "function":
			if arguments := value.Get("arguments"); arguments.Exists() {
				f.tool, e.arguments = value.Get("name"), arguments
			}
		case "arguments", "args", "input", "tool_input", "params", "parameters":
			e.arguments = value
		case "request":
			e.echo = value
		case "result", "content", "output", "response", "tool_response":
			e.payload = value
		case "structuredContent":
			f.structured = value
		case "error", "err":
			f.failure = value
		case "status":
			f.state = value
		case "is_error", "isError":
			f.flag = value
		case "started_at", "start_time", "startTime", "start":
			e.start = value
		case "completed_at", "finished_at", "ended_at", "end_time", "endTime", "end":
			e.end = value
		case "type", "event", "kind":
			f.kind += strings.ToLower(value.Str())
		}
	}
	return true
}

// isTyped reports that the record's type speaks of tools.
func (f *eventFields) isTyped() bool {
	return strings.Contains(f.kind, "tool") || strings.Contains(f.kind, "call") || strings.Contains(f.kind, "result")
}

// identify finds an event's ID and tool. Without other signs, a name with parameters is a tool's definition, and an id is anything's.
func (f *eventFields) identify(e *event, isTyped bool) (id, tool tape.Value) {
	id, tool = field.First(f.alias, f.structured.Get("request_alias"), e.arguments.Get("request_alias"), f.callID), f.tool
	hasID := id.Exists() || isTyped && f.plainID.Exists()
	if hasID || e.record.Has("arguments") {
		tool = field.First(tool, f.name)
	}
	hasOutcome := f.state.Exists() && e.record.Has("content")
	if tool.Exists() || isTyped || hasOutcome {
		id = field.First(id, f.plainID)
	}
	return id, tool
}

// tellsOfFailure looks in every place but the word of the status.
func (f *eventFields) tellsOfFailure(e *event) bool {
	if code, _ := f.state.Float(); code >= 400 || field.ExitFailed(e.record.First("exit_code", "exitCode")) {
		return true
	}
	isFlagged := f.flag.Bool() || e.payload.Get("isError").Bool() || e.record.First("ok", "success").Kind() == tape.False
	return isFlagged || field.IsSet(f.failure)
}

func eventOf(record tape.Value) event {
	e := event{record: record}
	var f eventFields
	if !f.gather(&e) {
		return event{}
	}
	f.structured = field.First(f.structured, e.payload.Get("structuredContent"))
	isTyped := f.isTyped()
	id, tool := f.identify(&e, isTyped)
	e.id, e.tool = id.Text(), tool.Str()
	if f.structured.Exists() && !record.Has("result") {
		e.payload = f.structured
	}
	status, named := field.StatusNamed(f.state.Str())
	if status == trace.OK && f.tellsOfFailure(&e) {
		status = trace.Error
	}
	if !e.payload.Exists() && field.IsSet(f.failure) {
		e.payload = f.failure
	}
	e.status = status
	e.inProgress = status == trace.Pending || field.IsInterim(f.kind)

	ends := e.payload.Kind() != tape.Absent || named && !e.inProgress
	begins := !ends && (e.id != "" || isTyped)
	e.isCall = e.tool != "" && (e.arguments.Kind() != tape.Absent || begins)
	isProgress := e.inProgress && !e.isCall
	namesCall := id.Exists() || e.tool != ""
	e.isResult = (ends || isProgress) && (namesCall || e.isBareResult())
	isCallsID := id.Exists() && (id != f.plainID || e.tool != "" || strings.Contains(f.kind, "tool"))
	e.namesCall = isCallsID || e.echo.Exists() && e.tool != ""
	return e
}

// isBareResult spots a result with no ID or tool: it repeats its request, or holds little else.
func (e *event) isBareResult() bool {
	if e.record.Has("resultType") || e.payload.Has("_raw") {
		return false // This is a log store's answer to a query, with the log inside it.
	}
	return e.record.Has("result") && (e.echo.Exists() || e.record.Len() <= 3)
}

type eventReader struct {
	host          engine.Host
	conversations *byName
	message       message.Message
}

func (r *eventReader) Read(record tape.Value) engine.Outcome {
	e := eventOf(record)
	e.duration, e.timed = field.RecordDuration(record)
	e.addTo(r.conversationOf(e.record, r.host.KeyOf(record)), r.host.TimeOf(record))
	if e.inProgress {
		return engine.Bookkeeping
	}
	return engine.Handled
}

func (r *eventReader) conversationOf(record tape.Value, key string) *message.Conversation {
	if c := r.conversations.open[key]; c != nil {
		c.TakeUp()
		return c
	}
	// Messages that came before the first event looked like a log of their own.
	if c := r.host.Threads().Take(key); c != nil {
		t := c.Trace()
		t.Format, t.Promises = r.conversations.format, eventPromises
		t.Promises.JoinedMidway = false
		r.conversations.keep(key, c)
	}
	return r.conversations.named(key, record)
}

// ReadMessage adds what the user or the assistant says between the events.
func (r *eventReader) ReadMessage(record tape.Value, mayStart bool) bool {
	role, known := field.RoleNamed(record.First("role", "type", "event").Str())
	if !known {
		return false
	}
	key := r.host.KeyOf(record)
	isPlainText := role != trace.Tool && record.Get("content").Kind() == tape.String && !record.Has("tool_calls")
	starts := mayStart && isPlainText && !r.host.Threads().Has(key)
	if r.conversations.open[key] == nil && !starts {
		return false
	}
	m := &r.message
	m.Reset(record)
	m.Role, m.Time = role, r.host.TimeOf(record)
	switch {
	case role == trace.Tool:
		dialect.DecodeOpenAIResult(record, m)
	case record.Has("tool_calls"):
		dialect.DecodeOpenAIAssistant(record, m)
	default:
		m.SayContent(record.First("content", "text", "message"))
	}
	c := r.conversations.named(key, record)
	if len(c.Trace().Turns) == 0 {
		c.Trace().Promises.JoinedMidway = false
	}
	takeTold(c, m)
	c.Add(m, "")
	return true
}
