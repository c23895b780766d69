package format

import (
	"cmp"
	"maps"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var mcp = &journal{
	name:    "mcp",
	summary: "MCP JSON-RPC: bare, behind a log prefix, in a recorder's wrapper, or over HTTP",
	claims: func(record tape.Value) bool {
		return mcpFrame(record).Exists() || bodyOf(record.Get("request")).Has("jsonrpc") || isTappedText(record)
	},
	open: func(r *reader) journalReader {
		return &mcpReader{reader: r, sessions: r.keyed("mcp", mcpPromises), others: map[mcpRequest]bool{}}
	},
}

var mcpPromises = trace.Promises{IDs: true, CompletionOrder: true, Overlap: true, JoinedMidway: true}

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
	*reader
	sessions *keyed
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

func (r *mcpReader) read(record tape.Value) {
	if isTappedText(record) {
		r.sink.Other(record.Line(), record.Get("text").Str())
		return
	}
	m := mcpMessage{frame: mcpFrame(record), session: conversationKey(record), time: r.timeOf(record)}
	if !m.frame.Exists() {
		r.readPair(m, bodyOf(record.Get("request")), bodyOf(record.Get("response")), 0)
		return
	}
	// A desktop client writes "[server] [info] Message from client: {...}" for all its servers into one file.
	if before, _, found := strings.Cut(r.record.Prefix, "Message from"); found && m.session == "" {
		_, name, _ := strings.Cut(before, "[")
		m.session, _, _ = strings.Cut(name, "]")
	}
	sender := record.First("sender", "from", "direction").Str()
	m.fromClient = strings.HasPrefix(sender, "client") && !strings.Contains(sender, "<") || strings.Contains(r.record.Prefix, "from client")
	r.readFrame(m)
}

// readPair reads an HTTP request and its response, which came at an unknown time or at end.
func (r *mcpReader) readPair(m mcpMessage, request, response tape.Value, end trace.Time) {
	m.fromClient = true
	for m.frame = range chunksOf(request) {
		r.readFrame(m)
	}
	m.fromClient, m.time = false, end
	for m.frame = range chunksOf(response) {
		r.readFrame(m)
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
			ID: id.Text(), Tool: params.Get("name").Str(), Arguments: c.span(params.Get("arguments")),
			Time: m.time, Place: placeOf(m.frame, trace.NoMessage),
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
			deliverMCP(c, m)
		} else {
			delete(r.others, mcpRequest{m.session, id.Raw()})
		}
	}
}

// answersCall tells a tool's reply from any other. Client and server count their requests apart, so one ID may be open on both sides.
func (r *mcpReader) answersCall(c *conversation, m mcpMessage) bool {
	id, result := m.frame.Get("id"), m.frame.Get("result")
	call := cmp.Or(c.Find(id.Text(), true), c.Find(id.Text(), false))
	switch {
	case m.fromClient, result.Has("role"), result.Has("roots"), result.Has("action"):
		return false
	case result.Get("content").Kind() == tape.Array, result.Has("structuredContent"):
		return call != nil || !r.others[mcpRequest{m.session, id.Raw()}]
	}
	// An empty result is what a ping gets, so it is never taken for a second reply.
	return call != nil && !r.others[mcpRequest{m.session, id.Raw()}] && (!result.Exists() || result.Len() > 0 || call.Result == nil)
}

// precedesFirstCall reports whether a counted ID is lower than that of the first call in the log.
func precedesFirstCall(c *conversation, id tape.Value) bool {
	calls := c.Trace().Calls
	if id.Kind() != tape.Number || len(calls) == 0 || !calls[0].Has(trace.NumericID) {
		return false
	}
	first, _ := strconv.ParseFloat(calls[0].ID, 64)
	number, _ := id.Float()
	return number < first
}

func deliverMCP(c *conversation, m mcpMessage) {
	id, result, failure := m.frame.Get("id"), m.frame.Get("result"), m.frame.Get("error")
	payload := result.Get("content")
	if !payload.At(0).Exists() {
		payload = firstSet(result.Get("structuredContent"), failure, payload, result)
	}
	c.Result(trace.ResultEvent{
		ID: id.Text(), NumericID: id.Kind() == tape.Number, Payload: c.spanOf(blocksBody(payload)), Time: m.time,
		Unseen: c.Trace().Promises.JoinedMidway && precedesFirstCall(c, id),
		Status: errorIf(failure.Exists() || result.Get("isError").Bool()), Place: placeOf(m.frame, trace.NoMessage),
	})
}
