package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// genAI is the message of OpenTelemetry's GenAI conventions.
var genAI = &dialect{
	name:     "otlp",
	promises: trace.Promises{CallOrder: true},
	claims: func(m tape.Value) confidence {
		first := m.Get("parts").At(0)
		if kind := first.Get("type").Str(); m.Has("role") && (strings.HasPrefix(kind, "tool_call") || kind != "" && first.Has("content")) {
			return certain
		}
		return foreign
	},
	decode: func(m tape.Value, out *message) {
		if !out.setRole(m.Get("role").Str()) {
			return
		}
		for _, p := range m.Get("parts").Items() {
			switch p.Get("type").Str() {
			case "text":
				sayText(out, p.First("content", "text"))
			case "reasoning", "thinking":
				out.say(reasoningPart, p.Get("content"))
			case "tool_call":
				out.call(p, p.Get("id").Text(), p.Get("name").Str(), p.Get("arguments"))
			case "tool_call_response":
				payload := p.First("response", "result")
				out.result(p, p.Get("id").Text(), blocksBody(payload), statusOfPayload(payload)).tool = p.Get("name").Str()
			}
		}
	},
}
