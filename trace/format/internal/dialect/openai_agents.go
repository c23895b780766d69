package dialect

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// OpenAIAgents is the items of the Agents SDK. Python's are those of Responses, and JavaScript spells some anew.
// Both wrap them in run items, and those in the events of a streamed run.
var OpenAIAgents = &message.Dialect{
	Name:        "openai-agents",
	Summary:     "OpenAI Agents SDK histories, run items, saved run states and spans",
	Promises:    trace.Promises{IDs: true, JSONArguments: true},
	MergesRoles: true,
	Claims:      claimsAgentsItem,
	Decode:      decodeAgentsItem,
	Request:     agentsRunState,
}

func claimsAgentsItem(item tape.Value) message.Confidence {
	switch kind := item.Get("type").Str(); {
	case kind == "":
	case kind == "hosted_tool_call", isAgentsEvent(kind), isRunItem(kind, item):
		return message.Certain
	case kind == "tool_call" || kind == "tool_call_result": // Many logs have these types, and the SDK does not.
	case (strings.HasPrefix(kind, "function_call") || IsResponsesCall(kind) || isAgentsResult(kind)) && item.Has("callId"):
		return message.Certain
	case kind == "message" && item.Has("role") && item.Has("content"), kind == "reasoning" && item.Get("content").Kind() == tape.Array && !item.Has("summary"):
		return message.Plausible
	}
	return message.Foreign
}

func isAgentsEvent(kind string) bool {
	switch kind {
	case "run_item_stream_event", "agent_updated_stream_event", "raw_model_stream_event", "raw_response_event":
		return true
	}
	return false
}

func isRunItem(kind string, item tape.Value) bool {
	return strings.HasSuffix(kind, "_item") && item.First("rawItem", "raw_item").Exists()
}

func isAgentsResult(kind string) bool {
	return strings.HasSuffix(kind, "_call_result") || IsResponsesOutput(kind)
}

// runUsage is the type of the item that we make of a saved run's count of tokens.
const runUsage = "run_usage"

// agentsRunState joins what a saved run was given to what it added. Its other lists repeat those.
func agentsRunState(state tape.Value) message.Request {
	added := state.First("generatedItems", "generated_items")
	if !added.Exists() {
		return message.Request{}
	}
	var items []string
	for _, list := range []tape.Value{state.First("originalInput", "original_input"), added} {
		for _, item := range message.InHistory(list) {
			items = append(items, item.Raw())
		}
	}
	if usage := state.Get("context").Get("usage"); usage.Exists() {
		items = append(items, `{"type":"`+runUsage+`","usage":`+usage.Raw()+`}`)
	}
	stored := state.First("previousResponseId", "previous_response_id", "conversationId", "conversation_id")
	return message.Request{History: added.Derive("[" + strings.Join(items, ",") + "]"), ServerHolds: stored.Exists()}
}

func decodeAgentsItem(item tape.Value, out *message.Message) {
	out.Role = trace.Assistant
	switch kind, id := item.Get("type").Str(), item.Get("callId").Text(); {
	case kind == "run_item_stream_event":
		decodeAgentsItem(item.Get("item"), out)
	case isAgentsEvent(kind), kind == "tool_approval_item": // These repeat what other items say, and add only the tokens.
		if data := item.Get("data"); data.Get("type").Str() == "response_done" || data.Get("type").Str() == "response.completed" {
			out.Usage = field.UsageIn(data)
		}
	case kind == runUsage: // Its usage is read as any message's is.
	case item.First("rawItem", "raw_item").Exists():
		decodeAgentsItem(item.First("rawItem", "raw_item"), out)
	case kind == "hosted_tool_call":
		decodeHostedCall(item, out)
	case kind == "reasoning" && !item.Has("summary"):
		for _, block := range item.Get("content").Items() {
			out.Say(message.ReasoningPart, block.Get("text"))
		}
	case kind == "function_call_result" && !item.Has("output"):
		out.Unknown = true
	case id != "" && isAgentsResult(kind):
		out.Role = trace.Tool
		output := field.BlockContent(item.First("output", "tools"))
		result := out.Result(item, id, message.BlocksBody(output), field.PayloadStatus(output))
		if item.Get("status").Str() == "failed" || field.ExitFailed(output.At(0).Get("outcome").Get("exitCode")) {
			result.Status = trace.Error
		}
	case id != "" && IsResponsesCall(kind):
		tool := cmp.Or(item.Get("name").Str(), strings.TrimSuffix(kind, "_call"))
		call := out.Call(item, id, tool, item.First("arguments", "action", "actions", "operation", "code"))
		if kind != "function_call" {
			call.Traits = trace.FreeText
		}
		if kind == "program" {
			call.Traits |= trace.ProviderRun
		}
	case id != "":
		out.Unknown = true
	default:
		DecodeResponsesItem(item, out)
	}
}

// decodeHostedCall reads a tool that the provider ran. Listings of tools and approvals have the same type.
func decodeHostedCall(item tape.Value, out *message.Message) {
	original := item.Get("providerData")
	kind := cmp.Or(original.Get("type").Str(), item.Get("name").Str())
	if kind == "mcp_list_tools" || strings.HasPrefix(kind, "mcp_approval") {
		return
	}
	tool := cmp.Or(original.Get("name").Str(), strings.TrimSuffix(item.Get("name").Str(), "_call"))
	arguments := field.First(item.Get("arguments"), original.First("arguments", "action", "queries", "code"))
	call := out.Call(item, item.Get("id").Str(), tool, arguments)
	call.Traits = trace.ProviderRun | trace.IDOptional | trace.FreeText
	state := item.Get("status").Str()
	failed := state == "failed" || field.IsSet(original.Get("error"))
	if outcome := field.First(item.Get("output"), original.Get("error")); outcome.Exists() {
		out.Answer(len(out.Parts)-1, message.ValueBody(outcome), field.ErrorIf(failed))
	} else if failed || state == "completed" {
		call.Status = field.ErrorIf(failed)
	}
}
