package span

import (
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
)

// spanGroup is the spans of one conversation.
type spanGroup struct {
	name    string
	spans   []*span           // of models and tools
	parents map[string]string // of every span
	events  map[string][]spanEvent
	facts   []trace.Fact
	rooted  bool
	agents  int // how many spans invoke one
	touched int // the collector's count when the last span came
	weight  int
}

// collector holds spans until their trace is over. It is the part of a reader that all exporters share.
type collector struct {
	host   engine.Host
	format string
	// besideRequests says that the log also holds what the model was sent, which spans only add to.
	besideRequests bool
	groups         []*spanGroup
	byID           map[string]*spanGroup
	count          int
	weight         int // of its groups
	floor          int // the weight that was left when it last made room
}

func newCollector(h engine.Host, format string) *collector {
	return &collector{host: h, format: format, byID: map[string]*spanGroup{}}
}

func (c *collector) groupOf(traceID string) *spanGroup {
	group := c.byID[traceID]
	if group == nil {
		group = &spanGroup{name: strings.Clone(traceID), parents: map[string]string{}, events: map[string][]spanEvent{}}
		c.groups = append(c.groups, group)
		c.byID[group.name] = group
	}
	c.count++
	group.touched = c.count
	return group
}

// collect keeps a span, whose values must outlive their record.
func (c *collector) collect(s *span) {
	group := c.groupOf(s.traceID)
	group.noteFacts(s)
	s.resource = tape.Value{}
	group.parents[strings.Clone(s.id)] = strings.Clone(s.parent)
	group.rooted = group.rooted || s.parent == ""
	s.classify()
	if s.attributes["gen_ai.operation.name"].Str() == "invoke_agent" {
		group.agents++
	}
	if s.kind != otherSpan {
		group.spans = append(group.spans, s)
	}
	c.weigh(group, s)
}

// Flush takes every trace.
func (c *collector) Flush() { c.flushWhere(func(*spanGroup) bool { return true }) }

// FlushFinished takes the traces whose root span has come, which is the last to end.
func (c *collector) FlushFinished() {
	c.flushWhere(func(group *spanGroup) bool { return group.rooted })
}

func (c *collector) flushWhere(over func(*spanGroup) bool) {
	var ended []*spanGroup
	sessions := map[string]*spanGroup{}
	for _, group := range c.groups {
		if !over(group) {
			continue
		}
		delete(c.byID, group.name)
		group.attachEvents()
		c.readMessages(group)
		c.weight -= group.weight
		c.checkNew(group)
		// Each turn of a chat may be a trace of its own, and resend the earlier ones.
		session := group.session()
		if earlier := sessions[session]; earlier != nil {
			earlier.merge(group)
			continue
		}
		ended = append(ended, group)
		if session != "" {
			group.name, sessions[session] = session, group
		}
	}
	c.groups = slices.DeleteFunc(c.groups, over)
	for _, group := range joinByCalls(ended) {
		c.build(group)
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
