package format

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/pyrepr"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var gemini = &dialect{
	name:        "gemini",
	summary:     "Gemini and Vertex AI generateContent, in camel or snake case",
	promises:    trace.Promises{JSONArguments: true, Adjacent: true, OneMessage: true, CallOrder: true},
	isAPI:       true,
	mergesRoles: true,
	claims: func(m tape.Value) confidence {
		first := firstSet(m.Get("parts").At(0), m.Get("parts"))
		if first.Kind() != tape.Object || first.Has("type") || first.Has("part_kind") || m.Has("kind") || m.Has(pyrepr.ClassKey) && !m.Has("role") {
			return foreign
		}
		if m.Has("role") || first.Has("text") || first.Has("functionCall") || first.Has("functionResponse") {
			return certain
		}
		return foreign
	},
	decode: decodeGemini,
	request: func(body tape.Value) request {
		system := firstSet(body.First("systemInstruction", "system_instruction"), body.Get("config").First("systemInstruction", "system_instruction"))
		return request{history: body.Get("contents"), system: firstSet(system.Get("parts"), system)}
	},
	response: func(body tape.Value, out *reply) bool {
		candidate := geminiCandidate(body)
		if !candidate.Exists() {
			return false
		}
		out.start(candidate, body.Get("responseId"), body.First("modelVersion", "model_version"), body.First("createTime", "create_time"))
		decodeGeminiParts(candidate.Get("content").Get("parts"), &out.message)
		return true
	},
	stream: &chunking{
		claims: func(chunk tape.Value) bool { return geminiCandidate(chunk).Exists() },
		name:   func(chunk tape.Value) (string, bool) { return chunk.Get("responseId").Str(), false },
		add: func(chunk tape.Value, s *streamed) {
			candidate := geminiCandidate(chunk)
			s.describe(chunk.First("modelVersion", "model_version"), chunk.First("createTime", "create_time"))
			for _, p := range candidate.Get("content").Get("parts").Items() {
				addGeminiPiece(p, s)
			}
			s.over = isSet(candidate.First("finishReason", "finish_reason"))
		},
	},
}

// addGeminiPiece adds a part of a stream, where a call's arguments and the outcome of code may come in later chunks.
func addGeminiPiece(p tape.Value, s *streamed) {
	call := p.First("functionCall", "function_call")
	if call.Exists() && call.Get("name").Str() == "" && s.byKey["continued"] != nil {
		return
	}
	key := ""
	if call.First("willContinue", "will_continue").Bool() {
		key = "continued"
	}
	s.addWhole(key, p, decodeGeminiPart)
	if key != "" {
		s.byKey[key].traits |= trace.Unrecorded
	}
}

func geminiCandidate(response tape.Value) tape.Value {
	candidate := response.Get("candidates").At(0)
	if candidate.Get("content").Has("parts") || candidate.Has("finishReason") {
		return candidate
	}
	return tape.Value{}
}

func decodeGemini(m tape.Value, out *message) {
	if out.setRole(cmp.Or(m.Get("role").Str(), "user")) {
		decodeGeminiParts(m.Get("parts"), out)
		out.resultsFirst()
	}
}

// decodeGeminiParts reads a list of parts, or one part in its place.
func decodeGeminiParts(parts tape.Value, out *message) {
	if parts.Kind() == tape.Object {
		decodeGeminiPart(parts, out)
	}
	for _, p := range parts.Items() {
		decodeGeminiPart(p, out)
	}
}

const geminiCodeTool = "code_execution"

func decodeGeminiPart(p tape.Value, out *message) {
	call, result := p.First("functionCall", "function_call"), p.First("functionResponse", "function_response")
	code, outcome := p.First("executableCode", "executable_code"), p.First("codeExecutionResult", "code_execution_result")
	switch {
	case call.Exists():
		out.call(p, call.Get("id").Text(), call.Get("name").Str(), call.Get("args"))
	case result.Exists():
		payload, status := geminiOutcome(result.Get("response"))
		out.result(p, result.Get("id").Text(), blocksBody(payload), status).tool = result.Get("name").Str()
	case code.Exists():
		out.call(p, "", geminiCodeTool, code).traits = trace.ProviderRun
	case outcome.Exists():
		status := errorIf(outcome.Get("outcome").Str() != "OUTCOME_OK" && outcome.Get("outcome").Raw() != "1")
		ran := out.result(p, "", valueBody(outcome.Get("output")), status)
		ran.tool, ran.unseen = geminiCodeTool, true
	case p.Get("thought").Bool():
		out.say(reasoningPart, p.Get("text"))
	case p.First("inlineData", "inline_data", "fileData", "file_data").Exists() && out.role == trace.User:
		out.attach("file")
	default:
		out.say(textPart, p.Get("text"))
	}
}

// geminiOutcome takes a payload out of the object that the API makes clients wrap it in.
func geminiOutcome(response tape.Value) (tape.Value, trace.Status) {
	if reason := response.Get("error"); isSet(reason) && reason.Kind() != tape.Number {
		return response, trace.Error
	}
	if inner := response.First("output", "result", "return_value", "content"); inner.Exists() && response.Len() == 1 {
		response = inner
	}
	return response, statusOfPayload(response)
}
