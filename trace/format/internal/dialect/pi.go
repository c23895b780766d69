package dialect

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Pi is a message of the pi coding agent.
var Pi = &message.Dialect{
	Name:     "pi",
	Promises: trace.Promises{IDs: true, Times: true},
	Claims: func(m tape.Value) message.Confidence {
		if m.Get("role").Str() == "toolResult" {
			return message.Certain
		}
		for _, block := range m.Get("content").Items() {
			if block.Get("type").Str() == "toolCall" {
				return message.Certain
			}
		}
		return message.Foreign
	},
	Decode: DecodePi,
}

// DecodePi reads a message.
func DecodePi(m tape.Value, out *message.Message) {
	content := m.Get("content")
	switch m.Get("role").Str() {
	case "toolResult":
		out.Role = trace.Tool
		added := out.Result(m, m.Get("toolCallId").Text(), message.BlocksBody(content), field.ErrorIf(m.Get("isError").Bool()))
		added.Tool = m.Get("toolName").Str()
	case "assistant":
		out.Role, out.Model, out.Provider = trace.Assistant, m.Get("model").Str(), m.Get("provider").Str()
		out.SayContent(content)
		for _, block := range content.Items() {
			if block.Get("type").Str() != "toolCall" && !block.Has("arguments") {
				continue
			}
			call := out.Call(block, block.Get("id").Text(), block.Get("name").Str(), block.Get("arguments"))
			if stop := m.Get("stopReason").Str(); stop == "aborted" || stop == "error" {
				call.Status = trace.Cancelled
			}
		}
	case "user":
		out.SayContent(content)
	default:
		out.Unknown = m.Has("toolCallId")
	}
}
