package format

import "slices"

// readTalks keeps the spans of tools, and those of models that say something.
func (g *spanGatherer) readTalks(group *spanGroup) {
	told := false
	for _, kind := range []spanKind{modelSpan, agentSpan} {
		for _, s := range group.spans {
			if s.kind == kind && (kind == modelSpan || !told) {
				s.kind, s.talk = modelSpan, g.talkOf(s)
				told = told || kind == modelSpan && !s.talk.isEmpty()
			}
		}
	}
	group.spans = slices.DeleteFunc(group.spans, func(s *span) bool { return s.kind != toolSpan && s.talk.isEmpty() })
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
		if !yieldIDs(s.talk.output, callPart, yield) {
			return
		}
	}
}

func (group *spanGroup) answeredCalls(yield func(id string) bool) {
	for _, s := range group.spans {
		if id := s.callID(); s.kind == toolSpan && isUniqueID(id) && !yield(id) || !yieldIDs(s.talk.input, resultPart, yield) {
			return
		}
	}
}

func yieldIDs(messages []message, kind partKind, yield func(id string) bool) bool {
	for _, m := range messages {
		for i := range m.parts {
			if p := &m.parts[i]; p.kind == kind && isUniqueID(p.id) && !yield(p.id) {
				return false
			}
		}
	}
	return true
}
