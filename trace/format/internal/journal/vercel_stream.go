package journal

import (
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// VercelStream is the chunks that the AI SDK sends to a user interface.
var VercelStream = &engine.Journal{
	Name: dialect.VercelAI.Name,
	Claims: func(chunk tape.Value) bool {
		return isVercelChunk(chunk) || chunk.Has("toolCallId") && chunk.Has("type")
	},
	NeedsHeader: func(chunk tape.Value) bool { return !isVercelChunk(chunk) },
	Open:        func(h engine.Host) engine.JournalReader { return &vercelStreamReader{host: h} },
}

func isVercelChunk(chunk tape.Value) bool {
	switch kind := chunk.Get("type").Str(); kind {
	case "start-step", "finish-step", "reset-step", "text-start", "text-delta", "text-end", "reasoning-start", "reasoning-delta", "reasoning-end":
		return true
	case "start", "finish", "abort":
		return chunk.Len() == 1 || chunk.Has("messageId") || chunk.Has("finishReason") || chunk.Has("messageMetadata")
	case "tool-call", "tool-result", "tool-error":
		return chunk.Has("toolCallId") && field.RecordTime(chunk) == 0
	default:
		return strings.HasPrefix(kind, "tool-input-") || strings.HasPrefix(kind, "tool-output-") || kind == "tool-approval-request"
	}
}

// A stream holds only the results of tools that the server ran, and may open with that of an earlier, approved call.
var vercelStreamPromises = trace.Promises{IDs: true, CompletionOrder: true, Overlap: true, JoinedMidway: true}

type vercelStreamReader struct {
	host         engine.Host
	conversation *message.Conversation
	step         *message.Stream // what the model has said since the last flush
}

func (r *vercelStreamReader) Read(chunk tape.Value) engine.Outcome {
	kind, id := chunk.Get("type").Str(), chunk.First("toolCallId", "id").Text()
	switch kind {
	case "text-delta":
		r.stepOf(chunk).Say(message.TextPart, chunk.First("delta", "text", "textDelta").Str())
	case "reasoning-delta":
		r.stepOf(chunk).Say(message.ReasoningPart, chunk.First("delta", "text").Str())
	case "tool-input-delta":
		r.stepOf(chunk).Extend(id, chunk.First("inputTextDelta", "delta").Str())
	case "tool-input-start", "tool-input-available", "tool-call", "tool-input-error":
		r.noteCall(chunk, id)
	case "tool-output-available", "tool-result":
		if chunk.Get("preliminary").Bool() {
			return engine.Bookkeeping
		}
		output := chunk.First("output", "result")
		r.readResult(chunk, id, output, field.PayloadStatus(output))
	case "tool-output-error", "tool-error":
		r.readResult(chunk, id, chunk.First("errorText", "error"), trace.Error)
	case "tool-output-denied":
		r.readResult(chunk, id, tape.Value{}, trace.Cancelled)
	case "tool-approval-request":
		step := r.stepOf(chunk)
		if p := step.ByKey[id]; p != nil {
			p.Traits |= trace.Deferred
		} else if call := r.conversation.Find(id, false); call != nil {
			r.conversation.Defer(call, true)
		}
	case "reset-step":
		r.withdrawStep()
	case "finish-step":
		r.Flush()
	case "finish", "abort":
		r.Flush()
		if r.conversation != nil {
			for _, call := range r.conversation.OpenCalls() {
				r.conversation.Defer(call, true)
			}
		}
	default:
		return engine.Unknown
	}
	return engine.Handled
}

func (r *vercelStreamReader) stepOf(chunk tape.Value) *message.Stream {
	if r.conversation == nil || r.conversation.Trace().Ended {
		r.conversation = r.host.Start(dialect.VercelAI.Name, vercelStreamPromises, chunk)
	}
	if r.step == nil {
		r.step = message.NewStream(chunk, 0)
	}
	return r.step
}

// withdrawStep drops what the model has said in this step. The log does hold those calls, so they are accounted for.
func (r *vercelStreamReader) withdrawStep() {
	if r.step != nil {
		counted := &r.conversation.Counted
		counted.Aliases = slices.AppendSeq(counted.Aliases, maps.Keys(r.step.ByKey))
	}
	r.step = nil
}

// noteCall takes a call once, however often the stream states it.
func (r *vercelStreamReader) noteCall(chunk tape.Value, id string) {
	step, input := r.stepOf(chunk), chunk.First("input", "args")
	p := step.ByKey[id]
	if known := r.conversation.Find(id, false); p == nil && known != nil && r.conversation.IsRestated(known, input) {
		return
	}
	if p == nil {
		p = step.Call(id, chunk, id, chunk.Get("toolName").Str())
	}
	if input.Exists() {
		p.Text = append(p.Text[:0], input.Text()...)
		step.FinishCall(id)
	}
}

func (r *vercelStreamReader) readResult(chunk tape.Value, id string, payload tape.Value, status trace.Status) {
	r.stepOf(chunk)
	r.Flush()
	c := r.conversation
	c.Result(trace.ResultEvent{ID: id, Payload: c.Span(payload), Status: status, Place: message.PlaceOf(chunk)})
}

func (r *vercelStreamReader) Flush() {
	if r.step != nil && !r.conversation.Trace().Ended {
		r.conversation.Add(r.step.Assemble(), "")
	}
	r.step = nil
}
