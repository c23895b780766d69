package dialect

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// VercelAI is a message or a step of the AI SDK. UI messages keep each result inside its call.
var VercelAI = &message.Dialect{
	Name:     "vercel-ai",
	Summary:  "Vercel AI SDK model messages, UI messages and UI streams, versions 4 to 6",
	Promises: trace.Promises{IDs: true},
	Claims: func(m tape.Value) message.Confidence {
		if isVercelStep(m) {
			return message.Certain
		}
		if _, known := field.RoleNamed(m.Get("role").Str()); !known {
			return message.Foreign
		}
		if m.Has("toolInvocations") || m.Get("parts").At(0).Has("type") && m.Has("id") {
			return message.Certain
		}
		for _, p := range m.First("parts", "content").Items() {
			if p.Has("toolCallId") || p.Has("toolInvocation") || p.Get("type").Str() == "step-start" {
				return message.Certain
			}
		}
		if m.Get("parts").At(0).Has("text") {
			return message.Plausible
		}
		return message.Foreign
	},
	Decode: decodeVercel,
	// A saved run repeats its steps in the messages of each response.
	Request: func(body tape.Value) message.Request {
		if steps := body.Get("steps"); isVercelStep(steps.At(0)) && !body.Has("messages") {
			return message.Request{History: steps}
		}
		return message.Request{History: body.Get("messages")}
	},
}

func isVercelStep(m tape.Value) bool {
	return m.Has("finishReason") && (m.Get("content").At(0).Has("type") || m.Has("toolResults"))
}

// vercelDecoder holds back the results that UI messages keep inside their calls, until the batch is complete.
type vercelDecoder struct {
	*message.Message
	ended   []int // the call parts that have a result
	invoked int   // how many calls the step has
}

func decodeVercel(m tape.Value, out *message.Message) {
	d, parts := vercelDecoder{Message: out}, m.First("parts", "content")
	if isVercelStep(m) {
		out.Role = trace.Assistant
		if !parts.Exists() {
			d.addOldStep(m)
		}
	} else {
		out.SetRole(m.Get("role").Str())
	}
	if out.Unknown {
		return
	}
	if parts.Kind() != tape.Array {
		for _, invocation := range m.Get("toolInvocations").Items() {
			d.addInvocation(invocation, invocation.Get("toolName").Str())
		}
		d.endStep()
		out.SayText(parts)
	}
	for _, p := range parts.Items() {
		d.addPart(p)
	}
	d.endStep()
}

// addOldStep reads a step of version 4, which has a list for each kind of part.
func (d *vercelDecoder) addOldStep(step tape.Value) {
	d.SayText(step.Get("text"))
	for _, p := range step.Get("toolCalls").Items() {
		d.Call(p, p.Get("toolCallId").Text(), p.Get("toolName").Str(), p.First("input", "args"))
	}
	for _, p := range step.Get("toolResults").Items() {
		payload, status := vercelOutput(p)
		d.Result(p, p.Get("toolCallId").Text(), message.BlocksBody(payload), status)
	}
}

func (d *vercelDecoder) addPart(p tape.Value) {
	switch kind, id := p.Get("type").Str(), p.Get("toolCallId").Text(); {
	case kind == "step-start":
		d.endStep()
	case kind == "tool-invocation":
		d.addInvocation(p.Get("toolInvocation"), p.Get("toolInvocation").Get("toolName").Str())
	case p.Has("state") && p.Has("toolCallId"):
		d.addInvocation(p, cmp.Or(p.Get("toolName").Str(), strings.TrimPrefix(kind, "tool-")))
	case kind == "tool-call":
		call := d.Call(p, id, p.Get("toolName").Str(), p.First("input", "args"))
		if p.Get("providerExecuted").Bool() {
			call.Traits = trace.ProviderRun
		}
	case kind == "tool-result", kind == "tool-error":
		payload, status := vercelOutput(p)
		added := d.Result(p, id, message.BlocksBody(payload), status)
		added.Tool = p.Get("toolName").Str()
	case kind == "tool-approval-request":
		for i := range d.Parts {
			if call := &d.Parts[i]; call.Kind == message.CallPart && call.ID == id {
				call.Traits |= trace.Deferred
			}
		}
	case field.IsCallOrResult(p):
		d.Unknown = true
	case strings.HasPrefix(kind, "tool-"), strings.HasPrefix(kind, "data-"), strings.HasPrefix(kind, "source"):
	default:
		allEnded := len(d.ended) > 0 && len(d.ended) == d.invoked
		if allEnded && field.IsSet(p.First("text", "reasoning")) {
			d.endStep()
		}
		d.SayBlock(p)
	}
}

func vercelOutput(p tape.Value) (tape.Value, trace.Status) {
	output := p.First("output", "result", "error")
	switch kind := output.Get("type").Str(); {
	case kind == "execution-denied":
		return output.Get("reason"), trace.Cancelled
	case kind == "error-text", kind == "error-json":
		return output.Get("value"), trace.Error
	case output.Has("value") && (kind == "text" || kind == "json" || kind == "content"):
		output = output.Get("value")
	}
	return output, max(field.PayloadStatus(output), field.ErrorIf(p.Get("isError").Bool() || p.Has("error")))
}

func (d *vercelDecoder) addInvocation(p tape.Value, tool string) {
	call := d.Call(p, p.Get("toolCallId").Text(), tool, p.First("input", "args", "rawInput"))
	d.invoked++
	switch p.Get("state").Str() {
	case "input-streaming", "partial-call":
		call.Traits, call.Status = trace.Unfinished, trace.Pending
	case "approval-responded":
		call.Traits = trace.Deferred
	case "output-available", "output-error", "output-denied", "result":
		if !p.Get("preliminary").Bool() {
			d.ended = append(d.ended, len(d.Parts)-1)
		}
	}
	if p.Get("providerExecuted").Bool() {
		call.Traits |= trace.ProviderRun
	}
}

func (d *vercelDecoder) endStep() {
	for _, call := range d.ended {
		switch p := d.Parts[call].At; p.Get("state").Str() {
		case "output-error":
			d.Answer(call, message.ValueBody(p.Get("errorText")), trace.Error)
		case "output-denied":
			d.Answer(call, message.ValueBody(p.Get("approval").Get("reason")), trace.Cancelled)
		default:
			output := p.First("output", "result")
			d.Answer(call, message.ValueBody(output), field.PayloadStatus(output))
		}
	}
	d.ended, d.invoked = d.ended[:0], 0
	if !d.IsEmpty() {
		d.Step()
	}
}
