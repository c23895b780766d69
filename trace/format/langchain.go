package format

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/pyrepr"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var langChain = &dialect{
	name:     "langchain",
	summary:  "LangChain messages in their three shapes, and LangGraph states and checkpoints",
	promises: trace.Promises{IDs: true, JSONArguments: true},
	claims: func(m tape.Value) confidence {
		kind, fields := langChainMessage(m)
		switch {
		case !fields.Has("content") || m.Has("role") && !m.Has("additional_kwargs"):
		case kind == "human", kind == "ai", kind == "tool" && fields.Has("tool_call_id"), kind == "system" && fields.Has("additional_kwargs"):
			return certain
		case kind == "system":
			return plausible
		}
		return foreign
	},
	decode: decodeLangChain,
	request: func(body tape.Value) request {
		state := firstSet(body.First("values", "channel_values"), body.Get("checkpoint").Get("channel_values"), body)
		thread := firstSet(
			body.Get("checkpoint").Get("thread_id"), body.Get("config").Get("configurable").Get("thread_id"), body.Get("metadata").Get("thread_id"),
		)
		return request{history: state.Get("messages"), id: thread.Text(), snapshot: thread.Exists() || !body.Has("id")}
	},
}

// langChainMessage is a message's kind, such as "ai", and the object that holds its fields.
func langChainMessage(m tape.Value) (kind string, fields tape.Value) {
	class := m.Get(pyrepr.ClassKey).Str()
	kind, fields = m.Get("type").Str(), firstSet(m.Get("data"), m)
	if kind == "constructor" {
		path := m.Get("id")
		class, fields = path.At(path.Len()-1).Str(), m.Get("kwargs")
	}
	if name := cmp.Or(class, kind); strings.Contains(name, "Message") {
		kind = strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(name, "Chunk"), "Message"))
	}
	return kind, fields
}

func decodeLangChain(m tape.Value, out *message) {
	kind, fields := langChainMessage(m)
	switch {
	case kind == "remove":
	case kind == "" && m.Has("role"):
		decodeOpenAIChat(m, out)
	case kind == "chat":
		decodeOpenAIChat(fields, out)
	case !out.setRole(kind):
	case out.role == trace.Tool:
		decodeOpenAIResult(fields, out)
		// A tool that catches its own error still says "success".
		for i := range out.parts {
			out.parts[i].status = max(out.parts[i].status, statusOfPayload(fields.Get("content")))
		}
	case out.role == trace.Assistant:
		out.fragment = fields.Has("tool_call_chunks")
		decodeLangChainResponse(fields, out)
	default:
		sayContent(out, fields.Get("content"))
	}
}

// decodeLangChainResponse takes each call once: one may be written in three places.
func decodeLangChainResponse(fields tape.Value, out *message) {
	extra := fields.Get("additional_kwargs")
	out.model = fields.Get("response_metadata").First("model_name", "model").Str()
	out.say(reasoningPart, extra.Get("reasoning_content"))
	calls, invalid := fields.Get("tool_calls"), fields.Get("invalid_tool_calls")
	streamed := fields.Get("tool_call_chunks").At(0).Exists()
	if !calls.At(0).Exists() && !invalid.At(0).Exists() {
		calls = extra.Get("tool_calls")
	}
	if !calls.At(0).Exists() && !invalid.At(0).Exists() {
		decodeAnthropicContent(fields.Get("content"), out)
		if legacy := extra.Get("function_call"); legacy.Exists() {
			out.call(legacy, "", legacy.Get("name").Str(), legacy.Get("arguments")).traits = trace.IDOptional
		}
		return
	}
	sayLangChainContent(out, fields.Get("content"))
	for _, list := range []tape.Value{calls, invalid} {
		for _, call := range list.Items() {
			decodeOpenAICall(call, out)
			// A piece that names no tool holds only more of the arguments of a call.
			if last := len(out.parts) - 1; streamed && out.parts[last].tool == "" {
				out.parts = out.parts[:last]
			} else if streamed {
				out.parts[last].traits |= trace.Unfinished
			}
		}
	}
}

// sayLangChainContent leaves out the blocks that repeat tool_calls. The tools that a provider ran are only here.
func sayLangChainContent(out *message, content tape.Value) {
	if content.Kind() != tape.Array {
		sayText(out, content)
	}
	for _, block := range content.Items() {
		if block.Get("type").Str() != "tool_use" {
			decodeAnthropicBlock(block, out)
		}
	}
}

// readNodeUpdate reads a record of a LangGraph stream of updates: the messages that one node added, under its name.
func (r *reader) readNodeUpdate(record tape.Value) bool {
	if record.Len() != 1 {
		return false
	}
	for _, update := range record.Members() {
		added := update.Get("messages")
		d, sure := r.dialectOf(added.At(0))
		if kind, _ := langChainMessage(added.At(0)); d != langChain || sure < certain || kind != "ai" && kind != "tool" {
			return false
		}
		for _, m := range added.Items() {
			if !r.readMessage(m) {
				r.passOver(m)
			}
		}
	}
	return true
}
