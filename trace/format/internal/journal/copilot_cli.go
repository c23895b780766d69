package journal

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// CopilotCLI has an event on each line, of the main agent or of a subagent.
var CopilotCLI = &engine.Journal{
	Name:    "copilot-cli",
	Summary: "GitHub Copilot CLI events.jsonl",
	Claims: func(line tape.Value) bool {
		if !line.Has("data") {
			return false
		}
		family, _, dotted := strings.Cut(line.Get("type").Str(), ".")
		isEvent := line.Has("parentId") && (dotted || family == "abort")
		isHeader := family == "session" && line.Get("data").Has("sessionId")
		return isEvent || isHeader
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &copilotReader{
			main: newCurrent(h, "copilot-cli", copilotPromises), subagents: newByName(h, "copilot-cli", copilotPromises),
			owners: map[string]*message.Conversation{},
		}
	},
}

var copilotPromises = trace.Promises{IDs: true, CompletionOrder: true, Times: true, ApprovalInTimes: true}

type copilotReader struct {
	main      current
	subagents *byName
	owners    map[string]*message.Conversation // of the open calls; nil for a command that the user typed
	message   message.Message
	prompted  bool // the user has spoken, so no call from before the log is open
}

func (r *copilotReader) Read(line tape.Value) engine.Outcome {
	data := line.Get("data")
	id := data.Get("toolCallId").Text()
	switch line.Get("type").Str() {
	case "session.start":
		r.main.begin(data.Get("sessionId").Str(), line)
		field.Labels(data, r.main.Label)
	case "system.message", "system.notification":
		c := r.agentOf(line)
		c.Say(trace.System, c.Span(data.Get("content")), line)
	case "user.message":
		c := r.agentOf(line)
		r.prompted = r.prompted || c == r.main.Conversation
		c.Say(trace.User, c.Span(data.Get("content")), line)
	case "assistant.message":
		r.readResponse(line)
	case "tool.user_requested":
		r.owners[strings.Clone(id)] = nil
		return engine.Bookkeeping
	case "tool.execution_start":
		return r.readStart(line, id)
	case "tool.execution_complete":
		return r.readResult(line, id)
	case "abort", "session.resume":
		r.agentOf(line).CancelOpenCalls()
	default:
		// Other events name a call too, but only one that ends it tells of success.
		if data.Has("success") || !isCopilotStage(line.Get("type").Str()) {
			return engine.Unknown
		}
		return engine.Bookkeeping
	}
	return engine.Handled
}

// isCopilotStage spots the events that tell of a call on its way, and the session's own.
func isCopilotStage(kind string) bool {
	family, _, _ := strings.Cut(kind, ".")
	isFamily := slices.Contains([]string{"session", "hook", "permission", "subagent", "skill", "external_tool"}, family)
	return isFamily || strings.HasPrefix(kind, "tool.execution_") || strings.HasSuffix(kind, "_delta")
}

func (r *copilotReader) agentOf(line tape.Value) *message.Conversation {
	startedBy := field.First(line.Get("agentId"), line.Get("data").Get("parentToolCallId")).Str()
	r.main.ensure(line)
	if startedBy == "" {
		return r.main.Conversation
	}
	c := r.subagents.named(startedBy, line)
	// A background subagent begins after its call was answered.
	if parent := cmp.Or(r.owners[startedBy], r.main.Conversation); c.Trace().Parent == nil && parent != c {
		parent.TakeUp()
		parent.Trace().Adopt(parent.Find(cmp.Or(line.Get("data").Get("parentToolCallId").Str(), startedBy), false), c.Trace())
	}
	return c
}

func (r *copilotReader) readResponse(line tape.Value) {
	c, m, data := r.agentOf(line), &r.message, line.Get("data")
	m.Reset(line)
	m.Role, m.Time, m.Model = trace.Assistant, field.RecordTime(line), data.Get("model").Str()
	m.Say(message.ReasoningPart, data.Get("reasoningText"))
	m.Say(message.TextPart, data.Get("content"))
	for _, request := range data.Get("toolRequests").Items() {
		call := m.Call(request, request.Get("toolCallId").Text(), request.Get("name").Str(), request.Get("arguments"))
		r.owners[strings.Clone(call.ID)] = c
	}
	// A long response comes in several messages.
	c.Add(m, data.Get("apiCallId").Str())
}

// ownerOf is the conversation of a call, or nil for a command that the user typed.
func (r *copilotReader) ownerOf(line tape.Value, id string) *message.Conversation {
	c, known := r.owners[id]
	switch {
	case known && c == nil, line.Get("data").Get("isUserRequested").Bool():
		return nil
	case known && !c.Trace().Ended:
		c.TakeUp()
		return c
	}
	return r.agentOf(line)
}

func (r *copilotReader) readStart(line tape.Value, id string) engine.Outcome {
	c, data := r.ownerOf(line, id), line.Get("data")
	if c == nil {
		return engine.Bookkeeping
	}
	if call := c.Find(id, false); call == nil {
		c.Call(trace.CallEvent{
			ID: id, Tool: data.Get("toolName").Str(), Arguments: c.Span(data.Get("arguments")), Time: field.RecordTime(line), Place: message.PlaceOf(line),
		})
	} else if call.Result == nil {
		c.Start(call, field.RecordTime(line))
	}
	return engine.Handled
}

func (r *copilotReader) readResult(line tape.Value, id string) engine.Outcome {
	c, data := r.ownerOf(line, id), line.Get("data")
	delete(r.owners, id)
	if c == nil {
		return engine.Bookkeeping
	}
	failure := data.Get("error")
	payload := field.First(data.Get("result").Get("content"), failure.Get("message"), failure)
	status, _ := field.ExitCodeAfter(field.Tail(payload), "with exit code")
	if code := failure.Get("code").Str(); code == "rejected" || code == "denied" {
		status = trace.Cancelled
	} else if data.Get("success").Kind() == tape.False {
		status = trace.Error
	}
	c.Result(trace.ResultEvent{
		ID: id, Payload: c.Span(payload), Status: status, Time: field.RecordTime(line), Place: message.PlaceOf(line),
		Unseen: r.main.Trace().Promises.JoinedMidway && !r.prompted,
	})
	return engine.Handled
}
