package format

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var geminiCLIStream = &journal{
	name: geminiCLI.name,
	claims: func(event tape.Value) bool {
		switch event.Get("type").Str() {
		case "init":
			return event.Has("session_id") && event.Has("model")
		case "message":
			return event.Has("timestamp") && event.Get("content").Kind() == tape.String && event.Has("role") && (event.Len() == 4 || event.Has("delta"))
		case "tool_use", "tool_result":
			return event.Has("tool_id")
		case "result":
			return event.Has("stats")
		}
		return event.Has("tool_id")
	},
	needsHeader: func(event tape.Value) bool {
		return !slices.Contains([]string{"init", "tool_use", "tool_result", "result"}, event.Get("type").Str())
	},
	open: func(r *reader) journalReader {
		return &geminiCLIStreamReader{current: r.current(geminiCLI.name, trace.Promises{IDs: true, Times: true, ApprovalInTimes: true, Overlap: true})}
	},
}

type geminiCLIStreamReader struct {
	current
	answer *streamed
}

func (r *geminiCLIStreamReader) read(event tape.Value) {
	kind := event.Get("type").Str()
	if kind == "message" && event.Get("role").Str() == "assistant" {
		if r.ensure(event); r.answer == nil {
			r.answer = newStreamed(gemini, event, "")
			r.answer.reply.message.time = recordTime(event)
		}
		r.answer.say(textPart, event.Get("content").Str())
		return
	}
	if r.flush(); kind == "init" {
		r.begin(event.Get("session_id").Str(), event)
		r.describe("", event.Get("model").Str())
	}
	r.ensure(event)
	id, at, place := event.Get("tool_id").Text(), recordTime(event), placeOf(event, trace.NoMessage)
	switch kind {
	case "message":
		r.say(trace.User, r.span(event.Get("content")), event)
	case "tool_use":
		r.Call(trace.CallEvent{ID: id, Tool: event.Get("tool_name").Str(), Arguments: r.span(event.Get("parameters")), Time: at, Place: place})
	case "tool_result":
		status, _ := statusNamed(event.Get("status").Str())
		r.Result(trace.ResultEvent{ID: id, Payload: r.span(event.First("output", "error")), Status: status, Time: at, Place: place})
	default:
		r.reader.refuseIfCall(event)
	}
}

func (r *geminiCLIStreamReader) flush() {
	if r.answer != nil && r.isOpen() {
		r.add(&r.answer.result().message, trace.NoMessage, "")
	}
	r.answer = nil
}
