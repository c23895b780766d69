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

// Gemini keeps calls and results in parts, often without IDs.
var Gemini = &message.Dialect{
	Name:        "gemini",
	Summary:     "Gemini and Vertex AI generateContent, in camel or snake case",
	Promises:    trace.Promises{JSONArguments: true, Adjacent: true, OneMessage: true, CallOrder: true},
	IsAPI:       true,
	MergesRoles: true,
	Claims: func(m tape.Value) message.Confidence {
		first := field.First(m.Get("parts").At(0), m.Get("parts"))
		if first.Kind() != tape.Object {
			return message.Foreign
		}
		// Other dialects have parts too, but state the kind of each, or of the message.
		statesKind := first.Has("type") || first.Has("part_kind") || m.Has("kind")
		isOtherClass := m.Has(literal.ClassKey) && !m.Has("role")
		if statesKind || isOtherClass {
			return message.Foreign
		}
		if m.Has("role") || first.Has("text") || first.Has("functionCall") || first.Has("functionResponse") {
			return message.Certain
		}
		return message.Foreign
	},
	Decode: decodeGemini,
	Request: func(body tape.Value) message.Request {
		system := field.First(body.First("systemInstruction", "system_instruction"), body.Get("config").First("systemInstruction", "system_instruction"))
		return message.Request{History: body.Get("contents"), System: field.First(system.Get("parts"), system)}
	},
	Response: func(body tape.Value, out *message.Reply) bool {
		candidate := geminiCandidate(body)
		if !candidate.Exists() {
			return false
		}
		out.Start(candidate, body.Get("responseId"), body.First("modelVersion", "model_version"), body.First("createTime", "create_time"))
		decodeGeminiParts(candidate.Get("content").Get("parts"), &out.Message)
		return true
	},
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool { return geminiCandidate(chunk).Exists() },
		Name:   func(chunk tape.Value) (string, bool) { return chunk.Get("responseId").Str(), false },
		Add: func(chunk tape.Value, s *message.Stream) {
			candidate := geminiCandidate(chunk)
			s.Describe(chunk.First("modelVersion", "model_version"), chunk.First("createTime", "create_time"))
			for _, p := range candidate.Get("content").Get("parts").Items() {
				addGeminiPiece(p, s)
			}
			s.Over = field.IsSet(candidate.First("finishReason", "finish_reason"))
		},
	},
}

// addGeminiPiece adds a part of a stream, where a call's arguments and the outcome of code may come in later chunks.
func addGeminiPiece(p tape.Value, s *message.Stream) {
	call := p.First("functionCall", "function_call")
	if call.Exists() && call.Get("name").Str() == "" && s.ByKey["continued"] != nil {
		return
	}
	key := ""
	if call.First("willContinue", "will_continue").Bool() {
		key = "continued"
	}
	s.AddWhole(key, p, DecodeGeminiPart)
	if key != "" {
		s.ByKey[key].Traits |= trace.Unrecorded
	}
}

func geminiCandidate(response tape.Value) tape.Value {
	candidate := response.Get("candidates").At(0)
	if candidate.Get("content").Has("parts") || candidate.Has("finishReason") {
		return candidate
	}
	return tape.Value{}
}

func decodeGemini(m tape.Value, out *message.Message) {
	out.SetRole(cmp.Or(m.Get("role").Str(), "user"))
	if !out.Unknown {
		decodeGeminiParts(m.Get("parts"), out)
		out.ResultsFirst()
	}
}

// decodeGeminiParts reads a list of parts, or one part in its place.
func decodeGeminiParts(parts tape.Value, out *message.Message) {
	if parts.Kind() == tape.Object {
		DecodeGeminiPart(parts, out)
	}
	for _, p := range parts.Items() {
		DecodeGeminiPart(p, out)
	}
}

const geminiCodeTool = "code_execution"

// DecodeGeminiPart reads one part of a message.
func DecodeGeminiPart(p tape.Value, out *message.Message) {
	call, result := p.First("functionCall", "function_call"), p.First("functionResponse", "function_response")
	code, outcome := p.First("executableCode", "executable_code"), p.First("codeExecutionResult", "code_execution_result")
	hosted, hostedResult := p.First("toolCall", "tool_call"), p.First("toolResponse", "tool_response")
	switch {
	case call.Exists():
		added := out.Call(p, call.Get("id").Text(), call.Get("name").Str(), call.Get("args"))
		if field.IsSet(p.First("thoughtSignature", "thought_signature")) {
			added.Traits = trace.Reasoned
		}
	case result.Exists():
		payload, status := GeminiOutcome(result.Get("response"))
		added := out.Result(p, result.Get("id").Text(), message.BlocksBody(payload), status)
		added.Tool = result.Get("name").Str()
	case hosted.Exists():
		added := out.Call(p, hosted.Get("id").Text(), strings.ToLower(hosted.First("toolType", "tool_type").Str()), hosted.Get("args"))
		added.Traits = trace.ProviderRun
	case hostedResult.Exists():
		out.Result(p, hostedResult.Get("id").Text(), message.ValueBody(hostedResult.Get("response")), trace.OK)
	case code.Exists():
		added := out.Call(p, "", geminiCodeTool, code)
		added.Traits = trace.ProviderRun
	case outcome.Exists():
		status := field.ErrorIf(outcome.Get("outcome").Str() != "OUTCOME_OK" && outcome.Get("outcome").Raw() != "1")
		ran := out.Result(p, "", message.ValueBody(outcome.Get("output")), status)
		ran.Tool, ran.Unseen = geminiCodeTool, true
	case p.Get("thought").Bool():
		out.Say(message.ReasoningPart, p.Get("text"))
	case p.First("inlineData", "inline_data", "fileData", "file_data").Exists() && out.Role == trace.User:
		out.Attach("file")
	default:
		out.Say(message.TextPart, p.Get("text"))
	}
}

// GeminiOutcome takes a payload out of the object that the API makes clients wrap it in.
func GeminiOutcome(response tape.Value) (tape.Value, trace.Status) {
	if reason := response.Get("error"); field.IsSet(reason) && reason.Kind() != tape.Number {
		return response, trace.Error
	}
	if inner := response.First("output", "result", "return_value", "content"); inner.Exists() && response.Len() == 1 {
		response = inner
	}
	return response, field.PayloadStatus(response)
}
