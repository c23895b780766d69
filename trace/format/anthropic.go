package format

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var anthropic = &dialect{
	name:        "anthropic",
	summary:     "Anthropic Messages, also on Vertex and Bedrock InvokeModel",
	promises:    trace.Promises{IDs: true, JSONArguments: true, Adjacent: true},
	isAPI:       true,
	mergesRoles: true,
	claims:      claimsAnthropic,
	decode:      decodeAnthropic,
	request: func(body tape.Value) request {
		return request{history: body.Get("messages"), system: body.Get("system")}
	},
	response: func(body tape.Value, out *reply) bool {
		if body.Get("type").Str() != "message" || !body.Has("stop_reason") {
			return false
		}
		out.start(body, body.Get("id"), body.Get("model"), tape.Value{})
		decodeAnthropicContent(body.Get("content"), &out.message)
		return true
	},
	stream: &chunking{
		claims: func(chunk tape.Value) bool {
			switch chunk.Get("type").Str() {
			case "message_start":
				return chunk.Get("message").Has("id")
			case "content_block_start", "content_block_delta", "content_block_stop", "message_delta", "message_stop", "ping":
				return true
			}
			return false
		},
		name: func(chunk tape.Value) (string, bool) { return "", chunk.Get("type").Str() == "message_start" },
		add:  addAnthropicChunk,
	},
}

func claimsAnthropic(m tape.Value) confidence {
	if _, known := roleNamed(m.Get("role").Str()); !known || !m.Has("content") {
		return foreign
	}
	for _, block := range m.Get("content").Items() {
		if kind := block.Get("type").Str(); strings.HasSuffix(kind, "tool_use") || strings.HasSuffix(kind, "tool_result") {
			return certain
		}
	}
	return plausible
}

func decodeAnthropic(m tape.Value, out *message) {
	if role := m.Get("role").Str(); role == "tool" || m.Has("tool_calls") {
		decodeOpenAIChat(m, out)
	} else if out.setRole(role) {
		decodeAnthropicContent(m.Get("content"), out)
	}
}

func decodeAnthropicContent(content tape.Value, out *message) {
	if content.Kind() != tape.Array {
		sayText(out, content)
		return
	}
	for _, block := range content.Items() {
		decodeAnthropicBlock(block, out)
	}
}

func decodeAnthropicBlock(block tape.Value, out *message) {
	switch kind := block.Get("type").Str(); {
	case strings.HasSuffix(kind, "tool_use"):
		call := out.call(block, block.Get("id").Text(), block.Get("name").Str(), block.Get("input"))
		if kind != "tool_use" {
			call.traits = trace.ProviderRun
		}
	case strings.HasSuffix(kind, "tool_result"):
		content := block.Get("content")
		failed := block.Get("is_error").Bool() ||
			kind != "tool_result" && (strings.HasSuffix(content.Get("type").Str(), "_error") || exitFailed(content.Get("return_code")))
		result := out.result(block, block.Get("tool_use_id").Text(), blocksBody(content), errorIf(failed))
		// A paused turn's server tool is answered in a later response, which may be all that the log holds.
		result.unseen = kind != "tool_result"
	default:
		sayBlock(out, block)
	}
}

// requireServerCalls holds a server tool's result to its call, in a history that the log has from its start.
func (th *thread) requireServerCalls(m *message) {
	turns := th.Trace().Turns
	if len(turns) == 0 || turns[0].Role == trace.Assistant {
		return
	}
	for i := range m.parts {
		m.parts[i].unseen = false
	}
}

// endServerCalls follows a user's message. Anything in it but results ends the assistant's turn,
// which Anthropic refuses while a server tool is still open.
func (th *thread) endServerCalls() {
	t := th.Trace()
	last := len(t.Turns) - 1
	if last < 1 || t.Turns[last].Role != trace.User {
		return
	}
	answer := lastClientResult(t.Turns[last-1])
	for _, call := range t.Calls[th.ended:] {
		switch {
		case !call.Has(trace.ProviderRun) || call.Has(trace.Deferred) || call.Status() != trace.Pending:
		case answer == nil:
			th.Settle(call, trace.Missing)
		case answer.Placement == trace.InPlace:
			answer.Placement = trace.BeforeText
		}
	}
	th.ended = len(t.Calls)
}

func lastClientResult(turn *trace.Turn) *trace.Result {
	for _, result := range slices.Backward(turn.Results) {
		if result.Call != nil && !result.Call.Has(trace.ProviderRun) {
			return result
		}
	}
	return nil
}

func addAnthropicChunk(chunk tape.Value, s *streamed) {
	index, delta := chunk.Get("index").Text(), chunk.Get("delta")
	switch chunk.Get("type").Str() {
	case "message_start":
		s.describe(chunk.Get("message").Get("model"), tape.Value{})
		s.addWhole("", chunk.Get("message").Get("content"), decodeAnthropicContent)
	case "content_block_start":
		s.addWhole(index, chunk.Get("content_block"), decodeAnthropicBlock)
		if p := s.byKey[index]; p != nil && p.kind == callPart {
			p.traits |= trace.Unfinished
		}
	case "content_block_delta":
		s.say(textPart, delta.Get("text").Str())
		s.say(reasoningPart, delta.Get("thinking").Str())
		s.extend(index, delta.Get("partial_json").Str())
	case "content_block_stop":
		s.finishCall(index)
	case "message_stop":
		s.over = true
	}
}
