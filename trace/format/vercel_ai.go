package format

import (
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var vercelAI = &dialect{
	name:     "vercel-ai",
	summary:  "Vercel AI SDK model messages, UI messages and UI streams, versions 4 to 6",
	promises: trace.Promises{IDs: true},
	claims: func(m tape.Value) confidence {
		if isVercelStep(m) {
			return certain
		}
		if _, known := roleNamed(m.Get("role").Str()); !known {
			return foreign
		}
		if m.Has("toolInvocations") || m.Get("parts").At(0).Has("type") && m.Has("id") {
			return certain
		}
		for _, p := range m.First("parts", "content").Items() {
			if p.Has("toolCallId") || p.Has("toolInvocation") || p.Get("type").Str() == "step-start" {
				return certain
			}
		}
		if m.Get("parts").At(0).Has("text") {
			return plausible
		}
		return foreign
	},
	decode: decodeVercel,
	// A saved run repeats its steps in the messages of each response.
	request: func(body tape.Value) request {
		if steps := body.Get("steps"); isVercelStep(steps.At(0)) && !body.Has("messages") {
			return request{history: steps}
		}
		return request{history: body.Get("messages")}
	},
}

func isVercelStep(m tape.Value) bool {
	return m.Has("finishReason") && (m.Get("content").At(0).Has("type") || m.Has("toolResults"))
}

// vercelDecoder holds back the results that UI messages keep inside their calls, until the batch is complete.
type vercelDecoder struct {
	*message
	ended   []int // the call parts that have a result
	invoked int   // how many calls the step has
}

func decodeVercel(m tape.Value, out *message) {
	d, parts := vercelDecoder{message: out}, m.First("parts", "content")
	if isVercelStep(m) {
		if out.role = trace.Assistant; !parts.Exists() {
			d.addOldStep(m)
		}
	} else if !out.setRole(m.Get("role").Str()) {
		return
	}
	if parts.Kind() != tape.Array {
		for _, invocation := range m.Get("toolInvocations").Items() {
			d.addInvocation(invocation, invocation.Get("toolName").Str())
		}
		d.endStep()
		sayText(out, parts)
	}
	for _, p := range parts.Items() {
		d.addPart(p)
	}
	d.endStep()
}

// addOldStep reads a step of version 4, which has a list for each kind of part.
func (d *vercelDecoder) addOldStep(step tape.Value) {
	sayText(d.message, step.Get("text"))
	for _, p := range step.Get("toolCalls").Items() {
		d.call(p, p.Get("toolCallId").Text(), p.Get("toolName").Str(), p.First("input", "args"))
	}
	for _, p := range step.Get("toolResults").Items() {
		payload, status := vercelOutput(p)
		d.result(p, p.Get("toolCallId").Text(), blocksBody(payload), status)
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
		call := d.call(p, id, p.Get("toolName").Str(), p.First("input", "args"))
		if p.Get("providerExecuted").Bool() {
			call.traits = trace.ProviderRun
		}
	case kind == "tool-result", kind == "tool-error":
		payload, status := vercelOutput(p)
		d.result(p, id, blocksBody(payload), status).tool = p.Get("toolName").Str()
	case kind == "tool-approval-request":
		for i := range d.parts {
			if call := &d.parts[i]; call.kind == callPart && call.id == id {
				call.traits |= trace.Deferred
			}
		}
	case isHalfOfCall(p):
		d.unknown = true
	case strings.HasPrefix(kind, "tool-"), strings.HasPrefix(kind, "data-"), strings.HasPrefix(kind, "source"):
	default:
		if len(d.ended) > 0 && len(d.ended) == d.invoked && isSet(p.First("text", "reasoning")) {
			d.endStep()
		}
		sayBlock(d.message, p)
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
	return output, max(statusOfPayload(output), errorIf(p.Get("isError").Bool() || p.Has("error")))
}

func (d *vercelDecoder) addInvocation(p tape.Value, tool string) {
	call := d.call(p, p.Get("toolCallId").Text(), tool, p.First("input", "args", "rawInput"))
	d.invoked++
	switch p.Get("state").Str() {
	case "input-streaming", "partial-call":
		call.traits, call.status = trace.Unfinished, trace.Pending
	case "approval-responded":
		call.traits = trace.Deferred
	case "output-available", "output-error", "output-denied", "result":
		if !p.Get("preliminary").Bool() {
			d.ended = append(d.ended, len(d.parts)-1)
		}
	}
}

func (d *vercelDecoder) endStep() {
	for _, call := range d.ended {
		switch p := d.parts[call].at; p.Get("state").Str() {
		case "output-error":
			d.answer(call, valueBody(p.Get("errorText")), trace.Error)
		case "output-denied":
			d.answer(call, valueBody(p.Get("approval").Get("reason")), trace.Cancelled)
		default:
			output := p.First("output", "result")
			d.answer(call, valueBody(output), statusOfPayload(output))
		}
	}
	if d.ended, d.invoked = d.ended[:0], 0; !d.isEmpty() {
		d.step()
	}
}
