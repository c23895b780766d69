package span

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Nothing enforces pairing in telemetry, and spans have true times.
var spanPromises = trace.Promises{Times: true, CompletionOrder: true, CallOrder: true, Overlap: true}

// spanTree is a group's spans, by the tool span that they ran under: those are a subagent's.
type spanTree struct {
	*collector
	group *spanGroup
	byID  map[string]*span
	under map[*span][]*span // nil for the main agent
}

func (c *collector) build(group *spanGroup) {
	tree := spanTree{c, group, map[string]*span{}, map[*span][]*span{}}
	for _, s := range group.spans {
		tree.byID[s.id] = s
	}
	tree.adoptSubagents()
	duplicates := tree.duplicates(group.spans)
	for _, s := range group.spans {
		if !duplicates[s] {
			owner := tree.ancestor(s, func(above *span) bool { return above.kind == toolSpan && !duplicates[above] })
			tree.under[owner] = append(tree.under[owner], s)
		}
	}
	if len(tree.under[nil]) > 0 {
		tree.buildAgent(nil, group.name)
	}
}

// deepestSpan bounds a walk towards the root, since parents can form a loop.
const deepestSpan = 256

func (t *spanTree) ancestor(s *span, wanted func(*span) bool) *span {
	id := s.parent
	for i := 0; i < deepestSpan && id != "" && id != s.id; i++ {
		if above := t.byID[id]; above != nil && wanted(above) {
			return above
		}
		id = t.group.parents[id]
	}
	return nil
}

// duplicates finds what two instrumentations recorded twice: the outer of two model spans, and the inner of two tool spans.
func (t *spanTree) duplicates(spans []*span) map[*span]bool {
	duplicates := map[*span]bool{}
	for _, s := range spans {
		above := t.ancestor(s, func(*span) bool { return true })
		switch {
		case above == nil || above.kind != s.kind:
		case s.kind == modelSpan && len(s.messages.output) > 0:
			duplicates[above] = true
		case s.kind == modelSpan, strings.HasSuffix(above.toolName(), s.toolName()), strings.HasSuffix(s.toolName(), above.toolName()):
			duplicates[s] = true
		case s.callID() != "" && s.callID() == above.callID():
			duplicates[s] = true
		case s.attributes["tool.name"].Exists() && above.isNamedAfterMethod():
			duplicates[above] = true
		}
	}
	markSiblingDuplicates(spans, duplicates)
	return duplicates
}

// isNamedAfterMethod spots a span that names no tool, but the method that runs one.
func (s *span) isNamedAfterMethod() bool {
	return strings.Contains(s.name, ".") && !s.attributes.first("tool.name", "gen_ai.tool.name").Exists()
}

// markSiblingDuplicates finds those that stand side by side: one lies within the other's time, and tells of the same call.
func markSiblingDuplicates(spans []*span, duplicates map[*span]bool) {
	first := map[string]*span{}
	for _, s := range spans {
		key := s.duplicateKey()
		switch earlier := first[key]; {
		case key == "" || duplicates[s] || s.end <= s.start:
		case earlier != nil && s.isDuplicateOf(earlier):
			duplicates[s] = true
		default:
			first[key] = s
		}
	}
}

func (s *span) liesWithin(other *span) bool { return other.start <= s.start && s.end <= other.end }

func (s *span) isDuplicateOf(other *span) bool {
	if !s.liesWithin(other) && !other.liesWithin(s) {
		return false
	}
	if s.name != other.name || s.kind != toolSpan {
		return s.name != other.name
	}
	run, _ := toolRunOf(s)
	otherRun, _ := toolRunOf(other)
	return signature(&run) == signature(&otherRun)
}

func (s *span) duplicateKey() string {
	if id := s.callID(); s.kind == toolSpan && field.IsUniqueID(id) {
		return id
	}
	for _, m := range s.messages.output {
		for i := range m.Parts {
			if p := &m.Parts[i]; p.Kind == message.CallPart {
				return signature(p) + p.ID
			}
		}
	}
	return ""
}

// moment is when a span begins or ends.
type moment struct {
	at   trace.Time
	rank int // among equal times: a tool ends, a model begins, a tool begins
	span *span
}

const (
	toolEnds = iota
	modelBegins
	toolBegins
)

func (t *spanTree) buildAgent(owner *span, name string) *trace.Trace {
	spans := t.under[owner]
	var moments []moment
	for _, s := range spans {
		start, end := s.start, s.end
		if s.opened != 0 {
			start, end = s.opened, s.closed
		}
		if s.kind == modelSpan {
			moments = append(moments, moment{start, modelBegins, s})
			continue
		}
		moments = append(moments, moment{start, toolBegins, s})
		if isRunning := start != 0 && end == 0; !isRunning {
			moments = append(moments, moment{max(start+1, end), toolEnds, s})
		}
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Or(cmp.Compare(a.at, b.at), a.rank-b.rank) })
	promises := spanPromises
	promises.Times = spans[0].opened == 0 || spans[0].start != 0
	promises.ToolLog = t.besideRequests || slices.ContainsFunc(spans, func(s *span) bool { return s.kind == toolSpan })
	agent := newSpanAgent(t.host.Start(t.format, promises, spans[0].at))
	agent.Observe(nil)
	t.group.label(agent.Builder, spans)
	for _, s := range spans {
		agent.Describe(name, s.attributes.first("gen_ai.request.model", "llm.model_name", "ai.model.id", "gen_ai.response.model").Str())
		agent.noteSent(s.messages.input)
		agent.noteSent(s.messages.output)
	}
	ran := map[*span]*trace.Call{}
	for _, m := range moments {
		switch m.rank {
		case modelBegins:
			agent.readModelSpan(m.span, m.span.messages)
		case toolBegins:
			ran[m.span] = agent.startTool(m.span)
			if len(t.under[m.span]) > 0 {
				agent.Trace().Adopt(ran[m.span], t.buildAgent(m.span, m.span.id))
			}
		case toolEnds:
			agent.endTool(m.span, ran[m.span])
		}
	}
	agent.answerFromOutputs(spans[0])
	t.host.Finish(agent.Conversation)
	return agent.Trace()
}
