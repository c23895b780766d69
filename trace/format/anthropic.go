package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var anthropic = &dialect{
	name:        "anthropic",
	summary:     "Anthropic Messages, also on Vertex and Bedrock InvokeModel",
	promises:    trace.Promises{IDs: true, JSONArguments: true, Adjacent: true},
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
		out.id, out.model = body.Get("id").Str(), body.Get("model").Str()
		out.message.reset(body)
		decodeAnthropic(body, &out.message)
		return true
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
	out.role, _ = roleNamed(m.Get("role").Str())
	content := m.Get("content")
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
