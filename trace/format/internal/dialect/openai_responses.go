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

// OpenAIResponses has an item for each call, result and message.
var OpenAIResponses = &message.Dialect{
	Name:        "openai-responses",
	Summary:     "OpenAI Responses, chained by resent input or by previous_response_id",
	Promises:    trace.Promises{IDs: true, JSONArguments: true},
	IsAPI:       true,
	MergesRoles: true,
	Claims:      claimsResponsesItem,
	Decode:      DecodeResponsesItem,
	Request: func(body tape.Value) message.Request {
		if body.Get("object").Str() == "list" && body.Has("has_more") {
			return message.Request{History: body.Get("data"), ServerHolds: true, Page: true, HasMore: body.Get("has_more").Bool()}
		}
		input, previous := body.Get("input"), body.Get("previous_response_id").Str()
		// Embeddings and speech take a model and a string too.
		if input.Kind() == tape.String && !body.First("tools", "instructions", "previous_response_id", "conversation").Exists() {
			return message.Request{}
		}
		stored := body.Get("conversation")
		return message.Request{
			History: input, System: body.Get("instructions"), Previous: previous,
			ServerHolds: previous != "" || stored.Exists(), ID: field.First(stored.Get("id"), stored).Str(),
		}
	},
	Response: func(body tape.Value, out *message.Reply) bool {
		output := body.Get("output")
		hasItems := body.Has("id") && claimsResponsesItem(output.At(0)) >= message.Likely
		if body.Get("object").Str() != "response" && !hasItems {
			return false
		}
		out.Start(body, body.Get("id"), body.Get("model"), body.Get("created_at"))
		decodeResponsesItems(output, &out.Message)
		return true
	},
	Stream: &message.Chunking{
		Claims: func(chunk tape.Value) bool {
			return strings.HasPrefix(chunk.Get("type").Str(), "response.") || chunk.Has("type") && chunk.Has("output_index")
		},
		Name: func(chunk tape.Value) (string, bool) {
			return chunk.Get("response").Get("id").Str(), chunk.Get("type").Str() == "response.created"
		},
		Add: addResponsesChunk,
	},
}

func claimsResponsesItem(item tape.Value) message.Confidence {
	switch kind := item.Get("type").Str(); {
	case item.Kind() == tape.String:
		return message.Plausible
	case IsResponsesOutput(kind) && item.Has("call_id"), kind == "item_reference", isInjectedPrompt(item):
		return message.Certain
	case kind == "program" && item.Has("call_id"), kind == "compaction" && item.Has("encrypted_content"):
		return message.Certain
	case kind == "function_call" || kind == "custom_tool_call":
		// Other APIs use this type too, with a plain ID and an object for arguments.
		isForeign := item.Has("id") && !item.Has("call_id") && item.Get("arguments").Kind() == tape.Object
		if item.Has("name") && (item.Has("arguments") || item.Has("input")) && !isForeign {
			return message.Certain
		}
	case kind == "mcp_call", kind == "mcp_approval_request", isBuiltInCall(kind, item):
		return message.Certain
	case kind == "reasoning" && item.Has("summary"):
		return message.Certain
	case kind == "message" && item.Get("content").At(0).Get("type").Str() == "output_text":
		return message.Likely
	case item.Has("role") && item.Has("content"):
		return message.Plausible
	}
	return message.Foreign
}

func isBuiltInCall(kind string, item tape.Value) bool {
	if !strings.HasSuffix(kind, "_call") || kind == "tool_call" {
		return false
	}
	return item.Has("status") || item.Has("call_id")
}

// IsResponsesOutput reports a type of item that answers a call.
func IsResponsesOutput(kind string) bool {
	return strings.HasSuffix(kind, "_call_output") || kind == "tool_search_output" || kind == "program_output"
}

// IsResponsesCall reports a type of item that makes a call.
func IsResponsesCall(kind string) bool { return strings.HasSuffix(kind, "_call") || kind == "program" }

// IsNamedOutput spots an output that has a name in place of a call's ID.
func IsNamedOutput(item tape.Value) bool {
	return item.Get("type").Str() == "function_call_output" && !item.First("call_id", "callId").Exists() && item.Get("name").Exists()
}

// isInjectedPrompt spots how Codex lets an automation or another thread speak: by an output that answers no call.
// Its own ID or namespace tells it from a result that a harness wrote without the ID of its call.
func isInjectedPrompt(item tape.Value) bool {
	return IsNamedOutput(item) && (item.Has("id") || item.Has("namespace"))
}

// DecodeInjectedPrompt reads an output as words of the system.
func DecodeInjectedPrompt(item tape.Value, out *message.Message) {
	out.Role = trace.System
	out.SayContent(item.Get("output"))
}

func decodeResponsesItems(items tape.Value, out *message.Message) {
	unknown := false
	for _, item := range items.Items() {
		DecodeResponsesItem(item, out)
		if out.Unknown && field.IsCallOrResult(item) {
			unknown = true
		}
		out.Unknown = false
	}
	out.Role, out.Unknown = trace.Assistant, unknown
}

// DecodeResponsesItem reads an item of a request's input or a response's output.
func DecodeResponsesItem(item tape.Value, out *message.Message) {
	out.Role = trace.Assistant
	switch kind := item.Get("type").Str(); {
	case item.Kind() == tape.String:
		out.Role = trace.User
		out.Say(message.TextPart, item)
	case IsResponsesOutput(kind) && isInjectedPrompt(item):
		DecodeInjectedPrompt(item, out)
	case IsResponsesOutput(kind):
		out.Role = trace.Tool
		output := item.First("output", "tools", "result")
		result := out.Result(item, item.First("call_id", "id").Text(), message.BlocksBody(output), field.PayloadStatus(output))
		if item.Get("status").Str() == "failed" || field.ExitFailed(output.At(0).Get("outcome").Get("exit_code")) {
			result.Status = trace.Error
		}
		// A search that the provider ran has no call ID.
		if kind == "tool_search_output" && !item.Get("call_id").Exists() {
			result.ID, result.Tool, result.Unseen = "", "tool_search", true
		}
	case IsResponsesCall(kind):
		decodeResponsesCall(item, kind, out)
	case kind == "mcp_approval_request":
		// The provider runs the tool once it is approved, under another ID.
		call := out.Call(item, item.Get("id").Text(), item.Get("name").Str(), item.Get("arguments"))
		call.Traits = trace.Deferred
	case kind == "mcp_approval_response":
		if item.Get("approve").Kind() == tape.False {
			out.Role = trace.Tool
			denial := out.Result(item, item.Get("approval_request_id").Text(), message.ValueBody(item.Get("reason")), trace.Cancelled)
			denial.Unseen = true
		}
	case kind == "reasoning":
		out.Reasons = true
		for _, summary := range item.Get("summary").Items() {
			out.Say(message.ReasoningPart, summary.Get("text"))
		}
	case kind == "item_reference":
		prefix, _, _ := strings.Cut(item.Get("id").Str(), "_")
		out.Reasons = prefix == "rs"
		out.RefersBack, out.HidesCalls = true, prefix != "rs" && prefix != "msg"
	case kind == "compaction":
		out.RefersBack, out.HidesCalls = true, true
	case item.Has("role") || kind == "":
		out.SetRole(item.Get("role").Str())
		if !out.Unknown {
			out.SayContent(item.Get("content"))
		}
	default:
		out.Unknown = field.IsCallOrResult(item)
	}
}

func decodeResponsesCall(item tape.Value, kind string, out *message.Message) {
	tool := cmp.Or(item.Get("name").Str(), strings.TrimSuffix(kind, "_call"))
	arguments := item.First("arguments", "input", "action", "actions", "operation", "queries", "code")
	state := item.Get("status").Str()
	call := out.Call(item, item.Get("call_id").Text(), tool, arguments)
	if kind != "function_call" {
		call.Traits = trace.FreeText
	}
	if !item.Has("id") {
		// Only an item's own ID ties it to its reasoning, so without one nothing is lacking.
		call.Traits |= trace.Reasoned
	}
	if !isRunByProvider(kind, call.ID) {
		return
	}
	call.ID = cmp.Or(call.ID, item.Get("id").Str())
	call.Traits |= trace.ProviderRun | trace.IDOptional
	failed := field.IsSet(item.Get("error")) || state == "failed"
	if outcome := item.First("output", "outputs", "results", "error"); outcome.Exists() {
		out.Answer(len(out.Parts)-1, message.ValueBody(outcome), field.ErrorIf(failed))
	} else if failed || state == "completed" && kind != "tool_search_call" {
		call.Status = field.ErrorIf(failed)
	}
}

// hostedCalls are the kinds of call that the provider runs, even where it gives them a call ID.
var hostedCalls = []string{"program", "web_search_call", "x_search_call", "file_search_call", "code_interpreter_call", "image_generation_call", "mcp_call"}

func isRunByProvider(kind, callID string) bool {
	if kind == "function_call" || kind == "custom_tool_call" {
		return strings.HasPrefix(callID, "xs_call") // xAI's searches of X
	}
	return callID == "" || slices.Contains(hostedCalls, kind)
}

// addResponsesChunk takes each item once, from the last of the events that state it.
func addResponsesChunk(chunk tape.Value, s *message.Stream) {
	item, response := chunk.Get("item"), chunk.Get("response")
	key := cmp.Or(chunk.Get("output_index").Text(), chunk.Get("item_id").Str(), item.Get("id").Str())
	s.Describe(response.Get("model"), response.Get("created_at"))
	switch strings.TrimPrefix(chunk.Get("type").Str(), "response.") {
	case "output_text.delta":
		s.Say(message.TextPart, chunk.Get("delta").Str())
	case "reasoning_summary_text.delta":
		s.Say(message.ReasoningPart, chunk.Get("delta").Str())
	case "output_item.added":
		if item.Get("type").Str() == "function_call" {
			p := s.Call(key, item, item.Get("call_id").Text(), item.Get("name").Str())
			s.ByKey["id "+p.ID] = p
		}
	case "function_call_arguments.delta":
		s.Extend(key, chunk.Get("delta").Str())
	case "output_item.done":
		id, kind := item.Get("call_id").Text(), item.Get("type").Str()
		if p := s.ByKey[key]; p == nil || p.ID != id {
			key = "id " + id // Some servers give every item one index.
		}
		if p := s.ByKey[key]; p != nil && strings.HasSuffix(kind, "_call") {
			p.Text = append(p.Text[:0], item.Get("arguments").Text()...)
			s.FinishCall(key)
		} else if IsResponsesCall(kind) || IsResponsesOutput(kind) {
			s.AddWhole("", item, DecodeResponsesItem)
		}
	case "completed", "incomplete", "failed", "done":
		if output := response.Get("output"); output.At(0).Exists() {
			s.Pieces = nil
			s.AddWhole("", output, decodeResponsesItems)
		}
		s.Over = true
	}
}
