package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// spanTalk is what a model was sent and what it said.
type spanTalk struct{ input, output []message }

func (talk *spanTalk) isEmpty() bool { return len(talk.input)+len(talk.output) == 0 }

// talkOf reads a model span in whichever convention it follows.
func (d *detector) talkOf(s *span) spanTalk {
	a := s.attributes
	var talk spanTalk
	for _, event := range s.events {
		talk.addEvent(event)
	}
	for _, event := range a["events"].Unfold().Items() {
		talk.addEvent(spanEvent{event.Get("event.name").Str(), event})
	}
	sides := []struct {
		messages  *[]message
		lists     []string // attributes that hold messages in some dialect
		flattened []string
		bodies    []string // as lists, but less exact
	}{
		{&talk.input, []string{"gen_ai.input.messages", "ai.prompt.messages", "gcp.vertex.agent.llm_request"},
			[]string{"llm.input_messages.", "gen_ai.prompt."}, []string{"input.value", "langfuse.observation.input", "gen_ai.prompt"}},
		{&talk.output, []string{"gen_ai.output.messages", "gcp.vertex.agent.llm_response"},
			[]string{"llm.output_messages.", "gen_ai.completion."}, []string{"output.value", "langfuse.observation.output", "gen_ai.completion"}},
	}
	for _, side := range sides {
		isOutput := side.messages == &talk.output
		found := append(*side.messages, d.messagesIn(a.first(side.lists...), isOutput)...)
		for _, prefix := range side.flattened {
			if len(found) == 0 {
				found = flattenedMessages(s.at, a.indexed(prefix), isOutput)
			}
		}
		if len(found) == 0 {
			found = d.messagesIn(a.first(side.bodies...), isOutput)
		}
		*side.messages = found
	}
	if len(talk.output) == 0 {
		talk.output = vercelResponse(s)
	}
	return talk
}

// messagesIn decodes a list of messages, a request or response body, one message, or a bare text.
func (d *detector) messagesIn(v tape.Value, isOutput bool) []message {
	v = unfoldFully(v)
	m := message{at: v, role: trace.User}
	if isOutput {
		m.role = trace.Assistant
	}
	if v.Kind() == tape.String {
		sayText(&m, v)
		return []message{m}
	}
	if _, answer := d.replyOf(v); answer != nil && isOutput {
		return []message{answer.message}
	}
	var messages []message
	if x, ok := d.exchangeOf(v); ok {
		for _, item := range messagesOf(x.request.history) {
			m := message{at: item}
			x.dialect.decode(item, &m)
			messages = append(messages, m)
		}
		return messages
	}
	for _, one := range []tape.Value{v, v.Get("content"), v.Get("message")} {
		if dialect, _ := d.dialectOf(one); dialect != nil {
			dialect.decode(one, &m)
			return []message{m}
		}
	}
	if isOutput && v.First("content", "tool_calls", "toolCalls").Exists() {
		decodeOpenAIAssistant(v, &m)
		return []message{m}
	}
	return nil
}

// unfoldFully also undoes the second layer of quoting that some exports add.
func unfoldFully(v tape.Value) tape.Value {
	if strings.HasPrefix(v.Raw(), `"\"`) {
		v = firstSet(v.Derive(v.Str()), v)
	}
	return v.Unfold()
}

// flattenedMessages reads OpenInference's and OpenLLMetry's attributes, which spell a message field by field.
func flattenedMessages(at tape.Value, list []attributes, isOutput bool) []message {
	var messages []message
	for _, a := range list {
		m, content := message{at: at}, a.first("message.content", "content")
		if !m.setRole(a.first("message.role", "role").Str()) && isOutput {
			m.setRole("assistant")
		}
		blocks := a.indexed("message.contents.")
		if len(blocks) > 0 {
			content = firstSet(content, blocks[0]["message_content.text"])
		}
		id := a.first("message.tool_call_id", "tool_call_id")
		switch {
		case m.role == trace.Tool && !id.Exists() && content.Unfold().Has("function"):
		case m.role == trace.Tool || id.Exists():
			m.result(content, id.Text(), valueBody(content), statusOfPayload(content)).tool = a.first("message.name", "name").Str()
		case content.Unfold().At(0).Has("type"):
			decodeAnthropicContent(content.Unfold(), &m)
		default:
			sayText(&m, content)
			for _, block := range blocks[min(1, len(blocks)):] {
				sayText(&m, block["message_content.text"])
			}
		}
		addFlattenedCalls(a, &m)
		messages = append(messages, m)
	}
	return messages
}

func addFlattenedCalls(a attributes, m *message) {
	if slices.ContainsFunc(m.parts, func(p part) bool { return p.kind == callPart }) {
		return
	}
	for _, call := range append(a.indexed("message.tool_calls."), a.indexed("tool_calls.")...) {
		name := call.first("tool_call.function.name", "name", "function.name")
		m.call(name, call.first("tool_call.id", "id").Text(), name.Str(), call.first("tool_call.function.arguments", "arguments", "function.arguments"))
	}
	if name := a.first("message.function_call_name", "function_call.name"); name.Exists() {
		m.call(name, "", name.Str(), a.first("message.function_call_arguments_json", "function_call.arguments"))
	}
}

func vercelResponse(s *span) []message {
	m := message{at: s.at, role: trace.Assistant}
	sayText(&m, s.attributes.first("ai.response.text", "ai.result.text"))
	for _, call := range s.attributes.first("ai.response.toolCalls", "ai.result.toolCalls").Unfold().Items() {
		m.call(call, call.Get("toolCallId").Text(), call.Get("toolName").Str(), call.First("input", "args"))
	}
	if m.isEmpty() {
		return nil
	}
	return []message{m}
}

// addEvent reads the older GenAI convention, which has an event for each message.
func (talk *spanTalk) addEvent(event spanEvent) {
	body := event.body
	m := message{at: body, role: trace.Assistant}
	blocks := body.First("content", "message").Unfold()
	inBedrock := blocks.At(0).Len() == 1 && blocks.At(0).First("text", "toolUse", "toolResult", "reasoningContent").Exists()
	switch speaker := strings.TrimSuffix(strings.TrimPrefix(event.name, "gen_ai."), ".message"); {
	case speaker == "choice" && inBedrock:
		decodeBedrockContent(blocks, &m)
		talk.output = append(talk.output, m)
		return
	case speaker == "choice":
		if !isSet(body.Get("index")) {
			decodeOpenAIAssistant(firstSet(body.Get("message").Unfold(), body), &m)
			talk.output = append(talk.output, m)
		}
		return
	case !m.setRole(speaker):
		return
	case inBedrock && !body.First("id", "tool_calls").Exists():
		decodeBedrockContent(blocks, &m)
	case m.role == trace.Tool:
		content := body.Get("content")
		m.result(body, body.First("id", "tool_call_id").Text(), blocksBody(content), statusOfPayload(content))
	case m.role == trace.Assistant:
		decodeOpenAIAssistant(body, &m)
	default:
		sayContent(&m, body.Get("content"))
	}
	talk.input = append(talk.input, m)
}

func (s *span) callID() string {
	return s.attributes.first("gen_ai.tool.call.id", "ai.toolCall.id", "tool.id", "tool_call.id", "tool.call.id", "tool_call_id").Text()
}

// toolRunOf reads a tool span as a call and its result.
func toolRunOf(s *span) (call, result part) {
	a := s.attributes
	call = part{
		kind: callPart, tool: s.toolName(), time: s.start, traits: trace.Deferred,
		id: s.callID(),
		body: valueBody(unfoldFully(a.first("gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input", "gcp.vertex.agent.tool_call_args",
			"tool_arguments", "input.value", "traceloop.entity.input", "langfuse.observation.input"))),
	}
	payload := a.first("gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output", "gcp.vertex.agent.tool_response",
		"tool_response", "output.value", "traceloop.entity.output", "langfuse.observation.output")
	result = part{kind: resultPart, time: s.end, body: valueBody(firstSet(payload, s.reason)), status: statusOfPayload(payload)}
	// Frameworks often record the message that they made of the result.
	if wrapper := unfoldFully(payload); firstSet(wrapper.First("data", "kwargs"), wrapper).Has("tool_call_id") {
		var m message
		if decodeOpenAIResult(firstSet(wrapper.First("data", "kwargs"), wrapper), &m); !m.isEmpty() {
			call.id, result.body, result.status = cmp.Or(call.id, m.parts[0].id), m.parts[0].body, m.parts[0].status
		}
	}
	if s.failed {
		result.status = trace.Error
	}
	return call, result
}
