package dialect

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Bedrock keeps calls and results in content blocks that have no type.
var Bedrock = &message.Dialect{
	Name:        "bedrock",
	Summary:     "Amazon Bedrock Converse",
	Promises:    trace.Promises{IDs: true, JSONArguments: true, Adjacent: true, OneMessage: true},
	IsAPI:       true,
	MergesRoles: true,
	Claims: func(m tape.Value) message.Confidence {
		for _, block := range m.Get("content").Items() {
			if (block.Has("toolUse") || block.Has("toolResult")) && m.Has("role") {
				return message.Certain
			}
		}
		if m.Has("role") && m.Get("content").At(0).Has("text") {
			return message.Plausible
		}
		return message.Foreign
	},
	Decode: func(m tape.Value, out *message.Message) {
		out.SetRole(m.Get("role").Str())
		if !out.Unknown {
			DecodeBedrockContent(m.Get("content"), out)
			out.ResultsFirst()
		}
	},
	Response: func(body tape.Value, out *message.Reply) bool {
		m := body.Get("output").Get("message")
		if m.Get("content").Kind() != tape.Array {
			return false
		}
		out.Start(m, tape.Value{}, tape.Value{}, tape.Value{})
		DecodeBedrockContent(m.Get("content"), &out.Message)
		return true
	},
	// On the wire the stream is binary. These are its events as the SDKs give them.
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool {
			return chunk.First("messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop", "messageStop").Exists()
		},
		Name: func(chunk tape.Value) (string, bool) { return "", chunk.Has("messageStart") },
		Add:  addBedrockChunk,
	},
}

// DecodeBedrockContent reads a string or a list of blocks.
func DecodeBedrockContent(content tape.Value, out *message.Message) {
	if content.Kind() == tape.String {
		out.SayText(content)
	}
	for _, block := range content.Items() {
		call, result := block.Get("toolUse"), block.Get("toolResult")
		switch {
		case call.Exists():
			p := out.Call(block, call.Get("toolUseId").Text(), call.Get("name").Str(), call.Get("input"))
			if call.Get("type").Str() == "server_tool_use" {
				p.Traits = trace.ProviderRun
			}
		case result.Exists():
			out.Result(block, result.Get("toolUseId").Text(), message.BlocksBody(result.Get("content")), field.ErrorIf(result.Get("status").Str() == "error"))
		case block.Has("reasoningContent"):
			out.Say(message.ReasoningPart, block.Get("reasoningContent").Get("reasoningText").Get("text"))
		case block.First("image", "document", "video").Exists():
			out.Attach("file")
		default:
			out.SayText(block.Get("text"))
		}
	}
}

func addBedrockChunk(chunk tape.Value, s *message.Stream) {
	event := chunk.First("contentBlockStart", "contentBlockDelta", "contentBlockStop")
	index, delta := event.Get("contentBlockIndex").Text(), event.Get("delta")
	if call := event.Get("start").Get("toolUse"); call.Exists() {
		s.Call(index, call, call.Get("toolUseId").Text(), call.Get("name").Str())
	}
	s.Say(message.TextPart, delta.Get("text").Str())
	s.Say(message.ReasoningPart, delta.Get("reasoningContent").Get("text").Str())
	s.Extend(index, delta.Get("toolUse").Get("input").Str())
	if chunk.Has("contentBlockStop") {
		s.FinishCall(index)
	}
	s.Over = chunk.Has("messageStop")
}
