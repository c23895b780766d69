package format

import (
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
	request:  func(body tape.Value) request { return request{history: body.Get("messages")} },
	response: func(body tape.Value, out *reply) bool {
		// Choices after the first are alternatives, which the conversation does not go on from.
		m := body.Get("choices").At(0).Get("message")
		if !m.Exists() {
			return false
		}
		out.id, out.model, out.time = body.Get("id").Str(), body.Get("model").Str(), timeOf(body.Get("created"))
		out.message.reset(m)
		decodeOpenAIChat(m, &out.message)
		out.message.role = trace.Assistant
		return true
	},
}

func claimsOpenAIChat(m tape.Value) confidence {
	role, known := roleNamed(m.Get("role").Str())
	switch {
	case !known:
		return foreign
	case m.Get("tool_calls").At(0).First("function", "custom").Exists(), m.Get("function_call").Exists():
		return certain
	case role == trace.Tool && m.Has("tool_call_id"):
		return certain
	case m.Has("content") || m.Has("tool_calls"):
		return plausible
	}
	return foreign
}

func decodeOpenAIChat(m tape.Value, out *message) {
	out.role, _ = roleNamed(m.Get("role").Str())
	content := m.Get("content")
	if out.role == trace.Tool {
		result := out.result(m, m.Get("tool_call_id").Text(), blocksBody(content), statusOfPayload(content))
		result.tool = m.First("name", "tool_name").Str()
		if status, ok := statusNamed(m.Get("status").Str()); ok && status != trace.Pending {
			result.status = status
		} else if m.Get("is_error").Bool() {
			result.status = trace.Error
		}
		result.duration, result.timed = recordDuration(m)
		return
	}
	if out.role != trace.Assistant {
		sayContent(out, content)
		return
	}
	out.say(reasoningPart, m.First("reasoning_content", "reasoning", "thinking"))
	sayContent(out, content)
	out.say(textPart, m.Get("refusal"))
	for _, call := range m.Get("tool_calls").Unfold().Items() {
		decodeOpenAICall(call, out)
	}
	if legacy := m.Get("function_call"); legacy.Exists() && !m.Get("tool_calls").At(0).Exists() {
		out.call(legacy, "", legacy.Get("name").Str(), legacy.Get("arguments")).traits = trace.IDOptional
	}
}

func decodeOpenAICall(call tape.Value, out *message) {
	id := call.Get("id").Text()
	if custom := call.Get("custom"); custom.Exists() {
		out.call(call, id, custom.Get("name").Str(), custom.Get("input")).traits = trace.FreeText
		return
	}
	function := call.Get("function")
	if function.Kind() != tape.Object {
		function = call
	}
	out.call(call, id, function.Get("name").Str(), function.First("arguments", "args"))
}

// sayContent adds content that is a string or a list of typed parts.
func sayContent(out *message, content tape.Value) {
	if content.Kind() != tape.Array {
		sayText(out, content)
		return
	}
	for _, block := range content.Items() {
		sayBlock(out, block)
	}
}

func sayBlock(out *message, block tape.Value) {
	switch kind := block.Get("type").Str(); {
	case block.Kind() == tape.String:
		sayText(out, block)
	case kind == "thinking" || kind == "reasoning":
		out.say(reasoningPart, block.First("thinking", "reasoning", "text"))
	case block.Has("text") || block.Has("refusal"):
		sayText(out, block.First("text", "refusal"))
	case kind != "" && out.role != trace.Assistant:
		out.attach(kind)
	}
}

// sayText adds text, and sets apart the reasoning that many models write inline.
func sayText(out *message, text tape.Value) {
	if out.role != trace.Assistant || !strings.Contains(text.Raw(), "/think") {
		out.say(textPart, text)
		return
	}
	sayWithReasoning(out, text.Text())
}

func sayWithReasoning(out *message, text string) {
	for _, tag := range []string{"think>", "thinking>"} {
		reasoning, answer, closed := strings.Cut(text, "</"+tag)
		before, inside, opened := strings.Cut(reasoning, "<"+tag)
		// A tag in the middle of an answer is being talked about. Some templates leave out the opening one.
		if closed && (opened && strings.TrimSpace(before) == "" || !opened && tag == "think>" && !strings.HasSuffix(reasoning, "`")) {
			if opened {
				reasoning = inside
			}
			out.sayLiteral(reasoningPart, strings.TrimSpace(reasoning))
			text = strings.TrimSpace(answer)
			break
		}
	}
	out.sayLiteral(textPart, text)
}
