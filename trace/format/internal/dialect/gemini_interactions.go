package dialect

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// GeminiInteractions has a step for each call, result and message. The API's first revision had them as the content of turns.
var GeminiInteractions = &message.Dialect{
	Name:        "gemini-interactions",
	Summary:     "Gemini's Interactions API, chained by resent input or by previous_interaction_id",
	Promises:    trace.Promises{IDs: true, JSONArguments: true},
	IsAPI:       true,
	MergesRoles: true,
	Claims:      claimsStep,
	Decode:      decodeStep,
	Request:     interactionRequest,
	Response: func(body tape.Value, out *message.Reply) bool {
		steps := stepsOf(body)
		if !steps.Exists() || hasClientStep(steps) {
			return false
		}
		out.Start(body, body.Get("id"), body.First("model", "agent"), body.Get("created"))
		decodeStepContent(steps, &out.Message)
		return true
	},
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool {
			switch subject, _, _ := strings.Cut(chunk.Get("event_type").Str(), "."); subject {
			case "interaction":
				return chunk.Has("interaction") || chunk.Has("interaction_id")
			case "step", "content":
				return chunk.Has("index")
			}
			return false
		},
		Name: func(chunk tape.Value) (string, bool) {
			event := chunk.Get("event_type").Str()
			return chunk.Get("interaction").Get("id").Str(), event == "interaction.created" || event == "interaction.start"
		},
		Add: addInteractionEvent,
	},
}

func claimsStep(step tape.Value) message.Confidence {
	switch kind := step.Get("type").Str(); kind {
	case "user_input", "model_output":
		if step.Has("content") && !step.Has("role") {
			return message.Likely
		}
	case "thought":
		if step.Has("signature") {
			return message.Certain
		}
	case "function_call":
		if step.Has("id") && step.Has("name") && !step.Has("call_id") && step.Get("arguments").Kind() == tape.Object {
			return message.Likely
		}
	case "function_result":
		if step.Has("call_id") && step.Has("result") {
			return message.Likely
		}
	case "":
		if step.Kind() == tape.String {
			return message.Plausible
		}
		return claimsTurn(step)
	default:
		if isHostedStep(kind) && step.Has("signature") {
			return message.Certain
		}
	}
	return message.Foreign
}

// claimsTurn rates a turn of the first revision, which only a call or a result tells from other dialects' messages.
func claimsTurn(turn tape.Value) message.Confidence {
	for _, block := range turn.Get("content").Items() {
		if strings.HasPrefix(block.Get("type").Str(), "function_") && turn.Has("role") {
			return claimsStep(block)
		}
	}
	return message.Foreign
}

// isHostedStep spots the call or the result of a tool that the provider runs.
func isHostedStep(kind string) bool {
	return !strings.HasPrefix(kind, "function_") && (strings.HasSuffix(kind, "_call") || strings.HasSuffix(kind, "_result"))
}

// stepsOf is the steps of an interaction. The SDKs leave out the field that says it is one.
func stepsOf(body tape.Value) tape.Value {
	steps := body.First("steps", "outputs")
	if !steps.Exists() || body.Get("object").Str() == "interaction" {
		return steps
	}
	if body.Has("status") && body.First("model", "agent").Exists() && holdsStep(steps) {
		return steps
	}
	return tape.Value{}
}

// holdsStep looks only at the start of a list, since every request of Responses is asked too.
func holdsStep(list tape.Value) bool {
	const searched = 4
	for i, step := range list.Items() {
		if i == searched || claimsStep(step) >= message.Likely {
			return i < searched
		}
	}
	return false
}

// hasClientStep tells a stored interaction, which is a history, from the response to a request.
func hasClientStep(steps tape.Value) bool {
	for _, step := range steps.Items() {
		if kind := step.Get("type").Str(); kind == "user_input" || kind == "function_result" {
			return true
		}
	}
	return false
}

func interactionRequest(body tape.Value) message.Request {
	history := body.Get("input")
	if steps := stepsOf(body); hasClientStep(steps) {
		history = steps
	}
	if !history.Exists() {
		return message.Request{}
	}
	if history.Kind() == tape.Object && claimsStep(history) != message.Foreign {
		history = history.Derive("[" + history.Raw() + "]")
	}
	// Responses has an input too.
	isMarked := body.First("previous_interaction_id", "system_instruction", "generation_config").Exists()
	if !isMarked && !holdsStep(history) {
		return message.Request{}
	}
	previous := body.Get("previous_interaction_id").Str()
	return message.Request{History: history, System: body.Get("system_instruction"), Previous: previous, ServerHolds: previous != ""}
}

func decodeStep(step tape.Value, out *message.Message) {
	switch kind := step.Get("type").Str(); {
	case step.Has("role"):
		out.SetRole(step.Get("role").Str())
		decodeStepContent(step.Get("content"), out)
		out.ResultsFirst()
		return
	case kind == "function_result":
		out.Role = trace.Tool
	case kind == "model_output", kind == "thought", kind == "function_call", isHostedStep(kind):
		out.Role = trace.Assistant
	case kind == "" && step.Kind() != tape.String:
		out.Unknown = true
	default:
		out.Role = trace.User
	}
	addStep(step, out)
}

func decodeStepContent(content tape.Value, out *message.Message) {
	if content.Kind() != tape.Array {
		addStep(content, out)
	}
	for _, block := range content.Items() {
		addStep(block, out)
	}
}

// addStep adds a step, or a block of a step's content.
func addStep(step tape.Value, out *message.Message) {
	switch kind := step.Get("type").Str(); {
	case kind == "user_input", kind == "model_output":
		decodeStepContent(step.Get("content"), out)
	case kind == "thought":
		for _, summary := range step.Get("summary").Items() {
			out.Say(message.ReasoningPart, summary.Get("text"))
		}
	case strings.HasSuffix(kind, "_call"):
		tool := cmp.Or(step.Get("name").Str(), strings.TrimSuffix(kind, "_call"))
		call := out.Call(step, step.Get("id").Text(), tool, step.Get("arguments"))
		if isHostedStep(kind) {
			call.Traits = trace.ProviderRun | trace.FreeText
		}
	case strings.HasSuffix(kind, "_result"):
		payload := step.Get("result")
		status := max(field.ErrorIf(step.Get("is_error").Bool()), field.PayloadStatus(payload))
		result := out.Result(step, step.Get("call_id").Text(), message.BlocksBody(payload), status)
		result.Tool = step.Get("name").Str()
	case step.First("call_id", "arguments", "result", "content").Exists():
		out.Unknown = true // A block of text or of media has none of these.
	default:
		out.SayBlock(step)
	}
}

func addInteractionEvent(chunk tape.Value, s *message.Stream) {
	interaction, key := chunk.Get("interaction"), chunk.Get("index").Text()
	s.Describe(interaction.First("model", "agent"), interaction.Get("created"))
	switch _, event, _ := strings.Cut(chunk.Get("event_type").Str(), "."); event {
	case "start":
		// In the first revision this has only a type, and the delta is the whole step.
		if step := chunk.Get("step"); step.Exists() {
			s.AddWhole(key, step, addStep)
		}
		if p := s.ByKey[key]; p != nil && p.Kind == message.CallPart {
			p.Traits |= trace.Unfinished
		}
	case "delta":
		addInteractionDelta(key, chunk.Get("delta"), s)
	case "stop":
		s.FinishCall(key)
	case "completed", "complete":
		s.FinishCalls()
		s.Over = true
	}
}

func addInteractionDelta(key string, delta tape.Value, s *message.Stream) {
	switch kind, begun := delta.Get("type").Str(), s.ByKey[key]; {
	case kind == "arguments_delta":
		s.Extend(key, delta.Get("arguments").Text())
	case kind == "thought_summary":
		s.Say(message.ReasoningPart, delta.Get("content").Get("text").Str())
	case kind == "text":
		s.Say(message.TextPart, delta.Get("text").Str())
	case begun == nil || delta.Has("id") && delta.Get("id").Text() != begun.ID:
		s.AddWhole(key, delta, addStep)
	default:
		if body := delta.First("arguments", "result"); body.Exists() {
			begun.Body = message.BlocksBody(body.Keep())
		}
		if delta.Get("is_error").Bool() {
			begun.Status = trace.Error
		}
	}
}
