package format

import (
	"cmp"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var eventLog = &journal{
	name:    "events",
	summary: "Plain event logs: a call or a result to a record, joined by ID or alias",
	claims: func(record tape.Value) bool {
		if record.Has("tool_call_id") && record.Has("content") && !record.Has("role") {
			return true // The commonest record needs no closer look.
		}
		e := readEvent(record)
		return e.isCall || e.isResult
	},
	open: func(r *reader) journalReader {
		return &eventReader{reader: r, conversations: r.keyed("events", eventPromises)}
	},
}

// Results of an event log are written as they land, and it may start anywhere.
var eventPromises = trace.Promises{CompletionOrder: true, Overlap: true, JoinedMidway: true}

// event is a record of a plain log. It may be a call and its result at once.
type event struct {
	record                       tape.Value
	id, tool                     string
	arguments, echo, payload     tape.Value
	start, end                   tape.Value
	status                       trace.Status
	duration                     time.Duration
	timed                        bool
	isCall, isResult, inProgress bool
}

func readEvent(record tape.Value) event {
	e := event{record: record}
	var callID, alias, plainID, tool, name, failure, structured, state, flag tape.Value
	kind := ""
	for key, value := range record.Members() {
		switch key {
		case "role", "messages", "jsonrpc":
			return event{}
		case "tool_call_id", "call_id", "tool_use_id", "toolCallId", "callId":
			callID = value
		case "request_alias":
			alias = value
		case "id":
			plainID = value
		case "tool", "tool_name", "toolName":
			tool = value
		case "name":
			name = value
		case "function":
			if arguments := value.Get("arguments"); arguments.Exists() {
				tool, e.arguments = value.Get("name"), arguments
			}
		case "arguments", "args", "input", "tool_input", "params", "parameters":
			e.arguments = value
		case "request":
			e.echo = value
		case "result", "content", "output", "response", "tool_response":
			e.payload = value
		case "structuredContent":
			structured = value
		case "error":
			failure = value
		case "status":
			state = value
		case "is_error", "isError":
			flag = value
		case "started_at", "start_time", "startTime", "start":
			e.start = value
		case "completed_at", "finished_at", "ended_at", "end_time", "endTime", "end":
			e.end = value
		case "type", "event", "kind":
			kind += strings.ToLower(value.Str())
		}
	}
	if !structured.Exists() {
		structured = e.payload.Get("structuredContent")
	}
	id := firstSet(alias, structured.Get("request_alias"), e.arguments.Get("request_alias"), callID)
	typed := strings.Contains(kind, "tool") || strings.Contains(kind, "call") || strings.Contains(kind, "result")
	// Without a word that says so, a name with parameters is a tool's definition, and an id is anything's.
	if id.Exists() || typed && plainID.Exists() || record.Has("arguments") {
		tool = firstSet(tool, name)
	}
	if tool.Exists() || typed || state.Exists() && record.Has("content") {
		id = firstSet(id, plainID)
	}
	e.id, e.tool = id.Text(), tool.Str()
	if structured.Exists() && !record.Has("result") {
		e.payload = structured
	}
	status, named := statusNamed(state.Str())
	code, _ := state.Float()
	if status == trace.OK && (isSet(failure) || flag.Bool() || e.payload.Get("isError").Bool() || code >= 400 ||
		exitFailed(record.First("exit_code", "exitCode")) || record.First("ok", "success").Kind() == tape.False) {
		status = trace.Error
	}
	if !e.payload.Exists() && isSet(failure) {
		e.payload = failure
	}
	e.status = status
	e.inProgress = status == trace.Pending || strings.Contains(kind, "progress")
	ends := e.payload.Kind() != tape.Absent || named && !e.inProgress
	e.isCall = e.tool != "" && (e.arguments.Kind() != tape.Absent || !ends && (e.id != "" || typed))
	e.isResult = (ends || e.inProgress && !e.isCall) && (id.Exists() || e.tool != "" || e.echo.Exists() && record.Has("result") || record.Has("result") && record.Len() <= 3)
	return e
}

type eventReader struct {
	*reader
	conversations *keyed
	message       message
}

func (r *eventReader) conversationOf(record tape.Value, key string) *conversation {
	if c := r.conversations.open[key]; c != nil {
		return c
	}
	// Messages that came before the first event looked like a log of their own.
	if th := r.threads.byKey[key]; th != nil {
		th.release()
		t := th.Trace()
		t.Format, t.Promises = r.conversations.format, eventPromises
		t.Promises.JoinedMidway = false
		r.conversations.keep(key, th.conversation)
	}
	return r.conversations.named(key, record)
}

func (r *eventReader) read(record tape.Value) {
	e := readEvent(record)
	e.duration, e.timed = recordDuration(record)
	r.apply(e, r.keyOf(record), r.timeOf(record))
}

func (r *eventReader) apply(e event, key string, at trace.Time) {
	c, place := r.conversationOf(e.record, key), placeOf(e.record, trace.NoMessage)
	t := c.Trace()
	c.describe("", e.record.Get("model").Str())
	duration, timed := e.duration, e.timed
	start, end := timeOf(e.start), timeOf(e.end)
	t.Promises.Times = t.Promises.Times || cmp.Or(at, start, end) != 0
	// A result or a progress report may repeat its call's tool and arguments.
	if known := c.Find(e.id, false); known != nil && (e.isResult || e.inProgress && known.Result == nil) && known.Tool == cmp.Or(e.tool, known.Tool) {
		if e.isCall && (known.Result == nil || tape.Canonical(t.Text(known.Arguments)) == tape.Canonical(e.arguments.Text())) {
			e.isCall, e.echo = false, e.arguments
		}
	}
	if e.isCall {
		call := trace.CallEvent{ID: e.id, Tool: e.tool, Arguments: c.span(e.arguments), Time: cmp.Or(start, at), Place: place}
		if e.isResult {
			// One time for both ends tells nothing of the latency.
			call.Time, e.echo = start, tape.Value{}
		}
		c.Call(call)
	}
	if !e.isResult || e.inProgress {
		return
	}
	if !timed && start != 0 && end >= start {
		duration, timed = timeBetween(start, end), true
	}
	if inner := e.echo.Get("arguments"); inner.Exists() {
		e.echo = inner
	}
	c.Result(trace.ResultEvent{
		ID: e.id, Tool: e.tool, Echo: c.span(e.echo), Payload: c.spanOf(blocksBody(e.payload)), Status: e.status,
		Time: cmp.Or(end, at), Duration: duration, HasDuration: timed, Place: place,
	})
}

// readEventMessage adds what the user or the assistant says between the events of a plain log.
func (r *reader) readEventMessage(record tape.Value) bool {
	forced := r.forced == eventLog.name
	if forced {
		r.journalReader(eventLog)
	}
	events, _ := r.journalReaders[eventLog].(*eventReader)
	role, known := roleNamed(record.First("role", "type", "event").Str())
	if events == nil || !known {
		return false
	}
	key := r.keyOf(record)
	opensAnother := (forced || key != "" && r.lastJournal == eventLog) && role != trace.Tool && record.Get("content").Kind() == tape.String
	if events.conversations.open[key] == nil && (!opensAnother || record.Has("tool_calls") || r.threads.byKey[key] != nil) {
		return false
	}
	m := &events.message
	m.reset(record)
	m.role, m.time = role, r.timeOf(record)
	switch {
	case role == trace.Tool:
		decodeOpenAIResult(record, m)
	case record.Has("tool_calls"):
		decodeOpenAIAssistant(record, m)
	default:
		sayContent(m, record.First("content", "text", "message"))
	}
	c := events.conversations.named(key, record)
	if len(c.Trace().Turns) == 0 {
		c.Trace().Promises.JoinedMidway = false
	}
	c.add(m, trace.NoMessage, "")
	return true
}
