package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

// Nothing enforces pairing in telemetry, and spans have true times.
var spanPromises = trace.Promises{Times: true, CompletionOrder: true, CallOrder: true, Overlap: true}

// spanTree is a group's spans, by the tool span that they ran under: those are a subagent's.
type spanTree struct {
	*spanGatherer
	group *spanGroup
	byID  map[string]*span
	under map[*span][]*span // nil for the main agent
}

func (g *spanGatherer) build(group *spanGroup) {
	tree := spanTree{g, group, map[string]*span{}, map[*span][]*span{}}
	for _, s := range group.spans {
		tree.byID[s.id] = s
	}
	doubles := tree.doubles(group.spans)
	for _, s := range group.spans {
		if !doubles[s] {
			owner := tree.ancestor(s, func(above *span) bool { return above.kind == toolSpan && !doubles[above] })
			tree.under[owner] = append(tree.under[owner], s)
		}
	}
	if len(tree.under[nil]) > 0 {
		tree.buildAgent(nil, group.name)
	}
}

func (t *spanTree) ancestor(s *span, wanted func(*span) bool) *span {
	const deepest = 256 // Parents can form a loop.
	id := s.parent
	for i := 0; i < deepest && id != "" && id != s.id; i++ {
		if above := t.byID[id]; above != nil && wanted(above) {
			return above
		}
		id = t.group.parents[id]
	}
	return nil
}

// doubles finds what two instrumentations recorded twice: the outer of two model spans, and the inner of two tool spans.
func (t *spanTree) doubles(spans []*span) map[*span]bool {
	doubles := map[*span]bool{}
	for _, s := range spans {
		above := t.ancestor(s, func(*span) bool { return true })
		switch {
		case above == nil || above.kind != s.kind:
		case s.kind == modelSpan && len(s.talk.output) > 0:
			doubles[above] = true
		case s.kind == modelSpan, strings.HasSuffix(above.toolName(), s.toolName()), strings.HasSuffix(s.toolName(), above.toolName()):
			doubles[s] = true
		case s.callID() != "" && s.callID() == above.callID():
			doubles[s] = true
		case s.attributes["tool.name"].Exists() && !above.attributes.first("tool.name", "gen_ai.tool.name").Exists() && strings.Contains(above.name, "."):
			doubles[above] = true // a span named after the method that runs the tool
		}
	}
	markTwins(spans, doubles)
	return doubles
}

// markTwins finds doubles that stand side by side: one lies within the other's time, and tells of the same call.
func markTwins(spans []*span, doubles map[*span]bool) {
	first := map[string]*span{}
	for _, s := range spans {
		key := s.twinKey()
		switch twin := first[key]; {
		case key == "" || doubles[s] || s.end <= s.start:
		case twin != nil && s.isTwinOf(twin):
			doubles[s] = true
		default:
			first[key] = s
		}
	}
}

func (s *span) isTwinOf(other *span) bool {
	if (other.start > s.start || s.end > other.end) && (s.start > other.start || other.end > s.end) {
		return false
	}
	if s.name != other.name || s.kind != toolSpan {
		return s.name != other.name
	}
	run, _ := toolRunOf(s)
	otherRun, _ := toolRunOf(other)
	return signature(&run) == signature(&otherRun)
}

func (s *span) twinKey() string {
	if id := s.callID(); s.kind == toolSpan && isUniqueID(id) {
		return id
	}
	for _, m := range s.talk.output {
		for i := range m.parts {
			if p := &m.parts[i]; p.kind == callPart {
				return signature(p) + p.id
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
		if s.kind == modelSpan {
			moments = append(moments, moment{s.start, modelBegins, s})
		} else if moments = append(moments, moment{s.start, toolBegins, s}); s.end != 0 || s.start == 0 {
			moments = append(moments, moment{max(s.start+1, s.end), toolEnds, s})
		}
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Or(cmp.Compare(a.at, b.at), a.rank-b.rank) })
	agent := newSpanAgent(t.start(t.format, spanPromises, spans[0].at))
	agent.Observe(nil)
	agent.Trace().Line = spans[0].at.Line()
	for _, s := range spans {
		agent.describe(name, s.attributes.first("gen_ai.request.model", "llm.model_name", "ai.model.id", "gen_ai.response.model").Str())
		agent.noteSent(s.talk.input)
		agent.noteSent(s.talk.output)
	}
	ran := map[*span]*trace.Call{}
	for _, m := range moments {
		switch m.rank {
		case modelBegins:
			agent.readTalk(m.span, m.span.talk)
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
	t.finish(agent.conversation)
	return agent.Trace()
}
