package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// OpenCode keeps a call and its result in one part.
var OpenCode = &message.Dialect{
	Name:     "opencode",
	Summary:  "OpenCode exports, and opencode run --format json",
	Promises: trace.Promises{IDs: true, Times: true, CompletionOrder: true, ApprovalInTimes: true},
	Claims: func(m tape.Value) message.Confidence {
		if m.Get("info").Has("role") && m.Has("parts") {
			return message.Certain
		}
		return message.Foreign
	},
	Decode: decodeOpenCode,
	Request: func(body tape.Value) message.Request {
		return message.Request{History: body.Get("messages"), ID: body.Get("info").Get("id").Str()}
	},
}

func decodeOpenCode(m tape.Value, out *message.Message) {
	info := m.Get("info")
	out.SetRole(info.Get("role").Str())
	if out.Unknown {
		return
	}
	if info.Get("summary").Bool() {
		out.Role = trace.System // It retells old results, and answers nothing.
	}
	out.Time, out.Model = field.Time(info.Get("time").Get("created")), info.Get("modelID").Str()
	out.Provider = info.Get("providerID").Str()
	first := 0
	for _, p := range m.Get("parts").Items() {
		if p.Get("type").Str() == "step-start" && len(out.Parts) > first {
			answerOpenCodeCalls(out, first, false)
			out.Step()
			first = len(out.Parts)
		}
		decodeOpenCodePart(p, out)
	}
	answerOpenCodeCalls(out, first, info.Get("error").Exists())
}

// DecodeLoneOpenCodePart reads a part that stands apart from its message, with its result if it is a tool's.
func DecodeLoneOpenCodePart(p tape.Value, out *message.Message) {
	decodeOpenCodePart(p, out)
	answerOpenCodeCalls(out, 0, false)
}

func decodeOpenCodePart(p tape.Value, out *message.Message) {
	kind := p.Get("type").Str()
	if p.Has("callID") && p.Has("state") {
		kind = "tool"
	}
	switch kind {
	case "text":
		out.Say(message.TextPart, p.Get("text"))
	case "reasoning":
		out.Say(message.ReasoningPart, p.Get("text"))
	case "compaction":
		out.SayLiteral(message.InstructionPart, message.Compacted)
	case "file":
		out.Attach("file")
	case "tool":
		state := p.Get("state")
		added := out.Call(p, p.Get("callID").Text(), p.Get("tool").Str(), state.Get("input"))
		added.Time = field.Time(state.Get("time").Get("start"))
	}
}

// answerOpenCodeCalls adds the results of the calls from one part on, as they finished.
func answerOpenCodeCalls(out *message.Message, from int, aborted bool) {
	results := len(out.Parts)
	for i := from; i < results; i++ {
		state := out.Parts[i].At.Get("state")
		var status trace.Status
		switch reason := state.Get("error").Str(); {
		case out.Parts[i].Kind != message.CallPart:
			continue
		case state.Get("status").Str() == "completed":
			status = field.ErrorIf(field.ExitFailed(state.Get("metadata").Get("exit")))
		case state.Get("status").Str() != "error":
			if aborted {
				out.Parts[i].Status = trace.Cancelled
			}
			continue
		case strings.Contains(reason, "Tool execution aborted"), strings.Contains(reason, "user rejected permission"):
			status = trace.Cancelled
		default:
			status = trace.Error
		}
		result := out.Answer(i, message.ValueBody(state.First("output", "error")), status)
		result.Time = field.Time(state.Get("time").Get("end"))
		if id := state.Get("metadata").Get("sessionId").Str(); id != "" {
			result.Subagent = trace.Referral{ID: id, File: "*" + id + "*.json"}
		}
	}
	slices.SortStableFunc(out.Parts[results:], func(a, b message.Part) int { return cmp.Compare(a.Time, b.Time) })
}
