// Package field reads the values that many formats spell alike: IDs, roles, times and statuses.
package field

import (
	"iter"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// ConversationKey is the name that a record gives to its conversation, if any.
func ConversationKey(record tape.Value) string {
	return record.First("session_id", "conversation_id", "sessionId", "conversationId", "thread_id", "threadId", "trace_id", "traceId").Text()
}

// First is the first of the values that exists.
func First(values ...tape.Value) tape.Value {
	for _, v := range values {
		if v.Exists() {
			return v
		}
	}
	return tape.Value{}
}

// IsCallOrResult spots JSON that has a call's ID with its arguments or its outcome, whatever type it states.
func IsCallOrResult(v tape.Value) bool {
	return v.First("call_id", "toolCallId", "tool_id").Exists() && v.First("arguments", "input", "parameters", "output", "result", "error").Exists()
}

// HTTPBody unwraps an HTTP message, whose body may be JSON in a string.
func HTTPBody(v tape.Value) tape.Value {
	v = v.Unfold()
	if inner := v.First("body", "json", "data"); inner.Exists() {
		return First(inner.Get("string"), inner).Unfold()
	}
	return v
}

// IsUniqueID tells a random ID from a counter, which other conversations use too.
func IsUniqueID(id string) bool {
	const shortest = 9
	return len(id) >= shortest && !strings.ContainsAny(id, ":.") && len(id)-strings.LastIndexByte(id, '_') > 6
}

// BlockContent is the text of a content block, or the whole block if it is anything else.
func BlockContent(block tape.Value) tape.Value {
	switch block.Get("type").Str() {
	case "text", "input_text", "output_text", "json":
	case "":
		if block.Len() != 1 {
			return block
		}
	default:
		return block
	}
	return First(block.First("text", "json"), block)
}

// RoleNamed reads the names that dialects give to roles.
func RoleNamed(name string) (trace.Role, bool) {
	switch name {
	case "user", "human":
		return trace.User, true
	case "assistant", "model", "ai", "gpt":
		return trace.Assistant, true
	case "system", "developer":
		return trace.System, true
	case "tool", "tool_response", "function", "ipython", "observation":
		return trace.Tool, true
	}
	return trace.User, false
}

// IsSet reports whether an error field holds anything.
func IsSet(v tape.Value) bool {
	switch v.Raw() {
	case "", "null", "false", "0", `""`, "{}", "[]":
		return false
	}
	return true
}

// Chunks yields the JSON of a body: the elements of a list, the lines of a string, or else the body itself.
func Chunks(body tape.Value) iter.Seq[tape.Value] {
	return func(yield func(tape.Value) bool) {
		if body.Kind() == tape.Object {
			yield(body)
		}
		for _, chunk := range body.Items() {
			if !yield(chunk.Unfold()) {
				return
			}
		}
		for line := range strings.Lines(body.Str()) {
			line = strings.TrimSpace(strings.TrimPrefix(line, "data:"))
			if strings.HasPrefix(line, "{") && !yield(body.Derive(line)) {
				return
			}
		}
	}
}

// IsInterim spots a record's type, in lower case, that tells of a step between a call and its result.
func IsInterim(kind string) bool {
	return slices.ContainsFunc([]string{"progress", "approval", "confirm", "permission"}, func(word string) bool { return strings.Contains(kind, word) })
}
