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

// LangChain is a message as that framework saves or prints it.
var LangChain = &message.Dialect{
	Name:     "langchain",
	Summary:  "LangChain messages in their three shapes, and LangGraph states and checkpoints",
	Promises: trace.Promises{IDs: true, JSONArguments: true},
	Claims: func(m tape.Value) message.Confidence {
		kind, fields := langChainMessage(m)
		switch {
		case !fields.Has("content"), m.Has("role") && !m.Has("additional_kwargs"):
		case kind == "human", kind == "ai", kind == "tool" && fields.Has("tool_call_id"), kind == "system" && fields.Has("additional_kwargs"):
			return message.Certain
		case kind == "system":
			return message.Plausible
		}
		return message.Foreign
	},
	Decode: decodeLangChain,
	Update: langGraphUpdate,
	Request: func(body tape.Value) message.Request {
		state := field.First(body.First("values", "channel_values"), body.Get("checkpoint").Get("channel_values"), body)
		thread := field.First(
			body.Get("checkpoint").Get("thread_id"), body.Get("config").Get("configurable").Get("thread_id"), body.Get("metadata").Get("thread_id"),
		)
		return message.Request{History: state.Get("messages"), ID: thread.Text(), Snapshot: thread.Exists() || !body.Has("id")}
	},
}

// langChainMessage is a message's kind, such as "ai", and the object that holds its fields.
func langChainMessage(m tape.Value) (kind string, fields tape.Value) {
	class := m.Get(literal.ClassKey).Str()
	kind, fields = m.Get("type").Str(), field.First(m.Get("data"), m)
	if kind == "constructor" {
		path := m.Get("id")
		class, fields = path.At(path.Len()-1).Str(), m.Get("kwargs")
	}
	if name := cmp.Or(class, kind); strings.Contains(name, "Message") {
		kind = strings.ToLower(strings.TrimSuffix(strings.TrimSuffix(name, "Chunk"), "Message"))
	}
	if kind == "" && m.Get(literal.ClassKey).Raw() == `""` && !m.Has("role") && (m.Has("additional_kwargs") || m.Has("tool_call_id")) {
		kind = kindByFields(m)
	}
	return kind, fields
}

// kindByFields is the kind of a message that was printed without its class. A system message looks like the user's.
func kindByFields(m tape.Value) string {
	switch {
	case m.Has("tool_call_id"):
		return "tool"
	case m.Has("tool_calls"), m.Has("usage_metadata"), m.Get("response_metadata").Len() > 0, m.Get("additional_kwargs").Has("tool_calls"):
		return "ai"
	}
	return "human"
}

func decodeLangChain(m tape.Value, out *message.Message) {
	kind, fields := langChainMessage(m)
	switch {
	case kind == "remove":
	case kind == "" && m.Has("role"):
		DecodeOpenAIChat(m, out)
	case kind == "chat":
		DecodeOpenAIChat(fields, out)
	default:
		out.SetRole(kind)
		decodeLangChainFields(fields, out)
	}
}

func decodeLangChainFields(fields tape.Value, out *message.Message) {
	switch {
	case out.Unknown:
	case out.Role == trace.Tool:
		DecodeOpenAIResult(fields, out)
		// A tool that catches its own error still says "success".
		for i := range out.Parts {
			out.Parts[i].Status = max(out.Parts[i].Status, field.PayloadStatus(fields.Get("content")))
		}
	case out.Role == trace.Assistant:
		out.Fragment = fields.Has("tool_call_chunks")
		decodeLangChainResponse(fields, out)
	default:
		out.SayContent(fields.Get("content"))
	}
}

// decodeLangChainResponse takes each call once: one may be written in three places.
func decodeLangChainResponse(fields tape.Value, out *message.Message) {
	extra := fields.Get("additional_kwargs")
	out.Model = fields.Get("response_metadata").First("model_name", "model").Str()
	out.Provider = fields.Get("response_metadata").Get("model_provider").Str()
	out.Say(message.ReasoningPart, extra.Get("reasoning_content"))
	calls, invalid := fields.Get("tool_calls"), fields.Get("invalid_tool_calls")
	streamed := fields.Get("tool_call_chunks").At(0).Exists()
	if !calls.At(0).Exists() && !invalid.At(0).Exists() {
		calls = extra.Get("tool_calls")
	}
	if !calls.At(0).Exists() && !invalid.At(0).Exists() {
		DecodeAnthropicContent(fields.Get("content"), out)
		if legacy := extra.Get("function_call"); legacy.Exists() {
			added := out.Call(legacy, "", legacy.Get("name").Str(), legacy.Get("arguments"))
			added.Traits = trace.IDOptional
		}
		return
	}
	sayLangChainContent(out, fields.Get("content"))
	for _, list := range []tape.Value{calls, invalid} {
		for _, call := range list.Items() {
			DecodeOpenAICall(call, out)
			// A piece that names no tool holds only more of the arguments of a call.
			if last := len(out.Parts) - 1; streamed && out.Parts[last].Tool == "" {
				out.Parts = out.Parts[:last]
			} else if streamed {
				out.Parts[last].Traits |= trace.Unfinished
			}
		}
	}
}

// sayLangChainContent leaves out the blocks that repeat tool_calls. The tools that a provider ran are only here.
func sayLangChainContent(out *message.Message, content tape.Value) {
	if content.Kind() != tape.Array {
		out.SayText(content)
	}
	for _, block := range content.Items() {
		if block.Get("type").Str() != "tool_use" {
			DecodeAnthropicBlock(block, out)
		}
	}
}

// langGraphUpdate finds the messages that one node of a graph added, which a stream of updates has under the node's name.
func langGraphUpdate(record tape.Value) tape.Value {
	if record.Len() != 1 {
		return tape.Value{}
	}
	for _, update := range record.Members() {
		added := update.Get("messages")
		if kind, _ := langChainMessage(added.At(0)); kind == "ai" || kind == "tool" {
			return added
		}
	}
	return tape.Value{}
}
