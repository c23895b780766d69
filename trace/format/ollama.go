package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var ollama = &dialect{
	name:     "ollama",
	summary:  "Ollama's /api/chat, and other chats whose calls have no IDs and object arguments",
	promises: trace.Promises{CallOrder: true},
	isAPI:    true,
	claims: func(m tape.Value) confidence {
		call := m.Get("tool_calls").At(0)
		function := call.Get("function")
		if function.Get("arguments").Kind() == tape.Object && (!call.Get("id").Exists() || function.Has("index")) && m.Has("role") ||
			m.Has("tool_name") && m.Get("role").Str() == "tool" && !m.Get("tool_call_id").Exists() {
			return certain
		}
		return min(claimsOpenAIChat(m), plausible)
	},
	decode: decodeOpenAIChat,
	response: func(body tape.Value, out *reply) bool {
		if !isOllamaResponse(body) {
			return false
		}
		out.start(body.Get("message"), tape.Value{}, body.Get("model"), body.Get("created_at"))
		decodeOpenAIAssistant(body.Get("message"), &out.message)
		return true
	},
	stream: &chunking{
		claims: isOllamaResponse,
		name:   func(tape.Value) (string, bool) { return "", false },
		add: func(chunk tape.Value, s *streamed) {
			m := chunk.Get("message")
			s.describe(chunk.Get("model"), chunk.Get("created_at"))
			s.say(reasoningPart, m.Get("thinking").Str())
			s.say(textPart, m.Get("content").Str())
			for _, call := range m.Get("tool_calls").Items() {
				s.addWhole("", call, decodeOpenAICall)
			}
			s.over = chunk.Get("done").Bool()
		},
	},
}

func isOllamaResponse(body tape.Value) bool {
	return body.Has("done") && body.Get("message").Has("role")
}
