package dialect

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Ollama is OpenAIChat with objects for arguments, and results in the order of their calls.
var Ollama = &message.Dialect{
	Name:     "ollama",
	Summary:  "Ollama's /api/chat, and other chats whose calls have no IDs and object arguments",
	Promises: trace.Promises{CallOrder: true},
	IsAPI:    true,
	Claims: func(m tape.Value) message.Confidence {
		call := m.Get("tool_calls").At(0)
		function := call.Get("function")
		goesByPosition := !call.Get("id").Exists() || function.Has("index")
		isCall := function.Get("arguments").Kind() == tape.Object && goesByPosition && m.Has("role")
		isResult := m.Has("tool_name") && m.Get("role").Str() == "tool" && !m.Get("tool_call_id").Exists()
		if isCall || isResult {
			return message.Certain
		}
		return min(ClaimsOpenAIChat(m), message.Plausible)
	},
	Decode: DecodeOpenAIChat,
	Response: func(body tape.Value, out *message.Reply) bool {
		if !isOllamaResponse(body) {
			return false
		}
		out.Start(body.Get("message"), tape.Value{}, body.Get("model"), body.Get("created_at"))
		DecodeOpenAIAssistant(body.Get("message"), &out.Message)
		return true
	},
	Stream: &message.Chunking{
		Claims: isOllamaResponse,
		Name:   func(tape.Value) (string, bool) { return "", false },
		Add: func(chunk tape.Value, s *message.Stream) {
			m := chunk.Get("message")
			s.Describe(chunk.Get("model"), chunk.Get("created_at"))
			s.Say(message.ReasoningPart, m.Get("thinking").Str())
			s.Say(message.TextPart, m.Get("content").Str())
			for _, call := range m.Get("tool_calls").Items() {
				s.AddWhole("", call, DecodeOpenAICall)
			}
			s.Over = chunk.Get("done").Bool()
		},
	},
}

func isOllamaResponse(body tape.Value) bool {
	return body.Has("done") && body.Get("message").Has("role")
}
