package format

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var copilotCLI = &journal{
	name:    "copilot-cli",
	summary: "GitHub Copilot CLI events.jsonl",
	claims: func(line tape.Value) bool {
		if !line.Has("data") {
			return false
		}
		family, _, dotted := strings.Cut(line.Get("type").Str(), ".")
		return line.Has("parentId") && (dotted || family == "abort") || family == "session" && line.Get("data").Has("sessionId")
	},
	open: func(r *reader) journalReader {
		return &copilotReader{
			main: r.current("copilot-cli", copilotPromises), subagents: r.keyed("copilot-cli", copilotPromises),
			owners: map[string]*conversation{},
		}
	},
}

var copilotPromises = trace.Promises{IDs: true, CompletionOrder: true, Times: true, ApprovalInTimes: true}

type copilotReader struct {
	main      current
	subagents *keyed
	owners    map[string]*conversation // of the open calls; nil for a command that the user typed
	message   message
	prompted  bool // the user has spoken, so no call from before the log is open
}

func (r *copilotReader) read(line tape.Value) {
	data := line.Get("data")
	id := data.Get("toolCallId").Text()
	switch line.Get("type").Str() {
	case "session.start":
		r.main.begin(data.Get("sessionId").Str(), line)
	case "system.message", "system.notification":
		c := r.agentOf(line)
		c.say(trace.System, c.span(data.Get("content")), line)
	case "user.message":
		c := r.agentOf(line)
		r.prompted = r.prompted || c == r.main.conversation
		c.say(trace.User, c.span(data.Get("content")), line)
	case "assistant.message":
		r.readResponse(line)
	case "tool.user_requested":
		r.owners[strings.Clone(id)] = nil
	case "tool.execution_start":
		r.readStart(line, id)
	case "tool.execution_complete":
		r.readResult(line, id)
	case "abort":
		r.agentOf(line).cancelOpenCalls()
	default:
		if data.Has("success") {
			r.main.reader.refuseIfCall(line)
		}
	}
}

func (r *copilotReader) agentOf(line tape.Value) *conversation {
	startedBy := firstSet(line.Get("agentId"), line.Get("data").Get("parentToolCallId")).Str()
	r.main.ensure(line)
	if startedBy == "" {
		return r.main.conversation
	}
	c := r.subagents.named(startedBy, line)
	// A background subagent begins after its call was answered.
	if parent := cmp.Or(r.owners[startedBy], r.main.conversation); c.Trace().Parent == nil && parent != c {
		parent.Trace().Adopt(parent.Find(cmp.Or(line.Get("data").Get("parentToolCallId").Str(), startedBy), false), c.Trace())
	}
	return c
}

func (r *copilotReader) readResponse(line tape.Value) {
	c, m, data := r.agentOf(line), &r.message, line.Get("data")
	m.reset(line)
	m.role, m.time, m.model = trace.Assistant, recordTime(line), data.Get("model").Str()
	m.say(reasoningPart, data.Get("reasoningText"))
	m.say(textPart, data.Get("content"))
	for _, request := range data.Get("toolRequests").Items() {
		call := m.call(request, request.Get("toolCallId").Text(), request.Get("name").Str(), request.Get("arguments"))
		r.owners[strings.Clone(call.id)] = c
	}
	c.add(m, trace.NoMessage, "")
}

// ownerOf is the conversation of a call, or nil for a command that the user typed.
func (r *copilotReader) ownerOf(line tape.Value, id string) *conversation {
	c, known := r.owners[id]
	switch {
	case known && c == nil, line.Get("data").Get("isUserRequested").Bool():
		return nil
	case known && !c.Trace().Ended:
		return c
	}
	return r.agentOf(line)
}

func (r *copilotReader) readStart(line tape.Value, id string) {
	c, data := r.ownerOf(line, id), line.Get("data")
	if c == nil {
		return
	}
	if call := c.Find(id, false); call == nil {
		c.Call(trace.CallEvent{
			ID: id, Tool: data.Get("toolName").Str(), Arguments: c.span(data.Get("arguments")), Time: recordTime(line), Place: placeOf(line, trace.NoMessage),
		})
	} else if call.Result == nil {
		c.Start(call, recordTime(line))
	}
}

func (r *copilotReader) readResult(line tape.Value, id string) {
	c, data := r.ownerOf(line, id), line.Get("data")
	if delete(r.owners, id); c == nil {
		return
	}
	failure := data.Get("error")
	payload := firstSet(data.Get("result").Get("content"), failure.Get("message"), failure)
	status, _ := exitCodeAfter(tail(payload), "with exit code")
	if code := failure.Get("code").Str(); code == "rejected" || code == "denied" {
		status = trace.Cancelled
	} else if data.Get("success").Kind() == tape.False {
		status = trace.Error
	}
	c.Result(trace.ResultEvent{
		ID: id, Payload: c.span(payload), Status: status, Time: recordTime(line), Place: placeOf(line, trace.NoMessage),
		Unseen: r.main.Trace().Promises.JoinedMidway && !r.prompted,
	})
}
