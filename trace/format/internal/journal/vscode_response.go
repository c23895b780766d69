package journal

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// flawInVSCode says why the rounds in a chat or in a patch cannot be read, if they cannot.
func flawInVSCode(v tape.Value) string {
	for _, round := range v.Get("toolCallRounds").Items() {
		if round.Get("toolCalls").Kind() != tape.Array {
			return "a round of this chat has no list of toolCalls"
		}
		for _, call := range round.Get("toolCalls").Items() {
			if !call.Has("id") || !call.Has("name") {
				return "a call of this chat has no id or no name"
			}
		}
	}
	if v.Get("toolCallResults").Len() > 0 && !v.Has("toolCallRounds") {
		return "this chat has toolCallResults without toolCallRounds"
	}
	if inner := v.First("requests", "v", "result", "metadata"); inner.Exists() {
		return flawInVSCode(inner)
	}
	for _, request := range v.Items() {
		if flaw := flawInVSCode(request); flaw != "" {
			return flaw
		}
	}
	return ""
}

// addVSCodeRound adds one response of the model, and the results of its calls.
func addVSCodeRound(c *message.Conversation, round, results tape.Value, isDue bool) {
	m := message.Message{Role: trace.Assistant, At: round, Time: field.Time(round.Get("timestamp"))}
	m.SayLiteral(message.ReasoningPart, message.BlocksBody(round.Get("thinking").Get("text")).Text())
	m.SayText(round.Get("response"))
	for _, call := range round.Get("toolCalls").Items() {
		part := m.Call(call, call.Get("id").Str(), call.Get("name").Str(), call.Get("arguments"))
		if !isDue && !results.Has(part.ID) {
			part.Traits = trace.Deferred
		}
	}
	c.Add(&m, "")
	addVSCodeResults(c, c.LastBatch(), results)
}

func addVSCodeResults(c *message.Conversation, calls []*trace.Call, results tape.Value) {
	for _, call := range calls {
		result := results.Get(call.ID)
		if call.Result != nil || !result.Exists() {
			continue
		}
		var text strings.Builder
		for _, part := range result.Get("content").Items() {
			renderVSCode(&text, part.Get("value"), true)
		}
		c.Result(trace.ResultEvent{ID: call.ID, Call: call, Payload: c.Hold(text.String()), Status: vsCodeStatus(text.String()), Place: message.PlaceOf(result)})
	}
}

// renderVSCode writes a text, or the texts in a tree of prompt elements.
func renderVSCode(out *strings.Builder, v tape.Value, onNewLine bool) {
	if text := v.Str(); text != "" {
		if onNewLine && out.Len() > 0 && !strings.HasSuffix(out.String(), "\n") {
			out.WriteByte('\n')
		}
		out.WriteString(text)
	}
	if inner := v.First("node", "text"); inner.Exists() {
		renderVSCode(out, inner, v.Get("lineBreakBefore").Bool())
	}
	for _, child := range v.Get("children").Items() {
		renderVSCode(out, child, false)
	}
}

// vsCodeStatus reads the sentences that stand in for a result, since a chat keeps no flag.
func vsCodeStatus(text string) trace.Status {
	if strings.HasPrefix(text, "The user cancelled the tool call") || strings.HasPrefix(text, "The user chose to skip the tool call") {
		return trace.Cancelled
	}
	return field.ErrorIf(strings.HasPrefix(text, "ERROR while calling tool") || field.AnnouncesError(text))
}

// addVSCodeScreen reads a response that has no rounds, as one that was stopped or that another extension gave, from what it showed.
func addVSCodeScreen(c *message.Conversation, parts []tape.Value) {
	var text strings.Builder
	var start tape.Value
	say := func() {
		c.Say(trace.Assistant, c.Hold(strings.TrimSpace(text.String())), start)
		text.Reset()
	}
	for _, part := range parts {
		switch kind := part.Get("kind").Str(); {
		case kind == "" || kind == "markdownContent":
			if text.Len() == 0 {
				start = part
			}
			text.WriteString(field.First(part.Get("content"), part).Get("value").Str())
		case kind == "toolInvocationSerialized" && part.Get("presentation").Str() != "hidden":
			say()
			addVSCodeInvocation(c, part)
		}
	}
	say()
}

func addVSCodeInvocation(c *message.Conversation, part tape.Value) {
	const denied, skipped = "0", "5"
	details, confirmed, place := part.Get("resultDetails"), part.Get("isConfirmed"), message.PlaceOf(part)
	arguments := field.First(details.Get("input"), part.Get("toolSpecificData").Get("commandLine").Get("original"))
	e := trace.CallEvent{
		ID: part.Get("toolCallId").Str(), Tool: part.Get("toolId").Str(), Arguments: c.Span(arguments), Place: place,
		Traits: trace.Deferred | trace.FreeText | trace.IDOptional,
	}
	if !arguments.Exists() {
		e.Traits |= trace.Unrecorded
	}
	if answer := confirmed.Get("type").Raw(); confirmed.Kind() == tape.False || answer == denied || answer == skipped {
		e.Outcome = trace.Cancelled
	}
	call := c.Call(e)
	if e.Outcome == trace.Pending && part.Get("isComplete").Bool() {
		payload := c.Span(field.First(details.Get("output").At(0).Get("value"), details.Get("output")))
		c.Result(trace.ResultEvent{ID: e.ID, Call: call, Payload: payload, Status: field.ErrorIf(details.Get("isError").Bool()), Place: place})
	}
}
