package dialect

import (
	"regexp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Anthropic keeps calls and results in content blocks.
var Anthropic = &message.Dialect{
	Name:              "anthropic",
	Summary:           "Anthropic Messages, also on Vertex and Bedrock InvokeModel",
	Promises:          trace.Promises{IDs: true, JSONArguments: true, Adjacent: true},
	IsAPI:             true,
	MergesRoles:       true,
	EndsProviderCalls: true,
	Claims:            claimsAnthropic,
	Decode:            DecodeAnthropic,
	Request: func(body tape.Value) message.Request {
		return message.Request{History: body.Get("messages"), System: body.Get("system")}
	},
	Response: func(body tape.Value, out *message.Reply) bool {
		if body.Get("type").Str() != "message" || !body.Has("stop_reason") {
			return false
		}
		out.Start(body, body.Get("id"), body.Get("model"), tape.Value{})
		DecodeAnthropicContent(body.Get("content"), &out.Message)
		return true
	},
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool {
			switch chunk.Get("type").Str() {
			case "message_start":
				return chunk.Get("message").Has("id")
			case "content_block_start", "content_block_delta", "content_block_stop", "message_delta", "message_stop", "ping":
				return true
			}
			return false
		},
		Name: func(chunk tape.Value) (string, bool) { return "", chunk.Get("type").Str() == "message_start" },
		Add:  addAnthropicChunk,
	},
}

func claimsAnthropic(m tape.Value) message.Confidence {
	if _, known := field.RoleNamed(m.Get("role").Str()); !known || !m.Has("content") {
		return message.Foreign
	}
	for _, block := range m.Get("content").Items() {
		if kind := block.Get("type").Str(); strings.HasSuffix(kind, "tool_use") || strings.HasSuffix(kind, "tool_result") {
			return message.Certain
		}
	}
	return message.Plausible
}

// DecodeAnthropic reads a message. Gateways mix OpenAI's into a history of these.
func DecodeAnthropic(m tape.Value, out *message.Message) {
	role := m.Get("role").Str()
	if role == "tool" || m.Has("tool_calls") {
		DecodeOpenAIChat(m, out)
		return
	}
	out.SetRole(role)
	if !out.Unknown {
		DecodeAnthropicContent(m.Get("content"), out)
	}
}

// DecodeAnthropicContent reads a string or a list of blocks.
func DecodeAnthropicContent(content tape.Value, out *message.Message) {
	if content.Kind() != tape.Array {
		out.SayText(content)
		return
	}
	for _, block := range content.Items() {
		DecodeAnthropicBlock(block, out)
	}
}

// DecodeAnthropicBlock reads a call, a result or text.
func DecodeAnthropicBlock(block tape.Value, out *message.Message) {
	switch kind := block.Get("type").Str(); {
	case strings.HasSuffix(kind, "tool_use"):
		call := out.Call(block, block.Get("id").Text(), block.Get("name").Str(), block.Get("input"))
		if kind != "tool_use" {
			call.Traits = trace.ProviderRun
		}
	case strings.HasSuffix(kind, "tool_result") && kind != "server_tool_result":
		content := block.Get("content")
		isServers := kind != "tool_result"
		failed := block.Get("is_error").Bool() || isServers && isServerToolError(content)
		result := out.Result(block, block.Get("tool_use_id").Text(), message.BlocksBody(content), field.ErrorIf(failed))
		// A paused turn's server tool is answered in a later response, which may be all that the log holds.
		result.Unseen = isServers
	// LangChain's standard blocks stand among Anthropic's.
	case kind == "server_tool_call":
		call := out.Call(block, block.Get("id").Text(), block.Get("name").Str(), block.Get("args"))
		call.Traits = trace.ProviderRun
	case kind == "server_tool_result":
		out.Result(block, block.Get("tool_call_id").Text(), message.BlocksBody(block.Get("output")), field.ErrorIf(block.Get("status").Str() == "error"))
	case strings.HasPrefix(block.Raw(), `"`) && printedToolUse.MatchString(block.Raw()):
		out.Unknown = true
	default:
		out.SayBlock(block)
	}
}

// printedToolUse matches what json.dumps(default=str) makes of the SDK's call.
var printedToolUse = regexp.MustCompile(`^"\w*ToolUseBlock\(`)

func isServerToolError(content tape.Value) bool {
	return strings.HasSuffix(content.Get("type").Str(), "_error") || field.ExitFailed(content.Get("return_code"))
}

func addAnthropicChunk(chunk tape.Value, s *message.Stream) {
	index, delta := chunk.Get("index").Text(), chunk.Get("delta")
	switch chunk.Get("type").Str() {
	case "message_start":
		s.Describe(chunk.Get("message").Get("model"), tape.Value{})
		s.AddWhole("", chunk.Get("message").Get("content"), DecodeAnthropicContent)
	case "content_block_start":
		s.AddWhole(index, chunk.Get("content_block"), DecodeAnthropicBlock)
		if p := s.ByKey[index]; p != nil && p.Kind == message.CallPart {
			p.Traits |= trace.Unfinished
		}
	case "content_block_delta":
		s.Say(message.TextPart, delta.Get("text").Str())
		s.Say(message.ReasoningPart, delta.Get("thinking").Str())
		s.Extend(index, delta.Get("partial_json").Str())
	case "content_block_stop":
		s.FinishCall(index)
	case "message_stop":
		s.Over = true
	}
}
