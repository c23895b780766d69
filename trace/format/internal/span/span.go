// Package span reads telemetry, with a file for each exporter.
//
// Spans come in no order. They are collected by trace, and become a conversation when no more can be expected.
package span

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// span is a span of any exporter.
type span struct {
	at                  tape.Value
	traceID, id, parent string
	name                string
	kind                spanKind
	start, end          trace.Time
	opened, closed      trace.Time  // the order of its start and its end, in a log that may lack times
	stated              trace.Usage // where no attribute holds it
	isState             bool        // its output is the whole history
	failed              bool
	reason              tape.Value // why it failed
	attributes          attributes
	metadata            tape.Value // where no attribute holds it
	// resource is where it ran: a list of keys and values, or its trace's own record. It lasts only until the span is collected.
	resource tape.Value
	events   []spanEvent
	messages modelMessages // once its trace is over
}

type spanKind uint8

const (
	otherSpan spanKind = iota
	modelSpan
	toolSpan
	agentSpan // a whole run, which is read only where no model's span tells of it
)

// spanEvent is a message that is logged beside its span.
type spanEvent struct {
	name string
	body tape.Value
}

// attributes are a span's, by their dotted names, however the exporter nests them.
type attributes map[string]tape.Value

func (a attributes) first(names ...string) tape.Value {
	for _, name := range names {
		if v := a[name]; v.Exists() {
			return v
		}
	}
	return tape.Value{}
}

// add takes a value and all that is nested in it. Exporters nest names, but not payloads.
func (a attributes) add(name string, v tape.Value) {
	const deepest = 10
	a[name] = v
	leaf := name[strings.LastIndexByte(name, '.')+1:]
	if strings.Count(name, ".") > deepest || slices.Contains([]string{"value", "arguments", "args", "result", "content", "tools", "messages"}, leaf) {
		return
	}
	for key, member := range v.Members() {
		a.add(strings.TrimPrefix(name+"."+key, "."), member)
	}
	for i, item := range v.Items() {
		a.add(name+"."+strconv.Itoa(i), item)
	}
}

// indexed splits the attributes named PREFIX.N.REST by N, in the order of the numbers.
func (a attributes) indexed(prefix string) []attributes {
	groups := map[int]attributes{}
	for name, v := range a {
		rest, found := strings.CutPrefix(name, prefix)
		index, rest, _ := strings.Cut(rest, ".")
		if n, err := strconv.Atoi(index); found && err == nil && rest != "" {
			if groups[n] == nil {
				groups[n] = attributes{}
			}
			groups[n][rest] = v
		}
	}
	var list []attributes
	for _, n := range slices.Sorted(maps.Keys(groups)) {
		list = append(list, groups[n])
	}
	return list
}

// classify reads a span's kind from its attributes, unless the exporter gave it.
func (s *span) classify() {
	a := s.attributes
	operation := a.first("gen_ai.operation.name", "ai.operationId").Str()
	kind := strings.ToLower(a.first("openinference.span.kind", "traceloop.span.kind", "langfuse.observation.type", "langsmith.span.kind").Str())
	namesTool := a["gen_ai.tool.name"].Exists() || strings.HasPrefix(s.name, "execute_tool ")
	isModelKind := kind == "llm" || kind == "generation"
	switch {
	case s.toolName() == "(merged tools)":
		s.kind = otherSpan // Google ADK's summary of a batch
	case s.kind != otherSpan:
	case operation == "execute_tool", operation == "ai.toolCall", kind == "tool", operation == "" && namesTool:
		s.kind = toolSpan
	case operation == "invoke_agent" && a["gen_ai.output.messages"].Exists():
		s.kind = agentSpan
	case operation == "invoke_agent", operation == "embeddings", kind != "" && !isModelKind:
	case isModelKind, len(s.events) > 0, a.first(modelMarks...).Exists():
		s.kind = modelSpan
	}
}

var modelMarks = []string{
	"gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.prompt", "gen_ai.prompt.0.role", "gen_ai.completion.0.role",
	"llm.input_messages.0.message.role", "ai.prompt.messages", "gcp.vertex.agent.llm_request", "gen_ai.request.model",
}

func (s *span) toolName() string {
	name := s.attributes.first("gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name").Str()
	return cmp.Or(name, strings.TrimPrefix(s.name, "execute_tool "))
}

func (s *span) session() string {
	return s.attributes.first("gen_ai.conversation.id", "session.id", "langfuse.session.id").Str()
}

// isPaused spots the exception by which LangGraph stops a tool to ask a person. The tool will run again.
// JavaScript names the exception after its message, and Python before it or not at all.
func (s *span) isPaused() bool {
	text := s.reason.Text()
	return s.failed && (strings.Contains(text, "GraphInterrupt") || strings.Contains(text, "NodeInterrupt") || strings.HasPrefix(text, "(Interrupt("))
}

// addEvent takes an event whose fields are a JSON object.
func (s *span) addEvent(name string, fields tape.Value) {
	switch {
	case fields.Has("gen_ai.input.messages") || fields.Has("gen_ai.output.messages"):
		s.attributes.add("", fields)
	case strings.HasPrefix(name, "gen_ai."):
		s.events = append(s.events, spanEvent{name, field.First(fields.Get("gen_ai.event.content").Unfold(), fields)})
	case name == "exception" && s.failed && !field.IsSet(s.reason):
		s.reason = fields.Get("exception.message")
	}
}

// usage is what a model's span states under the names of any convention.
func (s *span) usage() trace.Usage {
	count := func(names ...string) int64 {
		n, _ := strconv.ParseInt(s.attributes.first(names...).Text(), 10, 64)
		return n
	}
	if s.stated != (trace.Usage{}) {
		return s.stated
	}
	return trace.Usage{
		Input:  count("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt", "ai.usage.inputTokens", "ai.usage.promptTokens"),
		Output: count("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion", "ai.usage.outputTokens", "ai.usage.completionTokens"),
		Cached: count("gen_ai.usage.cache_read.input_tokens", "gen_ai.usage.cache_read_input_tokens", "llm.token_count.prompt_details.cache_read", "ai.usage.cachedInputTokens"),
	}
}

// otlpScalar takes a value out of the object in which OTLP names its type.
func otlpScalar(v tape.Value) tape.Value {
	return v.First("stringValue", "string_value", "intValue", "int_value", "doubleValue", "double_value", "boolValue", "bool_value")
}
