package dialect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// OpenAIChat lists a response's calls in tool_calls, and has a message for each result.
var OpenAIChat = &message.Dialect{
	Name:     "openai-chat",
	Summary:  "OpenAI Chat Completions and compatible endpoints, with legacy function_call",
	Promises: trace.Promises{IDs: true, JSONArguments: true, Adjacent: true},
	Claims:   ClaimsOpenAIChat,
	Decode:   DecodeOpenAIChat,
	IsAPI:    true,
	Response: func(body tape.Value, out *message.Reply) bool {
		return ReadCompletion(body, out, DecodeOpenAIAssistant)
	},
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool {
			return chunk.Get("choices").At(0).Has("delta") || chunk.Get("object").Str() == "chat.completion.chunk"
		},
		Name: func(chunk tape.Value) (id string, opens bool) {
			delta := chunk.Get("choices").At(0).Get("delta")
			// Some servers repeat the role in every chunk, but no response opens in the middle of a call.
			call := delta.Get("tool_calls").At(0)
			isMidCall := call.Exists() && !field.IsSet(call.Get("function").Get("name"))
			return chunk.Get("id").Str(), delta.Get("role").Exists() && !isMidCall
		},
		Add:            addOpenAIChunk,
		RepeatsOpening: true,
	},
}

// FirstChoice is what a completion says. Later choices are alternatives, which the conversation does not go on from.
func FirstChoice(completion tape.Value) tape.Value {
	return completion.Get("choices").At(0).Get("message")
}

// ReadCompletion reads a response with a decoder for its message, and reports whether it is one.
func ReadCompletion(body tape.Value, out *message.Reply, decode func(tape.Value, *message.Message)) bool {
	m := FirstChoice(body)
	if !m.Exists() {
		return false
	}
	out.Start(m, body.Get("id"), body.Get("model"), body.Get("created"))
	decode(m, &out.Message)
	return true
}

func addOpenAIChunk(chunk tape.Value, s *message.Stream) {
	s.Describe(chunk.Get("model"), chunk.Get("created"))
	for _, choice := range chunk.Get("choices").Items() {
		if field.IsSet(choice.Get("index")) {
			continue
		}
		delta := choice.Get("delta")
		s.Say(message.ReasoningPart, delta.First("reasoning_content", "reasoning").Str())
		s.Say(message.TextPart, message.BlocksBody(delta.Get("content")).Text())
		for _, call := range delta.Get("tool_calls").Items() {
			addOpenAICallPiece(call, call.Get("function"), s)
		}
		if legacy := delta.Get("function_call"); isFilledIn(legacy) {
			p := addOpenAICallPiece(legacy, legacy, s)
			p.Traits |= trace.IDOptional
		}
		if field.IsSet(choice.Get("finish_reason")) {
			s.FinishCalls()
		}
	}
}

// callDelta is what one chunk says of a call. Compatible servers omit the index, or give every call the same.
type callDelta struct {
	index, id, name string
	arguments       tape.Value
}

// continuesByID reports whether the delta goes on with the known call of its ID, which some servers give to two calls.
func (d callDelta) continuesByID(known *message.Piece) bool {
	repeatsName := d.name == known.Tool && d.arguments.Text() == ""
	return d.name == "" || !known.IsWhole() || repeatsName
}

// startsAnother reports whether the delta begins a call, though there is one at its index already.
func (d callDelta) startsAnother(p *message.Piece) bool {
	if hasOtherID := d.id != "" && p.ID != "" && d.id != p.ID; hasOtherID {
		addsArguments := d.name == "" && d.arguments.Kind() != tape.Absent && !p.IsWhole()
		return !addsArguments
	}
	mayRepeatName := d.id == "" && d.index != "" && d.name == p.Tool
	return d.name != "" && !mayRepeatName && p.IsWhole()
}

// addOpenAICallPiece finds the call that a chunk adds to by ID, and else by index.
func addOpenAICallPiece(call, function tape.Value, s *message.Stream) *message.Piece {
	d := callDelta{call.Get("index").Text(), call.Get("id").Text(), function.Get("name").Str(), function.Get("arguments")}
	p, known := s.ByKey[d.index], s.ByKey["id "+d.id]
	hasNewIndex := d.index != "" && p == nil
	switch {
	case known != nil && !hasNewIndex && d.continuesByID(known):
		p = known
	case p == nil || d.startsAnother(p):
		p = s.Call(d.index, call, "", "")
	case strings.HasPrefix(d.arguments.Str(), `{"`) && p.IsWhole():
		p.Traits |= trace.Merged
	}
	p.ID, p.Tool = cmp.Or(p.ID, strings.Clone(d.id)), cmp.Or(p.Tool, strings.Clone(d.name))
	p.Text = append(p.Text, d.arguments.Text()...)
	p.Traits |= signatureOf(call)
	s.ByKey[d.index] = p
	if d.id != "" {
		s.ByKey["id "+d.id] = p
	}
	return p
}

// ClaimsOpenAIChat rates a message.
func ClaimsOpenAIChat(m tape.Value) message.Confidence {
	role, known := field.RoleNamed(m.Get("role").Str())
	switch call := m.Get("tool_calls").At(0); {
	case !known:
		return message.Foreign
	case call.Get("function").Get("arguments").Kind() == tape.Object:
		if !call.Get("id").Exists() {
			return message.Plausible
		}
		return message.Likely
	case call.Exists(), m.Get("function_call").Exists(), role == trace.Tool && m.Has("tool_call_id"):
		return message.Certain
	case m.Has("content") || m.Has("tool_calls"):
		return message.Plausible
	}
	return message.Foreign
}

// DecodeOpenAIChat reads a message of any role.
func DecodeOpenAIChat(m tape.Value, out *message.Message) {
	out.SetRole(m.Get("role").Str())
	switch bundled := m.Get("tool_responses"); {
	case bundled.At(0).Has("role"):
		// AutoGen keeps a batch's tool messages in one, and sends them singly. It sends the outer one too, unless that is a tool's.
		for _, result := range bundled.Items() {
			DecodeOpenAIResult(result, out)
		}
		if out.Role != trace.Tool {
			out.SayContent(m.Get("content"))
		}
	case out.Unknown:
		// A harness may keep a result's envelope in the history as it came.
		if m.Has("tool_call_id") && m.Has("content") {
			out.SetRole("tool")
			DecodeOpenAIResult(m, out)
		}
	case out.Role == trace.Tool:
		DecodeOpenAIResult(m, out)
	case out.Role == trace.Assistant:
		DecodeOpenAIAssistant(m, out)
	default:
		// Gateways mix the two dialects in one history.
		DecodeAnthropicContent(m.Get("content"), out)
	}
}

// DecodeOpenAIResult reads a tool's message.
func DecodeOpenAIResult(m tape.Value, out *message.Message) {
	id, content := m.First("tool_call_id", "toolCallId", "call_id"), m.Get("content")
	// Some tracers list the tools' definitions as tool messages.
	if !id.Exists() && slices.ContainsFunc([]string{"function", "input_schema", "parameters"}, content.Has) {
		return
	}
	result := out.Result(m, id.Text(), message.BlocksBody(content), field.PayloadStatus(content))
	result.Tool, result.MaybeID = m.First("name", "tool_name").Str(), m.Get("id").Str()
	if status, ok := field.StatusNamed(m.Get("status").Str()); ok && status != trace.Pending {
		result.Status = status
	} else if m.First("is_error", "error").Bool() {
		result.Status = trace.Error
	}
	result.Duration, result.Timed = field.RecordDuration(m)
}

// DecodeOpenAIAssistant reads what the model said and called.
func DecodeOpenAIAssistant(m tape.Value, out *message.Message) {
	calls := m.First("tool_calls", "toolCalls").Unfold()
	if !calls.Exists() {
		calls = m.Get("additional_kwargs").Get("tool_calls") // as tracers write LangChain's messages
	}
	if first := field.First(calls.At(0), calls); first.Kind() == tape.String && strings.ContainsAny(first.Raw(), "{(") {
		out.Unknown = true // Its calls were saved as text, as str() prints them.
		return
	}
	out.Say(message.ReasoningPart, m.First("reasoning_content", "reasoning", "thinking"))
	out.Reasons = m.Get("reasoning_content").Kind() == tape.String && calls.Exists()
	if calls.At(0).Exists() {
		out.SayContent(m.Get("content"))
	} else {
		DecodeAnthropicContent(m.Get("content"), out)
	}
	out.Say(message.TextPart, m.Get("refusal"))
	for _, call := range calls.Items() {
		DecodeOpenAICall(call, out)
	}
	for id, call := range calls.Members() {
		if call.Get("id").Str() == id { // RubyLLM keys its calls by their IDs.
			DecodeOpenAICall(call, out)
		}
	}
	if legacy := m.Get("function_call"); isFilledIn(legacy) && !calls.At(0).Exists() {
		added := out.Call(legacy, "", legacy.Get("name").Str(), legacy.Get("arguments"))
		added.Traits = trace.IDOptional
		out.Fragment = true // It holds one call, so Qwen-Agent writes a batch as a run of these.
	}
}

// isFilledIn tells a call from the object of empty strings that some servers write in every reply.
func isFilledIn(call tape.Value) bool {
	for _, value := range call.Members() {
		if field.IsSet(value) {
			return true
		}
	}
	return call.Kind() == tape.String && field.IsSet(call)
}

// DecodeOpenAICall reads an element of tool_calls.
func DecodeOpenAICall(call tape.Value, out *message.Message) {
	id := call.Get("id").Text()
	if custom := call.Get("custom"); isFilledIn(custom) {
		added := out.Call(call, id, custom.Get("name").Str(), custom.Get("input"))
		added.Traits = trace.FreeText
		return
	}
	function := call.Get("function")
	if function.Kind() != tape.Object {
		function = call
	}
	added := out.Call(call, id, function.Get("name").Str(), function.First("arguments", "args"))
	added.Traits = signatureOf(call)
}

// signatureOf finds the signature that Gemini's compatible endpoint puts on a call.
func signatureOf(call tape.Value) trace.Traits {
	if call.Get("extra_content").Get("google").Has("thought_signature") {
		return trace.Reasoned
	}
	return 0
}
