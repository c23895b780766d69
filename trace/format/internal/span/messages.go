package span

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/dialect"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// modelMessages is what a model was sent and what it said.
type modelMessages struct{ input, output []message.Message }

func (messages *modelMessages) isEmpty() bool { return len(messages.input)+len(messages.output) == 0 }

// messageAttributes are the names under which the conventions keep one side of a model's exchange, the most exact first.
type messageAttributes struct {
	lists     []string // hold messages in some dialect
	flattened []string // start the names of messages that are spelled field by field
	bodies    []string // hold whatever was sent or received
	isOutput  bool
}

var (
	inputAttributes = messageAttributes{
		lists:     []string{"gen_ai.input.messages", "ai.prompt.messages", "gcp.vertex.agent.llm_request"},
		flattened: []string{"llm.input_messages.", "gen_ai.prompt."},
		bodies:    []string{"input.value", "langfuse.observation.input", "gen_ai.prompt"},
	}
	outputAttributes = messageAttributes{
		lists:     []string{"gen_ai.output.messages", "gcp.vertex.agent.llm_response"},
		flattened: []string{"llm.output_messages.", "gen_ai.completion."},
		bodies:    []string{"output.value", "langfuse.observation.output", "gen_ai.completion"},
		isOutput:  true,
	}
)

// messagesOf reads a model span in whichever convention it follows.
func messagesOf(d *message.Detector, s *span) modelMessages {
	var messages modelMessages
	for _, event := range s.events {
		messages.addEvent(event)
	}
	for _, event := range s.attributes["events"].Unfold().Items() {
		messages.addEvent(spanEvent{event.Get("event.name").Str(), event})
	}
	messages.input = inputAttributes.appendMessages(messages.input, d, s)
	messages.output = outputAttributes.appendMessages(messages.output, d, s)
	if len(messages.output) == 0 {
		messages.output = vercelResponse(s)
	}
	if s.isState {
		return splitState(messages.output)
	}
	return messages
}

// splitState reads a whole history as the model's last exchange.
func splitState(history []message.Message) modelMessages {
	last := len(history) - 1
	if last < 0 || history[last].Role != trace.Assistant {
		return modelMessages{input: history}
	}
	return modelMessages{input: history[:last], output: history[last:]}
}

// appendMessages looks under the less exact names only while it has found nothing.
func (names *messageAttributes) appendMessages(found []message.Message, d *message.Detector, s *span) []message.Message {
	found = append(found, messagesIn(d, s.attributes.first(names.lists...), names.isOutput)...)
	for _, prefix := range names.flattened {
		if len(found) == 0 {
			found = flattenedMessages(s.at, s.attributes.indexed(prefix), names.isOutput)
		}
	}
	if len(found) == 0 {
		found = messagesIn(d, s.attributes.first(names.bodies...), names.isOutput)
	}
	return found
}

// messagesIn decodes a list of messages, a request or response body, one message, or a bare text.
func messagesIn(d *message.Detector, v tape.Value, isOutput bool) []message.Message {
	v = unfoldFully(v)
	m := message.Message{At: v, Role: trace.User}
	if isOutput {
		m.Role = trace.Assistant
	}
	if v.Kind() == tape.String {
		m.SayText(v)
		return []message.Message{m}
	}
	if _, answer := d.ReplyOf(v); answer != nil && isOutput {
		return []message.Message{answer.Message}
	}
	var messages []message.Message
	if x, ok := d.ExchangeOf(v); ok {
		for _, item := range message.InHistory(x.Request.History) {
			m := message.Message{At: item}
			x.Dialect.Decode(item, &m)
			// Langfuse's handler for LangChain.js writes a result with its tool's name for a role, and without its ID.
			if content := item.Get("content"); m.Unknown && item.Has("role") && item.Has("additional_kwargs") {
				m = message.Message{At: item, Role: trace.Tool}
				result := m.Result(item, "", message.BlocksBody(content), field.PayloadStatus(content))
				result.Tool = item.Get("role").Str()
			}
			messages = append(messages, m)
		}
		return messages
	}
	for _, one := range []tape.Value{v, v.Get("content"), v.Get("message")} {
		if found, _ := d.DialectOf(one); found != nil {
			found.Decode(one, &m)
			return []message.Message{m}
		}
	}
	if isOutput && v.First("content", "tool_calls", "toolCalls").Exists() {
		dialect.DecodeOpenAIAssistant(v, &m)
		return []message.Message{m}
	}
	return nil
}

// unfoldFully also undoes the second layer of quoting that some exports add.
func unfoldFully(v tape.Value) tape.Value {
	if strings.HasPrefix(v.Raw(), `"\"`) {
		v = field.First(v.Derive(v.Str()), v)
	}
	return v.Unfold()
}

// flattenedMessages reads OpenInference's and OpenLLMetry's attributes, which spell a message field by field.
func flattenedMessages(at tape.Value, list []attributes, isOutput bool) []message.Message {
	var messages []message.Message
	for _, a := range list {
		m, content := message.Message{At: at}, a.first("message.content", "content")
		m.SetRole(a.first("message.role", "role").Str())
		if m.Unknown && isOutput {
			m.SetRole("assistant")
		}
		blocks := a.indexed("message.contents.")
		if len(blocks) > 0 {
			content = field.First(content, blocks[0]["message_content.text"])
		}
		id := a.first("message.tool_call_id", "tool_call_id")
		switch {
		case m.Role == trace.Tool && !id.Exists() && content.Unfold().Has("function"):
		case m.Role == trace.Tool || id.Exists():
			added := m.Result(content, id.Text(), message.ValueBody(content), field.PayloadStatus(content))
			added.Tool = a.first("message.name", "name").Str()
		case content.Unfold().At(0).Has("type"):
			dialect.DecodeAnthropicContent(content.Unfold(), &m)
		default:
			m.SayText(content)
			for _, block := range blocks[min(1, len(blocks)):] {
				m.SayText(block["message_content.text"])
			}
		}
		addFlattenedCalls(a, &m)
		messages = append(messages, m)
	}
	return messages
}

func addFlattenedCalls(a attributes, m *message.Message) {
	if slices.ContainsFunc(m.Parts, func(p message.Part) bool { return p.Kind == message.CallPart }) {
		return
	}
	for _, call := range append(a.indexed("message.tool_calls."), a.indexed("tool_calls.")...) {
		name := call.first("tool_call.function.name", "name", "function.name")
		m.Call(name, call.first("tool_call.id", "id").Text(), name.Str(), call.first("tool_call.function.arguments", "arguments", "function.arguments"))
	}
	if name := a.first("message.function_call_name", "function_call.name"); name.Exists() {
		m.Call(name, "", name.Str(), a.first("message.function_call_arguments_json", "function_call.arguments"))
	}
}

func vercelResponse(s *span) []message.Message {
	m := message.Message{At: s.at, Role: trace.Assistant}
	m.SayText(s.attributes.first("ai.response.text", "ai.result.text"))
	for _, call := range s.attributes.first("ai.response.toolCalls", "ai.result.toolCalls").Unfold().Items() {
		m.Call(call, call.Get("toolCallId").Text(), call.Get("toolName").Str(), call.First("input", "args"))
	}
	if m.IsEmpty() {
		return nil
	}
	return []message.Message{m}
}

// addEvent reads the older GenAI convention, which has an event for each message.
func (messages *modelMessages) addEvent(event spanEvent) {
	body := event.body
	m := message.Message{At: body, Role: trace.Assistant}
	blocks := body.First("content", "message").Unfold()
	inBedrock := blocks.At(0).Len() == 1 && blocks.At(0).First("text", "toolUse", "toolResult", "reasoningContent").Exists()
	speaker := strings.TrimSuffix(strings.TrimPrefix(event.name, "gen_ai."), ".message")
	if speaker != "choice" {
		m.SetRole(speaker)
	}
	switch {
	case speaker == "choice" && inBedrock:
		dialect.DecodeBedrockContent(blocks, &m)
		messages.output = append(messages.output, m)
		return
	case speaker == "choice":
		if !field.IsSet(body.Get("index")) {
			dialect.DecodeOpenAIAssistant(field.First(body.Get("message").Unfold(), body), &m)
			messages.output = append(messages.output, m)
		}
		return
	case m.Unknown:
		return
	case inBedrock && !body.First("id", "tool_calls").Exists():
		dialect.DecodeBedrockContent(blocks, &m)
	case m.Role == trace.Tool:
		content := body.Get("content")
		m.Result(body, body.First("id", "tool_call_id").Text(), message.BlocksBody(content), field.PayloadStatus(content))
	case m.Role == trace.Assistant:
		dialect.DecodeOpenAIAssistant(body, &m)
	default:
		m.SayContent(body.Get("content"))
	}
	messages.input = append(messages.input, m)
}

func (s *span) callID() string {
	return s.attributes.first("gen_ai.tool.call.id", "ai.toolCall.id", "tool.id", "tool_call.id", "tool.call.id", "tool_call_id").Text()
}

// toolRunOf reads a tool span as a call and its result.
func toolRunOf(s *span) (call, result message.Part) {
	a := s.attributes
	call = message.Part{
		Kind: message.CallPart, Tool: s.toolName(), Time: s.start, Traits: trace.Deferred,
		ID: s.callID(),
		Body: message.ValueBody(unfoldFully(a.first("gen_ai.tool.call.arguments", "ai.toolCall.args", "ai.toolCall.input", "gcp.vertex.agent.tool_call_args",
			"tool_arguments", "input.value", "traceloop.entity.input", "langfuse.observation.input"))),
	}
	payload := a.first("gen_ai.tool.call.result", "ai.toolCall.result", "ai.toolCall.output", "gcp.vertex.agent.tool_response",
		"tool_response", "output.value", "traceloop.entity.output", "langfuse.observation.output")
	result = message.Part{Kind: message.ResultPart, Time: s.end, Body: message.ValueBody(field.First(payload, s.reason)), Status: field.PayloadStatus(payload)}
	// Frameworks often record the message that they made of the result.
	if fields := toolMessage(payload); fields.Exists() {
		var m message.Message
		dialect.DecodeOpenAIResult(fields, &m)
		if !m.IsEmpty() {
			call.ID = cmp.Or(call.ID, m.Parts[0].ID)
			result.Body, result.Status = m.Parts[0].Body, m.Parts[0].Status
		}
	}
	if s.failed {
		result.Status = trace.Error
	}
	return call, result
}
