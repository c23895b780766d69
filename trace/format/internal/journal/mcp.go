package journal

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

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
	Open: func(h engine.Host) engine.JournalReader {
		return &mcpReader{host: h, sessions: newByName(h, "mcp", mcpPromises), others: map[mcpRequest]bool{}}
	},
}

var mcpPromises = trace.Promises{IDs: true, CompletionOrder: true, Overlap: true, JoinedMidway: true, ToolLog: true}

// isTappedText spots a line that crosswire tap heard and that was no message, such as a server's banner.
func isTappedText(record tape.Value) bool {
	if !record.Has("text") {
		return false
	}
	from := record.Get("from").Str()
	return (from == "server" || from == "client") && record.Has("session_id") && record.Len() == 4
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
}

type mcpRequest struct{ session, id string }

// mcpMessage is a frame, and what its record says of it.
type mcpMessage struct {
	frame      tape.Value
	session    string
	time       trace.Time
	fromClient bool // known to be; most logs do not tell
}

func (r *mcpReader) Read(record tape.Value) engine.Outcome {
	if isTappedText(record) {
		r.host.Other(record.Line(), record.Get("text").Str())
		return engine.Bookkeeping
	}
	m := mcpMessage{frame: mcpFrame(record), session: field.ConversationKey(record), time: r.host.TimeOf(record)}
	if !m.frame.Exists() {
		r.ReadHTTP(m.session, field.HTTPBody(record.Get("request")), field.HTTPBody(record.Get("response")), m.time, 0)
		return engine.Handled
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
	r.readFrame(m)
	return engine.Handled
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
		r.sessions.named(m.session, m.frame).Trace().Promises.JoinedMidway = false
	}
	c := r.sessions.named(m.session, m.frame)
	c.Trace().Promises.Times = c.Trace().Promises.Times || m.time != 0
	switch {
	case method == "tools/call":
		call := trace.CallEvent{
			ID: id.Text(), Tool: params.Get("name").Str(), Arguments: c.Span(params.Get("arguments")),
			Time: m.time, Place: message.PlaceOf(m.frame), ModelID: modelCallID(params),
		}
		if id.Kind() == tape.Number {
			call.Traits = trace.NumericID
		}
		c.Call(call)
	case method == "notifications/cancelled":
		target := params.Get("requestId")
		if call := c.Find(target.Text(), target.Kind() == tape.Number); call != nil && call.Result == nil {
			c.Settle(call, trace.Cancelled)
		}
	case method != "" && id.Exists():
		r.others[mcpRequest{c.Trace().ID, strings.Clone(id.Raw())}] = true
	case method == "" && id.Exists():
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
	id, result, failure := m.frame.Get("id"), m.frame.Get("result"), m.frame.Get("error")
	payload := result.Get("content")
	if !payload.At(0).Exists() {
		payload = field.First(result.Get("structuredContent"), failure, payload, result)
	}
	c.Result(trace.ResultEvent{
		ID: id.Text(), NumericID: id.Kind() == tape.Number, Payload: c.SpanOf(message.BlocksBody(payload)), Time: m.time,
		Unseen: c.Trace().Promises.JoinedMidway && precedesFirstCall(c, id),
		Status: field.ErrorIf(failure.Exists() || result.Get("isError").Bool()), Place: message.PlaceOf(m.frame),
	})
}
