package span

import (
	"cmp"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// run is a span of LangChain's, which LangSmith stores and an event stream tells of. Its start and its end may be two records.
type run struct {
	span
	runType       string
	input, output tape.Value
	callID        tape.Value
}

// collectRun takes a run once the log has said all that it will of it.
func (c *collector) collectRun(r *run) {
	s := r.span
	s.attributes = attributes{
		"session.id":     r.metadata.First("thread_id", "session_id", "conversation_id"),
		"llm.model_name": r.metadata.Get("ls_model_name"),
	}
	input, output := unwrapped(r.input, "input"), unwrapped(r.output, "output")
	switch {
	case r.runType == "tool":
		s.kind, output = toolSpan, revivedMessage(output)
		s.attributes["tool_call_id"] = field.First(r.callID, toolMessage(output).Get("tool_call_id"))
	case isModelRun(r.runType):
		s.kind = modelSpan
		input, output = revived(promptOf(input)), revived(generationOf(output))
		s.stated = cmp.Or(field.UsageIn(output), field.UsageIn(r.output), s.stated)
		if c.hidesMessages(input, output) {
			c.host.Account(r.at, engine.Malformed("the model's messages are in no known shape: save runs with JSON.stringify or langchain_core.load.dumps"))
		}
	case s.parent == "":
		c.collectWholeRun(s, input, output)
		return
	}
	s.attributes["input.value"], s.attributes["output.value"] = input, output
	c.collect(&s)
}

// collectWholeRun takes the outermost chain as two spans, since its prompt came before the tools ran and its final state after.
func (c *collector) collectWholeRun(s span, input, output tape.Value) {
	session := s.attributes["session.id"]
	s.kind, s.attributes = agentSpan, attributes{"session.id": session, "input.value": input}
	c.collect(&s)
	if output.Exists() {
		c.collect(&span{
			at: output, traceID: s.traceID, id: s.id + " end", kind: agentSpan, isState: true,
			start: s.end, end: s.end, opened: s.closed, closed: s.closed,
			attributes: attributes{"session.id": session, "output.value": output},
		})
	}
}

// hidesMessages reports that what a model was sent, or what it said, cannot be read.
func (c *collector) hidesMessages(input, output tape.Value) bool {
	isUnread := func(v tape.Value, isOutput bool) bool {
		return v.Len() > 0 && len(messagesIn(c.host.Detector(), v, isOutput)) == 0
	}
	return isPrinted(output) || isPrinted(input.At(0)) || isUnread(input, false) || isUnread(output, true)
}

func isModelRun(runType string) bool { return runType == "llm" || runType == "chat_model" }

// unwrapped takes a value out of the object that a tracer puts around anything that is not one.
func unwrapped(v tape.Value, key string) tape.Value {
	if v.Len() == 1 && v.Has(key) {
		return v.Get(key)
	}
	return v
}

// toolMessage is the fields of a tool's output, if LangChain has made a message of it.
func toolMessage(output tape.Value) tape.Value {
	output = unfoldFully(output)
	if fields := field.First(output.First("data", "kwargs"), output); fields.Has("tool_call_id") {
		return fields
	}
	return tape.Value{}
}

// promptOf is the one history of a model's input, which LangChain writes as a batch, and a wrapped client as its request.
func promptOf(input tape.Value) tape.Value {
	if first := input.Get("messages").At(0); first.Kind() == tape.Array {
		return first
	}
	if text := input.First("input", "prompt"); text.Kind() == tape.String {
		return text
	}
	return field.First(input.Get("prompts").At(0), input)
}

// generationOf is the first answer in a model's output, whose lists some exports flatten. A model that failed has none.
func generationOf(output tape.Value) tape.Value {
	if output.Len() == 2 && output.At(0).Str() == "assistant" { // a role and its text
		return output.At(1)
	}
	if !output.Has("generations") {
		return field.First(output.Get("choices").At(0).Get("text"), output)
	}
	first := output.Get("generations").At(0)
	first = field.First(first.At(0), first)
	return field.First(first.First("message", "text"), first)
}
