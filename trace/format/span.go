package format

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// Telemetry comes as spans in no order. They are gathered by trace, and become a conversation when no more can be expected.

// span is a span of any exporter.
type span struct {
	at                  tape.Value
	traceID, id, parent string
	name                string
	kind                spanKind
	start, end          trace.Time
	failed              bool
	reason              tape.Value // why it failed
	attributes          attributes
	events              []spanEvent
	talk                spanTalk // once its trace is over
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
	switch {
	case s.toolName() == "(merged tools)":
		s.kind = otherSpan // Google ADK's summary of a batch
	case s.kind != otherSpan:
	case operation == "execute_tool", operation == "ai.toolCall", kind == "tool",
		operation == "" && (a["gen_ai.tool.name"].Exists() || strings.HasPrefix(s.name, "execute_tool ")):
		s.kind = toolSpan
	case operation == "invoke_agent" && a["gen_ai.output.messages"].Exists():
		s.kind = agentSpan
	case operation == "invoke_agent", operation == "embeddings", kind != "" && kind != "llm" && kind != "generation":
	case kind != "", len(s.events) > 0, a.first(modelMarks...).Exists():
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

// spanGroup is the spans of one conversation.
type spanGroup struct {
	name    string
	spans   []*span           // of models and tools
	parents map[string]string // of every span
	events  map[string][]spanEvent
	rooted  bool
	touched int // the gatherer's count when the last span came
}

// spanGatherer is the part of a journalReader that all exporters share.
type spanGatherer struct {
	*reader
	format string
	groups []*spanGroup
	byID   map[string]*spanGroup
	count  int
}

func newSpanGatherer(r *reader, format string) *spanGatherer {
	return &spanGatherer{reader: r, format: format, byID: map[string]*spanGroup{}}
}

func (g *spanGatherer) groupOf(traceID string) *spanGroup {
	group := g.byID[traceID]
	if group == nil {
		group = &spanGroup{name: strings.Clone(traceID), parents: map[string]string{}, events: map[string][]spanEvent{}}
		g.groups, g.byID[group.name] = append(g.groups, group), group
	}
	g.count++
	group.touched = g.count
	return group
}

// gather keeps a span, whose values must outlive their record.
func (g *spanGatherer) gather(s *span) {
	// A trace is over when this many spans have come for others, so that memory does not grow with the log.
	const patience = 2_000
	group := g.groupOf(s.traceID)
	group.parents[strings.Clone(s.id)] = strings.Clone(s.parent)
	group.rooted = group.rooted || s.parent == ""
	if s.classify(); s.kind != otherSpan {
		group.spans = append(group.spans, s)
	}
	if g.count%patience == 0 {
		g.flushWhere(func(group *spanGroup) bool { return g.count-group.touched > patience })
	}
}

func (g *spanGatherer) flush() { g.flushWhere(func(*spanGroup) bool { return true }) }

// rest takes the traces whose root span has come, which is the last to end.
func (g *spanGatherer) rest() { g.flushWhere(func(group *spanGroup) bool { return group.rooted }) }

func (g *spanGatherer) flushWhere(over func(*spanGroup) bool) {
	var ended []*spanGroup
	sessions := map[string]*spanGroup{}
	g.groups = slices.DeleteFunc(g.groups, func(group *spanGroup) bool {
		if !over(group) {
			return false
		}
		delete(g.byID, group.name)
		group.attachEvents()
		g.readTalks(group)
		// Each turn of a chat may be a trace of its own, and resend the earlier ones.
		if session := group.session(); sessions[session] != nil {
			sessions[session].merge(group)
		} else if ended = append(ended, group); session != "" {
			group.name, sessions[session] = session, group
		}
		return true
	})
	for _, group := range joinByCalls(ended) {
		g.build(group)
	}
}

func (group *spanGroup) session() string {
	for _, s := range group.spans {
		if session := s.session(); session != "" {
			return session
		}
	}
	return ""
}

func (group *spanGroup) merge(other *spanGroup) {
	group.spans = append(group.spans, other.spans...)
	maps.Copy(group.parents, other.parents)
}

// attachEvents gives log records to their spans, and drops the copies of a span that was exported twice.
func (group *spanGroup) attachEvents() {
	first := map[string]*span{}
	for _, s := range group.spans {
		if known := first[s.id]; known == nil || known.end == 0 {
			first[s.id] = s
		}
	}
	group.spans = slices.DeleteFunc(group.spans, func(s *span) bool { return s.id != "" && first[s.id] != s })
	for _, s := range group.spans {
		s.events = append(s.events, group.events[s.id]...)
	}
}
