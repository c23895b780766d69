package format

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var openAIChat = &dialect{
	name:     "openai-chat",
	summary:  "OpenAI Chat Completions and compatible endpoints, with legacy function_call",
	promises: trace.Promises{IDs: true, JSONArguments: true, Adjacent: true},
	claims:   claimsOpenAIChat,
	decode:   decodeOpenAIChat,
	isAPI:    true,
	response: func(body tape.Value, out *reply) bool {
		return readCompletion(body, out, decodeOpenAIAssistant)
	},
	stream: &chunking{
		claims: func(chunk tape.Value) bool {
			return chunk.Get("choices").At(0).Has("delta") || chunk.Get("object").Str() == "chat.completion.chunk"
		},
		name: func(chunk tape.Value) (id string, opens bool) {
			delta := chunk.Get("choices").At(0).Get("delta")
			// Some servers repeat the role in every chunk, but no response opens in the middle of a call.
			call := delta.Get("tool_calls").At(0)
			return chunk.Get("id").Str(), delta.Get("role").Exists() && (!call.Exists() || isSet(call.Get("function").Get("name")))
		},
		add: addOpenAIChunk,
	},
}

// firstChoice is what a completion says. Later choices are alternatives, which the conversation does not go on from.
func firstChoice(completion tape.Value) tape.Value {
	return completion.Get("choices").At(0).Get("message")
}

func readCompletion(body tape.Value, out *reply, decode func(tape.Value, *message)) bool {
	m := firstChoice(body)
	if !m.Exists() {
		return false
	}
	out.start(m, body.Get("id"), body.Get("model"), body.Get("created"))
	decode(m, &out.message)
	return true
}

func addOpenAIChunk(chunk tape.Value, s *streamed) {
	s.describe(chunk.Get("model"), chunk.Get("created"))
	for _, choice := range chunk.Get("choices").Items() {
		if isSet(choice.Get("index")) {
			continue
		}
		delta := choice.Get("delta")
		s.say(reasoningPart, delta.First("reasoning_content", "reasoning").Str())
		s.say(textPart, blocksBody(delta.Get("content")).text())
		for _, call := range delta.Get("tool_calls").Items() {
			addOpenAICallPiece(call, call.Get("function"), s)
		}
		if legacy := delta.Get("function_call"); isFilledIn(legacy) {
			addOpenAICallPiece(legacy, legacy, s).traits |= trace.IDOptional
		}
		if isSet(choice.Get("finish_reason")) {
			s.finishCalls()
		}
	}
}

// addOpenAICallPiece goes by ID before index: compatible servers omit the index, or give every call the same.
func addOpenAICallPiece(call, function tape.Value, s *streamed) *piece {
	index, id, name := call.Get("index").Text(), call.Get("id").Text(), function.Get("name").Str()
	p := s.byKey[index]
	if known := s.byKey["id "+id]; known != nil && (index == "" || p != nil) && (name == "" || !known.isWhole() || name == known.tool && function.Get("arguments").Text() == "") {
		p = known
	} else if p == nil || id != "" && p.id != "" && id != p.id && (name != "" || p.isWhole() || !function.Has("arguments")) || name != "" && p.isWhole() && (id != "" || index == "" || name != p.tool) {
		p = s.call(index, call, "", "")
	} else if strings.HasPrefix(function.Get("arguments").Str(), `{"`) && p.isWhole() {
		p.traits |= trace.Merged
	}
	p.id, p.tool = cmp.Or(p.id, strings.Clone(id)), cmp.Or(p.tool, strings.Clone(name))
	p.text = append(p.text, function.Get("arguments").Text()...)
	if s.byKey[index] = p; id != "" {
		s.byKey["id "+id] = p
	}
	return p
}

func claimsOpenAIChat(m tape.Value) confidence {
	role, known := roleNamed(m.Get("role").Str())
	switch call := m.Get("tool_calls").At(0); {
	case !known:
		return foreign
	case call.Get("function").Get("arguments").Kind() == tape.Object:
		return likely
	case call.Exists(), m.Get("function_call").Exists(), role == trace.Tool && m.Has("tool_call_id"):
		return certain
	case m.Has("content") || m.Has("tool_calls"):
		return plausible
	}
	return foreign
}

func decodeOpenAIChat(m tape.Value, out *message) {
	switch {
	case !out.setRole(m.Get("role").Str()):
		// A harness may keep a result's envelope in the history as it came.
		if m.Has("tool_call_id") && m.Has("content") {
			out.setRole("tool")
			decodeOpenAIResult(m, out)
		}
	case out.role == trace.Tool:
		decodeOpenAIResult(m, out)
	case out.role == trace.Assistant:
		decodeOpenAIAssistant(m, out)
	default:
		// Gateways mix the two dialects in one history.
		decodeAnthropicContent(m.Get("content"), out)
	}
}

func decodeOpenAIResult(m tape.Value, out *message) {
	id, content := m.First("tool_call_id", "toolCallId", "call_id"), m.Get("content")
	// Some tracers list the tools' definitions as tool messages.
	if !id.Exists() && content.Kind() == tape.Object && (content.Has("function") || content.Has("input_schema") || content.Has("parameters")) {
		return
	}
	result := out.result(m, id.Text(), blocksBody(content), statusOfPayload(content))
	result.tool, result.maybeID = m.First("name", "tool_name").Str(), m.Get("id").Str()
	if status, ok := statusNamed(m.Get("status").Str()); ok && status != trace.Pending {
		result.status = status
	} else if m.First("is_error", "error").Bool() {
		result.status = trace.Error
	}
	result.duration, result.timed = recordDuration(m)
}

func decodeOpenAIAssistant(m tape.Value, out *message) {
	calls := m.First("tool_calls", "toolCalls").Unfold()
	out.say(reasoningPart, m.First("reasoning_content", "reasoning", "thinking"))
	if calls.At(0).Exists() {
		sayContent(out, m.Get("content"))
	} else {
		decodeAnthropicContent(m.Get("content"), out)
	}
	out.say(textPart, m.Get("refusal"))
	for _, call := range calls.Items() {
		decodeOpenAICall(call, out)
	}
	if legacy := m.Get("function_call"); isFilledIn(legacy) && !calls.At(0).Exists() {
		out.call(legacy, "", legacy.Get("name").Str(), legacy.Get("arguments")).traits = trace.IDOptional
	}
}

// isFilledIn tells a call from the object of empty strings that some servers write in every reply.
func isFilledIn(call tape.Value) bool {
	for _, value := range call.Members() {
		if isSet(value) {
			return true
		}
	}
	return call.Kind() == tape.String && isSet(call)
}

func decodeOpenAICall(call tape.Value, out *message) {
	id := call.Get("id").Text()
	if custom := call.Get("custom"); isFilledIn(custom) {
		out.call(call, id, custom.Get("name").Str(), custom.Get("input")).traits = trace.FreeText
		return
	}
	function := call.Get("function")
	if function.Kind() != tape.Object {
		function = call
	}
	out.call(call, id, function.Get("name").Str(), function.First("arguments", "args"))
}
