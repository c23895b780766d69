package edit

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// itself is the message of a record that is one, bare or under a logger's key.
func itself(record tape.Value) tape.Value {
	if inner := record.Get("message"); inner.Has("role") && !record.Has("role") {
		return inner
	}
	return record
}

func bare(results []string, _ tape.Value) string { return results[0] }

var openAIChat = spelling{
	idKey: "tool_call_id", payloadKey: "content", textType: "text", holder: itself, wrap: bare,
	makesCalls: func(m tape.Value) bool { return m.Get("tool_calls").At(0).Exists() },
	isResult:   func(m tape.Value) bool { return m.Get("role").Str() == "tool" || m.Get("role").Str() == "function" },
	failure: func(_ tape.Value, id, text string) string {
		return fmt.Sprintf(`{"role":"tool","tool_call_id":%s,"content":%s}`, id, text)
	},
}

var openAIResponses = spelling{
	idKey: "call_id", payloadKey: "output", textType: "input_text", holder: itself, wrap: bare,
	makesCalls: isCallItem, isResult: isOutputItem, failure: failedOutput,
}

func isCallItem(item tape.Value) bool {
	kind := item.Get("type").Str()
	return strings.HasSuffix(kind, "_call") || kind == "program"
}

func isOutputItem(item tape.Value) bool { return strings.HasSuffix(item.Get("type").Str(), "_output") }

func failedOutput(call tape.Value, id, text string) string {
	kind, status := call.Get("type").Str(), ""
	switch kind {
	case "function_call", "custom_tool_call":
	case "apply_patch_call":
		status = `"status":"failed",`
	default:
		return "" // It would take a made-up exit code or screenshot.
	}
	return fmt.Sprintf(`{"type":"%s_output","call_id":%s,%s%s"output":%s}`, kind, id, copied(call, "caller"), status, text)
}

var codex = spelling{
	idKey: "call_id", payloadKey: "output", textType: "input_text", session: true,
	holder:     func(line tape.Value) tape.Value { return line.Get("payload") },
	makesCalls: isCallItem, isResult: isOutputItem, failure: failedOutput,
	wrap: func(results []string, after tape.Value) string {
		return fmt.Sprintf(`{%s"type":"response_item","payload":%s}`, copied(after, "timestamp"), results[0])
	},
}

var anthropic = spelling{
	idKey: "tool_use_id", payloadKey: "content", textType: "text", holder: itself, inBlocks: true,
	makesCalls: func(m tape.Value) bool {
		return m.Get("content").Kind() == tape.Array && !m.Get("tool_calls").At(0).Exists()
	},
	isResult: func(block tape.Value) bool { return strings.HasSuffix(block.Get("type").Str(), "tool_result") },
	failure: func(_ tape.Value, id, text string) string {
		return fmt.Sprintf(`{"type":"tool_result","tool_use_id":%s,"is_error":true,"content":%s}`, id, text)
	},
	wrap: func(results []string, _ tape.Value) string {
		return `{"role":"user","content":[` + strings.Join(results, ",") + "]}"
	},
}

var claudeCode = spelling{
	idKey: "tool_use_id", payloadKey: "content", textType: "text", holder: itself, inBlocks: true, linked: true, session: true,
	makesCalls: anthropic.makesCalls, isResult: anthropic.isResult, failure: anthropic.failure,
	wrap: func(results []string, after tape.Value) string {
		context := copied(after, "isSidechain", "userType", "cwd", "sessionId", "session_id", "version", "gitBranch", "agentId", "parent_tool_use_id", "timestamp")
		return fmt.Sprintf(`{%s"type":"user","message":%s,"uuid":%q}`, context, anthropic.wrap(results, after), uuidOf(after.Get("uuid").Raw()+results[0]))
	},
}

// copied is some of a record's members, each with a comma after it.
func copied(record tape.Value, keys ...string) string {
	var members strings.Builder
	for _, key := range keys {
		if record.Has(key) {
			fmt.Fprintf(&members, "%q:%s,", key, record.Get(key).Raw())
		}
	}
	return members.String()
}
