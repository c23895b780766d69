package format

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/pyrepr"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var pydanticAI = &dialect{
	name:     "pydantic-ai",
	summary:  "Pydantic AI message histories",
	promises: trace.Promises{IDs: true, JSONArguments: true, Times: true, CompletionOrder: true},
	claims: func(m tape.Value) confidence {
		if kind := pydanticKind(m, "kind"); (kind == "request" || kind == "response") && m.Get("parts").Kind() == tape.Array {
			return certain
		}
		return foreign
	},
	decode: decodePydantic,
}

// pydanticClasses gives the kind that a repr leaves out.
var pydanticClasses = map[string]string{
	"ModelRequest": "request", "ModelResponse": "response", "SystemPromptPart": "system-prompt", "UserPromptPart": "user-prompt",
	"TextPart": "text", "ThinkingPart": "thinking", "ToolCallPart": "tool-call", "ToolReturnPart": "tool-return",
	"RetryPromptPart": "retry-prompt", "BuiltinToolCallPart": "builtin-tool-call", "BuiltinToolReturnPart": "builtin-tool-return",
}

func pydanticKind(v tape.Value, key string) string {
	return cmp.Or(v.Get(key).Str(), pydanticClasses[v.Get(pyrepr.ClassKey).Str()])
}

var pydanticOutcomes = map[string]trace.Status{"failed": trace.Error, "retried": trace.Error, "denied": trace.Cancelled, "interrupted": trace.Cancelled}

func decodePydantic(m tape.Value, out *message) {
	switch pydanticKind(m, "kind") {
	case "response":
		out.role, out.model = trace.Assistant, m.Get("model_name").Str()
	case "request":
		out.role = trace.User
	default:
		out.unknown = true
	}
	for _, p := range m.Get("parts").Items() {
		decodePydanticPart(p, out)
	}
}

func decodePydanticPart(p tape.Value, out *message) {
	id, tool, content := p.Get("tool_call_id").Text(), p.Get("tool_name").Str(), p.Get("content")
	switch kind := pydanticKind(p, "part_kind"); {
	case strings.HasSuffix(kind, "tool-call"):
		if strings.HasPrefix(tool, "final_result") {
			out.say(textPart, p.Get("args")) // Structured output: the arguments are the answer.
		}
		if call := out.call(p, id, tool, p.Get("args")); kind != "tool-call" {
			call.traits = trace.ProviderRun | trace.FreeText
		}
	case strings.HasSuffix(kind, "tool-return"), kind == "retry-prompt" && tool != "":
		status := cmp.Or(pydanticOutcomes[p.Get("outcome").Str()], errorIf(kind == "retry-prompt"))
		result := out.result(p, id, valueBody(content), status)
		result.tool, result.time, result.unseen = tool, timeOf(p.Get("timestamp")), kind == "builtin-tool-return"
	case kind == "system-prompt", kind == "retry-prompt":
		out.say(instructionPart, content)
	case kind == "thinking":
		out.say(reasoningPart, content)
	case kind == "text", kind == "user-prompt":
		out.time = cmp.Or(out.time, timeOf(p.Get("timestamp")))
		sayContent(out, content)
	}
}
