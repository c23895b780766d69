package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var bedrock = &dialect{
	name:        "bedrock",
	summary:     "Amazon Bedrock Converse",
	promises:    trace.Promises{IDs: true, JSONArguments: true, Adjacent: true, OneMessage: true},
	isAPI:       true,
	mergesRoles: true,
	claims: func(m tape.Value) confidence {
		for _, block := range m.Get("content").Items() {
			if (block.Has("toolUse") || block.Has("toolResult")) && m.Has("role") {
				return certain
			}
		}
		if m.Has("role") && m.Get("content").At(0).Has("text") {
			return plausible
		}
		return foreign
	},
	decode: func(m tape.Value, out *message) {
		if out.setRole(m.Get("role").Str()) {
			decodeBedrockContent(m.Get("content"), out)
			out.resultsFirst()
		}
	},
	response: func(body tape.Value, out *reply) bool {
		m := body.Get("output").Get("message")
		if m.Get("content").Kind() != tape.Array {
			return false
		}
		out.start(m, tape.Value{}, tape.Value{}, tape.Value{})
		decodeBedrockContent(m.Get("content"), &out.message)
		return true
	},
	// On the wire the stream is binary. These are its events as the SDKs give them.
	stream: &chunking{
		claims: func(chunk tape.Value) bool {
			return chunk.First("messageStart", "contentBlockStart", "contentBlockDelta", "contentBlockStop", "messageStop").Exists()
		},
		name: func(chunk tape.Value) (string, bool) { return "", chunk.Has("messageStart") },
		add:  addBedrockChunk,
	},
}

func decodeBedrockContent(content tape.Value, out *message) {
	if content.Kind() == tape.String {
		sayText(out, content)
	}
	for _, block := range content.Items() {
		call, result := block.Get("toolUse"), block.Get("toolResult")
		switch {
		case call.Exists():
			p := out.call(block, call.Get("toolUseId").Text(), call.Get("name").Str(), call.Get("input"))
			if call.Get("type").Str() == "server_tool_use" {
				p.traits = trace.ProviderRun
			}
		case result.Exists():
			out.result(block, result.Get("toolUseId").Text(), blocksBody(result.Get("content")), errorIf(result.Get("status").Str() == "error"))
		case block.Has("reasoningContent"):
			out.say(reasoningPart, block.Get("reasoningContent").Get("reasoningText").Get("text"))
		case block.First("image", "document", "video").Exists():
			out.attach("file")
		default:
			sayText(out, block.Get("text"))
		}
	}
}

func addBedrockChunk(chunk tape.Value, s *streamed) {
	event := chunk.First("contentBlockStart", "contentBlockDelta", "contentBlockStop")
	index, delta := event.Get("contentBlockIndex").Text(), event.Get("delta")
	if call := event.Get("start").Get("toolUse"); call.Exists() {
		s.call(index, call, call.Get("toolUseId").Text(), call.Get("name").Str())
	}
	s.say(textPart, delta.Get("text").Str())
	s.say(reasoningPart, delta.Get("reasoningContent").Get("text").Str())
	s.extend(index, delta.Get("toolUse").Get("input").Str())
	if chunk.Has("contentBlockStop") {
		s.finishCall(index)
	}
	s.over = chunk.Has("messageStop")
}
