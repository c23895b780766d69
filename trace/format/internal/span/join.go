package span

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// readMessages keeps the spans of tools, and those of models that say something. An agent's span stands in if none does.
func (c *collector) readMessages(group *spanGroup) {
	hasMessages := false
	for _, s := range group.spans {
		if s.kind == modelSpan {
			if s.messages.isEmpty() || len(group.events) > 0 {
				s.messages = messagesOf(c.host.Detector(), s)
			}
			hasMessages = hasMessages || !s.messages.isEmpty()
		}
	}
	for _, s := range group.spans {
		if s.kind == agentSpan && !hasMessages {
			s.kind, s.messages = modelSpan, messagesOf(c.host.Detector(), s)
		}
	}
	group.spans = slices.DeleteFunc(group.spans, func(s *span) bool {
		countsTokens := s.kind == modelSpan && s.stated != trace.Usage{}
		return s.kind != toolSpan && s.messages.isEmpty() && !countsTokens
	})
}

// joinByCalls merges each trace into the one whose model made the calls that it
// runs or answers. Without a span around the loop, every request is a trace of its own.
func joinByCalls(groups []*spanGroup) []*spanGroup {
	if len(groups) < 2 {
		return groups
	}
	makers, joined := map[string]*spanGroup{}, map[*spanGroup]*spanGroup{}
	for _, group := range groups {
		for id := range group.madeCalls {
			makers[id] = group
		}
	}
	return slices.DeleteFunc(groups, func(group *spanGroup) bool {
		own := map[string]bool{}
		for id := range group.madeCalls {
			own[id] = true
		}
		for id := range group.answeredCalls {
			maker := makers[id]
			for joined[maker] != nil {
				maker = joined[maker]
			}
			if maker != nil && maker != group && !own[id] {
				maker.merge(group)
				joined[group] = maker
				return true
			}
		}
		return false
	})
}

func (group *spanGroup) madeCalls(yield func(id string) bool) {
	for _, s := range group.spans {
		if !yieldIDs(s.messages.output, message.CallPart, yield) {
			return
		}
	}
}

func (group *spanGroup) answeredCalls(yield func(id string) bool) {
	for _, s := range group.spans {
		if id := s.callID(); s.kind == toolSpan && field.IsUniqueID(id) && !yield(id) {
			return
		}
		if !yieldIDs(s.messages.input, message.ResultPart, yield) {
			return
		}
	}
}

func yieldIDs(messages []message.Message, kind message.PartKind, yield func(id string) bool) bool {
	for _, m := range messages {
		for i := range m.Parts {
			if p := &m.Parts[i]; p.Kind == kind && field.IsUniqueID(p.ID) && !yield(p.ID) {
				return false
			}
		}
	}
	return true
}
