package dialect

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/literal"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// PydanticAI is a request or a response of that framework, with a kind on each part.
var PydanticAI = &message.Dialect{
	Name:     "pydantic-ai",
	Summary:  "Pydantic AI message histories",
	Promises: trace.Promises{IDs: true, JSONArguments: true, Times: true, CompletionOrder: true},
	Claims: func(m tape.Value) message.Confidence {
		if kind := pydanticKind(m, "kind"); (kind == "request" || kind == "response") && m.Get("parts").Kind() == tape.Array {
			return message.Certain
		}
		return message.Foreign
	},
	Decode: decodePydantic,
}

// pydanticClasses gives the kind that a repr leaves out.
var pydanticClasses = map[string]string{
	"ModelRequest": "request", "ModelResponse": "response", "SystemPromptPart": "system-prompt", "UserPromptPart": "user-prompt",
	"TextPart": "text", "ThinkingPart": "thinking", "ToolCallPart": "tool-call", "ToolReturnPart": "tool-return",
	"RetryPromptPart": "retry-prompt", "BuiltinToolCallPart": "builtin-tool-call", "BuiltinToolReturnPart": "builtin-tool-return",
}

func pydanticKind(v tape.Value, key string) string {
	return cmp.Or(v.Get(key).Str(), pydanticClasses[v.Get(literal.ClassKey).Str()])
}

var pydanticOutcomes = map[string]trace.Status{"failed": trace.Error, "retried": trace.Error, "denied": trace.Cancelled, "interrupted": trace.Cancelled}

func decodePydantic(m tape.Value, out *message.Message) {
	switch pydanticKind(m, "kind") {
	case "response":
		out.Role, out.Model, out.Provider = trace.Assistant, m.Get("model_name").Str(), m.Get("provider_name").Str()
	case "request":
		out.Role = trace.User
	default:
		out.Unknown = true
	}
	for _, p := range m.Get("parts").Items() {
		decodePydanticPart(p, out)
	}
	// A stream that was cancelled may stop inside its last call.
	if last := len(out.Parts) - 1; last >= 0 && out.Parts[last].Kind == message.CallPart && m.Get("state").Str() == "interrupted" {
		out.Parts[last].Traits |= trace.Unfinished
	}
}

func decodePydanticPart(p tape.Value, out *message.Message) {
	id, tool, content := p.Get("tool_call_id").Text(), p.Get("tool_name").Str(), p.Get("content")
	switch kind := pydanticKind(p, "part_kind"); {
	case strings.HasSuffix(kind, "tool-call"):
		if strings.HasPrefix(tool, "final_result") {
			out.Say(message.TextPart, p.Get("args")) // Structured output: the arguments are the answer.
		}
		call := out.Call(p, id, tool, p.Get("args"))
		if kind != "tool-call" {
			call.Traits = trace.ProviderRun | trace.FreeText
		}
	case strings.HasSuffix(kind, "tool-return"), kind == "retry-prompt" && tool != "":
		status := cmp.Or(pydanticOutcomes[p.Get("outcome").Str()], field.ErrorIf(kind == "retry-prompt"))
		result := out.Result(p, id, message.ValueBody(content), status)
		result.Tool, result.Time = tool, field.Time(p.Get("timestamp"))
		result.Unseen = kind == "builtin-tool-return"
	case kind == "system-prompt", kind == "retry-prompt":
		out.Say(message.InstructionPart, content)
	case kind == "thinking":
		out.Say(message.ReasoningPart, content)
	case kind == "text", kind == "user-prompt":
		out.Time = cmp.Or(out.Time, field.Time(p.Get("timestamp")))
		out.SayContent(content)
	}
}
