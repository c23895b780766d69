package format

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var vercelStream = &journal{
	name: vercelAI.name,
	claims: func(chunk tape.Value) bool {
		return isVercelChunk(chunk) || chunk.Has("toolCallId") && chunk.Has("type")
	},
	needsHeader: func(chunk tape.Value) bool { return !isVercelChunk(chunk) },
	open:        func(r *reader) journalReader { return &vercelStreamReader{reader: r} },
}

func isVercelChunk(chunk tape.Value) bool {
	switch kind := chunk.Get("type").Str(); kind {
	case "start-step", "finish-step", "text-start", "text-delta", "text-end", "reasoning-start", "reasoning-delta", "reasoning-end":
		return true
	case "start", "finish", "abort":
		return chunk.Len() == 1 || chunk.Has("messageId") || chunk.Has("finishReason") || chunk.Has("messageMetadata")
	case "tool-call", "tool-result", "tool-error":
		return chunk.Has("toolCallId") && recordTime(chunk) == 0
	default:
		return strings.HasPrefix(kind, "tool-input-") || strings.HasPrefix(kind, "tool-output-") || kind == "tool-approval-request"
	}
}

// A stream holds only the results of tools that the server ran, and may open with that of an earlier, approved call.
var vercelStreamPromises = trace.Promises{IDs: true, CompletionOrder: true, Overlap: true, JoinedMidway: true}

type vercelStreamReader struct {
	*reader
	conversation *conversation
	step         *streamed // what the model has said since the last flush
}

func (r *vercelStreamReader) read(chunk tape.Value) {
	kind, id := chunk.Get("type").Str(), chunk.First("toolCallId", "id").Text()
	switch kind {
	case "text-delta":
		r.stepOf(chunk).say(textPart, chunk.First("delta", "text", "textDelta").Str())
	case "reasoning-delta":
		r.stepOf(chunk).say(reasoningPart, chunk.First("delta", "text").Str())
	case "tool-input-delta":
		r.stepOf(chunk).extend(id, chunk.First("inputTextDelta", "delta").Str())
	case "tool-input-start", "tool-input-available", "tool-call", "tool-input-error":
		r.noteCall(chunk, id)
	case "tool-output-available", "tool-result":
		if output := chunk.First("output", "result"); !chunk.Get("preliminary").Bool() {
			r.deliverResult(chunk, id, output, statusOfPayload(output))
		}
	case "tool-output-error", "tool-error":
		r.deliverResult(chunk, id, chunk.First("errorText", "error"), trace.Error)
	case "tool-output-denied":
		r.deliverResult(chunk, id, tape.Value{}, trace.Cancelled)
	case "tool-approval-request":
		if p := r.stepOf(chunk).byKey[id]; p != nil {
			p.traits |= trace.Deferred
		} else if call := r.conversation.Find(id, false); call != nil {
			r.conversation.Defer(call, true)
		}
	case "finish-step":
		r.flush()
	case "finish", "abort":
		if r.flush(); r.conversation != nil {
			for _, call := range r.conversation.openCalls() {
				r.conversation.Defer(call, true)
			}
		}
	default:
		r.refuseIfCall(chunk)
	}
}

func (r *vercelStreamReader) stepOf(chunk tape.Value) *streamed {
	if r.conversation == nil || r.conversation.Trace().Ended {
		r.conversation = r.start(vercelAI.name, vercelStreamPromises, chunk)
	}
	if r.step == nil {
		r.step = newStreamed(vercelAI, chunk, "")
	}
	return r.step
}

// noteCall takes a call once, however often the stream states it.
func (r *vercelStreamReader) noteCall(chunk tape.Value, id string) {
	step, input := r.stepOf(chunk), chunk.First("input", "args")
	p := step.byKey[id]
	if known := r.conversation.Find(id, false); p == nil && known != nil &&
		(known.Result == nil || tape.Canonical(r.conversation.Trace().Text(known.Arguments)) == tape.Canonical(input.Text())) {
		return
	}
	if p == nil {
		p = step.call(id, chunk, id, chunk.Get("toolName").Str())
	}
	if input.Exists() {
		p.text = append(p.text[:0], input.Text()...)
		step.finishCall(id)
	}
}

func (r *vercelStreamReader) deliverResult(chunk tape.Value, id string, payload tape.Value, status trace.Status) {
	r.stepOf(chunk)
	r.flush()
	c := r.conversation
	c.Result(trace.ResultEvent{ID: id, Payload: c.span(payload), Status: status, Place: placeOf(chunk, trace.NoMessage)})
}

func (r *vercelStreamReader) flush() {
	if r.step != nil && !r.conversation.Trace().Ended {
		r.conversation.add(&r.step.result().message, trace.NoMessage, "")
	}
	r.step = nil
}
