package dialect

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// GenAI is the message of OpenTelemetry's GenAI conventions.
var GenAI = &message.Dialect{
	Name:     "otlp",
	Promises: trace.Promises{CallOrder: true},
	Claims: func(m tape.Value) message.Confidence {
		first := m.Get("parts").At(0)
		kind := first.Get("type").Str()
		isTypedText := kind != "" && first.Has("content")
		if m.Has("role") && (isTypedText || strings.Contains(kind, "tool_call")) {
			return message.Certain
		}
		return message.Foreign
	},
	Decode: func(m tape.Value, out *message.Message) {
		out.SetRole(m.Get("role").Str())
		if out.Unknown {
			return
		}
		for _, p := range m.Get("parts").Items() {
			switch p.Get("type").Str() {
			case "text":
				out.SayText(p.First("content", "text"))
			case "reasoning", "thinking":
				out.Say(message.ReasoningPart, p.Get("content"))
			case "tool_call":
				out.Call(p, p.Get("id").Text(), p.Get("name").Str(), p.Get("arguments"))
			case "server_tool_call":
				call := out.Call(p, p.Get("id").Text(), p.Get("name").Str(), p.Get("server_tool_call"))
				call.Traits = trace.ProviderRun
			case "server_tool_call_response":
				out.Result(p, p.Get("id").Text(), message.ValueBody(p.Get("server_tool_call_response")), trace.OK)
			case "tool_call_response":
				payload := p.First("response", "result")
				added := out.Result(p, p.Get("id").Text(), message.BlocksBody(payload), field.PayloadStatus(payload))
				added.Tool = p.Get("name").Str()
			}
		}
	},
}
