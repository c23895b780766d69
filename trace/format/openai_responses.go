package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var openAIResponses = &dialect{
	name:        "openai-responses",
	summary:     "OpenAI Responses, chained by resent input or by previous_response_id",
	promises:    trace.Promises{IDs: true, JSONArguments: true},
	isAPI:       true,
	mergesRoles: true,
	claims:      claimsResponsesItem,
	decode:      decodeResponsesItem,
	request: func(body tape.Value) request {
		if body.Get("object").Str() == "list" && body.Has("has_more") {
			return request{history: body.Get("data"), held: true, page: true, hasMore: body.Get("has_more").Bool()}
		}
		input, previous := body.Get("input"), body.Get("previous_response_id").Str()
		// Embeddings and speech take a model and a string too.
		if input.Kind() == tape.String && !body.First("tools", "instructions", "previous_response_id", "conversation").Exists() {
			return request{}
		}
		stored := body.Get("conversation")
		return request{
			history: input, system: body.Get("instructions"), previous: previous,
			held: previous != "" || stored.Exists(), id: firstSet(stored.Get("id"), stored).Str(),
		}
	},
	response: func(body tape.Value, out *reply) bool {
		output := body.Get("output")
		if body.Get("object").Str() != "response" && (!body.Has("id") || claimsResponsesItem(output.At(0)) < likely) {
			return false
		}
		out.start(body, body.Get("id"), body.Get("model"), body.Get("created_at"))
		decodeResponsesItems(output, &out.message)
		return true
	},
	stream: &chunking{
		claims: func(chunk tape.Value) bool {
			return strings.HasPrefix(chunk.Get("type").Str(), "response.") || chunk.Has("type") && chunk.Has("output_index")
		},
		name: func(chunk tape.Value) (string, bool) {
			return chunk.Get("response").Get("id").Str(), chunk.Get("type").Str() == "response.created"
		},
		add: addResponsesChunk,
	},
}

func claimsResponsesItem(item tape.Value) confidence {
	switch kind := item.Get("type").Str(); {
	case item.Kind() == tape.String:
		return plausible
	case isResponsesOutput(kind) && item.Has("call_id"), kind == "item_reference", isInjectedPrompt(item):
		return certain
	case kind == "program" && item.Has("call_id"), kind == "compaction" && item.Has("encrypted_content"):
		return certain
	case kind == "function_call" || kind == "custom_tool_call":
		if item.Has("name") && (item.Has("arguments") || item.Has("input")) {
			return certain
		}
	case strings.HasSuffix(kind, "_call") && kind != "tool_call" && (item.Has("status") || item.Has("call_id")), kind == "mcp_call":
		return certain
	case kind == "reasoning" && item.Has("summary"):
		return certain
	case kind == "message" && item.Get("content").At(0).Get("type").Str() == "output_text":
		return likely
	case item.Has("role") && item.Has("content"):
		return plausible
	}
	return foreign
}

func isResponsesOutput(kind string) bool {
	return strings.HasSuffix(kind, "_call_output") || kind == "tool_search_output" || kind == "program_output"
}

func isResponsesCall(kind string) bool { return strings.HasSuffix(kind, "_call") || kind == "program" }

// isNamedOutput spots an output that has a name in place of a call's ID.
func isNamedOutput(item tape.Value) bool {
	return item.Get("type").Str() == "function_call_output" && !item.First("call_id", "callId").Exists() && item.Get("name").Exists()
}

// isInjectedPrompt spots how Codex lets an automation or another thread speak: by an output that answers no call.
// Its own ID or namespace tells it from a result that a harness wrote without the ID of its call.
func isInjectedPrompt(item tape.Value) bool {
	return isNamedOutput(item) && (item.Has("id") || item.Has("namespace"))
}

func decodeInjectedPrompt(item tape.Value, out *message) {
	out.role = trace.System
	sayContent(out, item.Get("output"))
}

func decodeResponsesItems(items tape.Value, out *message) {
	unknown := false
	for _, item := range items.Items() {
		decodeResponsesItem(item, out)
		unknown, out.unknown = unknown || out.unknown && isHalfOfCall(item), false
	}
	out.role, out.unknown = trace.Assistant, unknown
}

func decodeResponsesItem(item tape.Value, out *message) {
	out.role = trace.Assistant
	switch kind := item.Get("type").Str(); {
	case item.Kind() == tape.String:
		out.role = trace.User
		out.say(textPart, item)
	case isResponsesOutput(kind) && isInjectedPrompt(item):
		decodeInjectedPrompt(item, out)
	case isResponsesOutput(kind):
		out.role = trace.Tool
		output := item.First("output", "tools", "result")
		result := out.result(item, item.First("call_id", "id").Text(), blocksBody(output), statusOfPayload(output))
		if item.Get("status").Str() == "failed" || exitFailed(output.At(0).Get("outcome").Get("exit_code")) {
			result.status = trace.Error
		}
		// A search that the provider ran has no call ID.
		if kind == "tool_search_output" && !item.Get("call_id").Exists() {
			result.id, result.tool, result.unseen = "", "tool_search", true
		}
	case isResponsesCall(kind):
		decodeResponsesCall(item, kind, out)
	case kind == "reasoning":
		for _, summary := range item.Get("summary").Items() {
			out.say(reasoningPart, summary.Get("text"))
		}
	case kind == "item_reference":
		prefix, _, _ := strings.Cut(item.Get("id").Str(), "_")
		out.refersBack, out.hidesCalls = true, prefix != "rs" && prefix != "msg"
	case kind == "compaction":
		out.refersBack, out.hidesCalls = true, true
	case item.Has("role") || kind == "":
		if out.setRole(item.Get("role").Str()) {
			sayContent(out, item.Get("content"))
		}
	default:
		out.unknown = isHalfOfCall(item)
	}
}

func decodeResponsesCall(item tape.Value, kind string, out *message) {
	tool := cmp.Or(item.Get("name").Str(), strings.TrimSuffix(kind, "_call"))
	arguments := item.First("arguments", "input", "action", "actions", "operation", "queries", "code")
	state := item.Get("status").Str()
	call := out.call(item, item.Get("call_id").Text(), tool, arguments)
	if kind != "function_call" {
		call.traits = trace.FreeText
	}
	if !isRunByProvider(kind, call.id) {
		return
	}
	call.id, call.traits = cmp.Or(call.id, item.Get("id").Str()), call.traits|trace.ProviderRun|trace.IDOptional
	failed := isSet(item.Get("error")) || state == "failed"
	if outcome := item.First("output", "outputs", "results", "error"); outcome.Exists() {
		out.answer(len(out.parts)-1, valueBody(outcome), errorIf(failed))
	} else if failed || state == "completed" && kind != "tool_search_call" {
		call.status = errorIf(failed)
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
func addResponsesChunk(chunk tape.Value, s *streamed) {
	item, response := chunk.Get("item"), chunk.Get("response")
	key := cmp.Or(chunk.Get("output_index").Text(), chunk.Get("item_id").Str(), item.Get("id").Str())
	s.describe(response.Get("model"), response.Get("created_at"))
	switch strings.TrimPrefix(chunk.Get("type").Str(), "response.") {
	case "output_text.delta":
		s.say(textPart, chunk.Get("delta").Str())
	case "reasoning_summary_text.delta":
		s.say(reasoningPart, chunk.Get("delta").Str())
	case "output_item.added":
		if item.Get("type").Str() == "function_call" {
			p := s.call(key, item, item.Get("call_id").Text(), item.Get("name").Str())
			s.byKey["id "+p.id] = p
		}
	case "function_call_arguments.delta":
		s.extend(key, chunk.Get("delta").Str())
	case "output_item.done":
		id, kind := item.Get("call_id").Text(), item.Get("type").Str()
		if p := s.byKey[key]; p == nil || p.id != id {
			key = "id " + id // Some servers give every item one index.
		}
		if p := s.byKey[key]; p != nil && strings.HasSuffix(kind, "_call") {
			p.text = append(p.text[:0], item.Get("arguments").Text()...)
			s.finishCall(key)
		} else if isResponsesCall(kind) || isResponsesOutput(kind) {
			s.addWhole("", item, decodeResponsesItem)
		}
	case "completed", "incomplete", "failed", "done":
		if output := response.Get("output"); output.At(0).Exists() {
			s.pieces = nil
			s.addWhole("", output, decodeResponsesItems)
		}
		s.over = true
	}
}
