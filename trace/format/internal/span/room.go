package span

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Spans wait in memory, since no span says that its conversation is over. At the limit the quietest conversations
// are built, and it is an error if the log goes on with one.

// weigh counts a span that has come, and makes room if that is due.
func (c *collector) weigh(group *spanGroup, s *span) {
	// These are rough measures of a parent's entry, and of a parsed span with its attributes.
	const link, perSpan, perByte = 200, 1000, 4
	weight := link
	if s.kind != otherSpan {
		weight += perSpan + perByte*len(s.at.Raw())
	}
	group.weight += weight
	c.weight += weight
	if limit := c.host.Limits().MostHeldBack; c.weight > max(limit, c.floor+limit/4) {
		c.makeRoom(limit * 3 / 4)
		c.floor = c.weight
	}
}

// makeRoom builds the quietest conversations, all but the latest if need be, until the rest have no more than a weight.
func (c *collector) makeRoom(weight int) {
	touched := c.lastTouched()
	byQuiet := slices.Clone(c.groups)
	slices.SortFunc(byQuiet, func(a, b *spanGroup) int { return touched[a] - touched[b] })
	left, latest := c.weight, 0
	for _, group := range byQuiet {
		if left <= weight || touched[group] == c.count {
			break
		}
		left, latest = left-group.weight, touched[group]
	}
	var lost []message.Mark
	for _, group := range byQuiet {
		if touched[group] > latest {
			break
		}
		lost = slices.AppendSeq(lost, group.names)
		for id := range group.madeCalls {
			lost = append(lost, message.Mark{ID: id})
		}
	}
	c.flushWhere(func(group *spanGroup) bool { return touched[group] <= latest })
	for _, mark := range lost {
		c.host.Lose(mark)
	}
}

// lastTouched is when each trace's conversation last had a span. Traces are of one if they share a session or a call.
func (c *collector) lastTouched() map[*spanGroup]int {
	leaders := map[*spanGroup]*spanGroup{}
	leaderOf := func(group *spanGroup) *spanGroup {
		leader := group
		for leaders[leader] != nil {
			leader = leaders[leader]
		}
		if leader != group {
			leaders[group] = leader
		}
		return leader
	}
	holders := map[string]*spanGroup{}
	for _, group := range c.groups {
		for link := range c.links(group) {
			if holders[link] == nil {
				holders[link] = group
			}
			quieter, later := leaderOf(holders[link]), leaderOf(group)
			if quieter.touched > later.touched {
				quieter, later = later, quieter
			}
			if quieter != later {
				leaders[quieter] = later
			}
		}
	}
	touched := make(map[*spanGroup]int, len(c.groups))
	for _, group := range c.groups {
		touched[group] = leaderOf(group).touched
	}
	return touched
}

// links is the session and the call IDs of a trace.
func (c *collector) links(group *spanGroup) map[string]bool {
	for _, s := range group.spans {
		if s.kind == modelSpan && s.messages.isEmpty() {
			s.messages = messagesOf(c.host.Detector(), s)
		}
	}
	links := map[string]bool{group.session(): true}
	for id := range group.madeCalls {
		links[id] = true
	}
	for id := range group.answeredCalls {
		links[id] = true
	}
	delete(links, "")
	return links
}

// names is the trace's ID and its session.
func (group *spanGroup) names(yield func(message.Mark) bool) {
	for _, name := range []string{group.name, group.session()} {
		if name != "" && !yield(message.Mark{ID: name}) {
			return
		}
	}
}

// checkNew reports a trace that is the rest of one that was built to make room.
func (c *collector) checkNew(group *spanGroup) {
	if len(group.spans) == 0 {
		return
	}
	line := group.spans[0].at.Line()
	c.host.CheckNew(line, group.names)
	c.host.CheckNew(line, func(yield func(message.Mark) bool) {
		made := slices.Collect(group.madeCalls)
		group.answeredCalls(func(id string) bool { return slices.Contains(made, id) || yield(message.Mark{ID: id}) })
	})
}
