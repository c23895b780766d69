package journal

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// GeminiCLIStream is what gemini --output-format stream-json prints.
var GeminiCLIStream = &engine.Journal{
	Name: "gemini-cli",
	Claims: func(event tape.Value) bool {
		switch event.Get("type").Str() {
		case "init":
			return event.Has("session_id") && event.Has("model")
		case "message":
			isTimedText := event.Has("timestamp") && event.Has("role") && event.Get("content").Kind() == tape.String
			return isTimedText && (event.Len() == 4 || event.Has("delta"))
		case "tool_use", "tool_result":
			return event.Has("tool_id")
		case "result":
			return event.Has("stats")
		}
		return event.Has("tool_id")
	},
	NeedsHeader: func(event tape.Value) bool {
		return !slices.Contains([]string{"init", "tool_use", "tool_result", "result"}, event.Get("type").Str())
	},
	Open: func(h engine.Host) engine.JournalReader {
		return &geminiCLIStreamReader{current: newCurrent(h, "gemini-cli", trace.Promises{IDs: true, Times: true, ApprovalInTimes: true, Overlap: true})}
	},
}

type geminiCLIStreamReader struct {
	current
	answer *message.Stream
}

func (r *geminiCLIStreamReader) Read(event tape.Value) engine.Outcome {
	kind := event.Get("type").Str()
	if kind == "message" && event.Get("role").Str() == "assistant" {
		r.ensure(event)
		if r.answer == nil {
			r.answer = message.NewStream(event, field.RecordTime(event))
		}
		r.answer.Say(message.TextPart, event.Get("content").Str())
		return engine.Handled
	}
	r.Flush()
	if kind == "init" {
		r.begin(event.Get("session_id").Str(), event)
		r.Describe("", event.Get("model").Str())
	}
	r.ensure(event)
	id, at, place := event.Get("tool_id").Text(), field.RecordTime(event), message.PlaceOf(event)
	switch kind {
	case "message":
		r.Say(trace.User, r.Span(event.Get("content")), event)
	case "result":
		usage, _ := field.Usage(event.Get("stats"))
		r.Use("", usage)
	case "tool_use":
		r.Call(trace.CallEvent{ID: id, Tool: event.Get("tool_name").Str(), Arguments: r.Span(event.Get("parameters")), Time: at, Place: place})
	case "tool_result":
		status, _ := field.StatusNamed(event.Get("status").Str())
		r.Result(trace.ResultEvent{ID: id, Payload: r.Span(event.First("output", "error")), Status: status, Time: at, Place: place})
	default:
		return engine.Unknown
	}
	return engine.Handled
}

func (r *geminiCLIStreamReader) Flush() {
	if r.answer != nil && r.isOpen() {
		r.Add(r.answer.Assemble(), "")
	}
	r.answer = nil
}
