package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// MCP has calls and results, and no messages.
var MCP = &engine.Journal{
	Name:    "mcp",
	Summary: "MCP JSON-RPC: bare, behind a log prefix, in a recorder's wrapper, or over HTTP",
	Claims: func(record tape.Value) bool {
		return mcpFrame(record).Exists() || field.HTTPBody(record.Get("request")).Has("jsonrpc") || isTappedText(record)
	},
	ClaimsRequest: func(body tape.Value) bool { return body.Has("jsonrpc") },
	SharesLog:     true,
	IsFirstHand: func(record tape.Value) bool {
		return record.Get("from").Str() == "server" && record.Has("session_id") && record.Has("time")
	},
	OneEvent: true,
	Open: func(h engine.Host) engine.JournalReader {
		return &mcpReader{host: h, sessions: newByName(h, "mcp", mcpPromises), others: map[mcpRequest]bool{}, waits: newMCPWaits()}
	},
}

var mcpPromises = trace.Promises{IDs: true, CompletionOrder: true, Overlap: true, JoinedMidway: true, ToolLog: true}

// isTappedText spots a line that crosswire tap heard and that was no message: a banner, say, or a logger's JSON.
func isTappedText(record tape.Value) bool {
	if !record.Has("from") || !record.Has("text") && (!record.Has("message") || record.Get("message").Has("jsonrpc")) {
		return false
	}
	from := record.Get("from").Str()
	isTaps := record.Has("text") || strings.HasPrefix(record.Get("session_id").Str(), "tap-")
	return (from == "server" || from == "client") && record.Has("session_id") && record.Len() == 4 && isTaps
}

// showsMCP tells a frame of MCP from one of another protocol on JSON-RPC.
func showsMCP(frame tape.Value) bool {
	method, params, result := frame.Get("method").Str(), frame.Get("params"), frame.Get("result")
	family, _, _ := strings.Cut(method, "/")
	switch {
	case method == "initialize":
		return params.Len() == 0 || params.Get("protocolVersion").Kind() == tape.String
	case slices.Contains([]string{"tools", "resources", "prompts", "notifications", "sampling", "elicitation", "roots", "server"}, family):
		return true
	}
	return result.Get("content").Kind() == tape.Array || result.First("structuredContent", "tools", "serverInfo").Exists()
}

// mcpFrame is the JSON-RPC message of a record.
func mcpFrame(record tape.Value) tape.Value {
	if record.Has("jsonrpc") {
		return record
	}
	if inner := record.First("payload", "frame", "message"); inner.Has("jsonrpc") {
		return inner
	}
	return tape.Value{}
}

type mcpReader struct {
	host     engine.Host
	sessions *byName
	others   map[mcpRequest]bool // the open requests that are not tool calls
	waits    mcpWaits
	isMCP    bool // a frame has shown that this is MCP, and no other use of JSON-RPC
	strays   int  // the lines that a server wrote and that were no message
}

type mcpRequest struct{ session, id string }

// mcpMessage is a frame, and what its record says of it.
type mcpMessage struct {
	frame      tape.Value
	session    string
	time       trace.Time
	fromClient bool // known to be; most logs do not tell
	fromServer bool // likewise
}

func (r *mcpReader) Read(record tape.Value) engine.Outcome {
	if isTappedText(record) {
		r.readStray(record)
		return engine.Bookkeeping
	}
	m := mcpMessage{frame: mcpFrame(record), session: field.ConversationKey(record), time: r.host.TimeOf(record)}
	if !m.frame.Exists() {
		r.ReadHTTP(m.session, field.HTTPBody(record.Get("request")), field.HTTPBody(record.Get("response")), m.time, 0)
		return engine.Handled
	}
	r.isMCP = r.isMCP || showsMCP(m.frame)
	if !r.isMCP {
		return engine.Unknown
	}
	// A desktop client writes "[server] [info] Message from client: {...}" for all its servers into one file.
	prefix := r.host.Prefix()
	if before, _, found := strings.Cut(prefix, "Message from"); found && m.session == "" {
		_, name, _ := strings.Cut(before, "[")
		m.session, _, _ = strings.Cut(name, "]")
	}
	sender := record.First("sender", "from", "direction").Str()
	isClient := strings.HasPrefix(sender, "client") && !strings.Contains(sender, "<")
	m.fromClient = isClient || strings.Contains(prefix, "from client")
	m.fromServer = strings.HasPrefix(sender, "server") && !strings.Contains(sender, "<") || strings.Contains(prefix, "from server")
	r.readFrame(m)
	return engine.Handled
}

// readStray shows a line that is no message. A server's is reported too, since the protocol forbids it and clients may fail on it.
func (r *mcpReader) readStray(record tape.Value) {
	const told = 5
	text := record.First("text", "message").Text()
	r.host.Other(record.Line(), text)
	if record.Get("from").Str() != "server" {
		return
	}
	r.strays++
	switch {
	case r.strays <= told:
		r.host.Note(record.Line(), fmt.Sprintf("the server wrote %q to standard output, which is for messages only: log to standard error", plain.Excerpt(text, 60)))
	case r.strays == told+1:
		r.host.Note(record.Line(), "the server wrote more lines that are no messages, from here on")
	}
}

// ReadHTTP reads a request and its response. Either time may be unknown.
func (r *mcpReader) ReadHTTP(session string, request, response tape.Value, start, end trace.Time) {
	for frame := range field.Chunks(request) {
		r.readFrame(mcpMessage{frame: frame, session: session, time: start, fromClient: true})
	}
	for frame := range field.Chunks(response) {
		r.readFrame(mcpMessage{frame: frame, session: session, time: end})
	}
}

func (r *mcpReader) readFrame(m mcpMessage) {
	method, id, params := m.frame.Get("method").Str(), m.frame.Get("id"), m.frame.Get("params")
	if method == "initialize" {
		r.sessions.finish(m.session)
		maps.DeleteFunc(r.others, func(request mcpRequest, _ bool) bool { return request.session == m.session })
		r.waits.forget(m.session)
		r.sessions.named(m.session, m.frame).Trace().Promises.JoinedMidway = false
	}
	c := r.sessions.named(m.session, m.frame)
	c.Trace().Promises.Times = c.Trace().Promises.Times || m.time != 0
	switch {
	case r.waits.take(c, m):
	case method == "tools/call":
		call := trace.CallEvent{
			ID: id.Text(), Tool: params.Get("name").Str(), Arguments: c.Span(params.Get("arguments")),
			Time: m.time, Place: message.PlaceOf(m.frame), ModelID: modelCallID(params),
		}
		if id.Kind() == tape.Number {
			call.Traits = trace.NumericID
		}
		c.Call(call)
	case method == "notifications/cancelled" && m.fromServer:
		// Each side cancels only its own requests.
		delete(r.others, mcpRequest{m.session, params.Get("requestId").Raw()})
	case method == "notifications/cancelled":
		target := params.Get("requestId")
		if call := c.Find(target.Text(), target.Kind() == tape.Number); call != nil && call.Result == nil {
			c.Settle(call, trace.Cancelled)
		}
	case method != "" && id.Exists():
		r.others[mcpRequest{c.Trace().ID, strings.Clone(id.Raw())}] = true
	case method == "" && id.Exists():
		if tools := m.frame.Get("result").Get("tools"); tools.Exists() {
			c.DeclareTools(tools)
		}
		if r.answersCall(c, m) {
			addMCPResult(c, m)
		} else {
			delete(r.others, mcpRequest{m.session, id.Raw()})
		}
	}
}

// modelCallID is the model's ID for a call, which some clients pass on, as under "claudecode/toolUseId".
func modelCallID(params tape.Value) string {
	for key, value := range params.Get("_meta").Members() {
		name := strings.ToLower(strings.ReplaceAll(key, "_", ""))
		if strings.HasSuffix(name, "tooluseid") || strings.HasSuffix(name, "callid") {
			return value.Str()
		}
	}
	return ""
}

// answersCall tells a tool's reply from any other. Client and server count their requests apart, so one ID may be open on both sides.
func (r *mcpReader) answersCall(c *message.Conversation, m mcpMessage) bool {
	id, result := m.frame.Get("id"), m.frame.Get("result")
	call := cmp.Or(c.Find(id.Text(), true), c.Find(id.Text(), false))
	mayAnswerOther := r.others[mcpRequest{m.session, id.Raw()}]
	switch {
	case m.fromClient, result.Has("role"), result.Has("roots"), result.Has("action"):
		return false
	case result.Get("content").Kind() == tape.Array, result.Has("structuredContent"):
		return call != nil || !mayAnswerOther
	case call == nil, mayAnswerOther:
		return false
	}
	// An empty result is what a ping gets, so it is never taken for a second reply.
	isEmpty := result.Exists() && result.Len() == 0
	return !isEmpty || call.Result == nil
}

// precedesFirstCall reports whether a counted ID is lower than that of the first call in the log.
func precedesFirstCall(c *message.Conversation, id tape.Value) bool {
	calls := c.Trace().Calls
	if id.Kind() != tape.Number || len(calls) == 0 || !calls[0].Has(trace.NumericID) {
		return false
	}
	first, _ := strconv.ParseFloat(calls[0].ID, 64)
	number, _ := id.Float()
	return number < first
}

func addMCPResult(c *message.Conversation, m mcpMessage) {
	id := m.frame.Get("id")
	e := mcpOutcome(c, m, m.frame)
	e.ID, e.NumericID = id.Text(), id.Kind() == tape.Number
	e.Unseen = c.Trace().Promises.JoinedMidway && precedesFirstCall(c, id)
	c.Result(e)
}

// mcpOutcome reads the result or the error that a frame holds, or a task within it.
func mcpOutcome(c *message.Conversation, m mcpMessage, holder tape.Value) trace.ResultEvent {
	result, failure := holder.Get("result"), holder.Get("error")
	payload := result.Get("content")
	if !payload.At(0).Exists() {
		payload = field.First(result.Get("structuredContent"), failure, payload, result)
	}
	return trace.ResultEvent{
		Payload: c.SpanOf(message.BlocksBody(payload)), Time: m.time,
		Status: field.ErrorIf(failure.Exists() || result.Get("isError").Bool()), Place: message.PlaceOf(m.frame),
	}
}

// mcpWaits follows the calls whose first reply is not their result: it names a task, or asks for input before a retry.
// A call is known by its Issued, which outlasts its conversation being put aside.
type mcpWaits struct {
	tasks    map[mcpRequest]int32 // by the task's ID
	retries  map[mcpRequest]int32 // by the tool's name and the server's state
	requests map[mcpRequest]int32 // by the ID of a later request, whose reply may be the result
}

func newMCPWaits() mcpWaits {
	return mcpWaits{map[mcpRequest]int32{}, map[mcpRequest]int32{}, map[mcpRequest]int32{}}
}

func (w mcpWaits) forget(session string) {
	for _, calls := range []map[mcpRequest]int32{w.tasks, w.retries, w.requests} {
		maps.DeleteFunc(calls, func(request mcpRequest, _ int32) bool { return request.session == session })
	}
}

// take reads a frame that goes on with such a call, and reports whether it is one.
func (w mcpWaits) take(c *message.Conversation, m mcpMessage) bool {
	method, params := m.frame.Get("method").Str(), m.frame.Get("params")
	var issued int32
	switch {
	case method == "":
		return !m.fromClient && w.takeReply(c, m)
	case strings.HasPrefix(method, "tasks/"):
		issued = w.tasks[mcpRequest{m.session, params.Get("taskId").Str()}]
	case method == "tools/call" && params.First("requestState", "inputResponses").Exists():
		retry := retryOf(m.session, params.Get("name").Str(), params.Get("requestState"))
		issued = w.retries[retry]
		delete(w.retries, retry)
	}
	if issued > 0 {
		w.requests[mcpRequest{c.Trace().ID, strings.Clone(m.frame.Get("id").Raw())}] = issued
	}
	return issued > 0
}

func retryOf(session, tool string, state tape.Value) mcpRequest {
	return mcpRequest{session, tool + " " + state.Str()}
}

func (w mcpWaits) takeReply(c *message.Conversation, m mcpMessage) bool {
	id, result := m.frame.Get("id"), m.frame.Get("result")
	task := field.First(result.Get("task"), result)
	needsInput, isTask := result.Get("resultType").Str() == "input_required", task.Has("taskId") && task.Has("status") && !result.Has("content")
	request := mcpRequest{m.session, id.Raw()}
	issued := int(w.requests[request])
	delete(w.requests, request)
	var call *trace.Call
	if calls := c.Trace().Calls; issued > 0 && issued <= len(calls) {
		call = calls[issued-1]
	} else if needsInput || isTask {
		call = c.Find(id.Text(), id.Kind() == tape.Number)
	}
	if call == nil {
		return false
	}
	session, status := c.Trace().ID, task.Get("status").Str()
	switch {
	case call.Result != nil, result.Exists() && result.Len() == 0:
	case needsInput:
		w.retries[retryOf(session, call.Tool, result.Get("requestState"))] = call.Issued
	case !isTask:
		answerLater(c, call, mcpOutcome(c, m, m.frame))
	case task.First("result", "error").Exists():
		answerLater(c, call, mcpOutcome(c, m, task))
	default:
		w.tasks[mcpRequest{session, strings.Clone(task.Get("taskId").Str())}] = call.Issued
		if status == "cancelled" || status == "failed" {
			outcome, _ := field.StatusNamed(status)
			c.Settle(call, outcome)
		}
	}
	return true
}

func answerLater(c *message.Conversation, call *trace.Call, e trace.ResultEvent) {
	e.Call, e.ID, e.NumericID = call, call.ID, call.Has(trace.NumericID)
	c.Result(e)
}
