package attribute

import "github.com/crosswire-tui/crosswire/trace"

const (
	maxCachedCalls = 4 * recentCalls
	maxCachedBytes = 4 << 20
	// longestPayload is how much of a payload is searched. No value is held against a call with a longer one.
	longestPayload = 2 << 20
)

// cache holds what has been worked out about the latest calls. Every part of it is made on demand.
type cache struct {
	sources []*source
	byIssue []*source // an open-addressed table, whose length is a power of two
	loaded  []*source // those that hold a payload
	bytes   int       // held by loaded

	sourceArena   arena[source]
	argumentArena arena[argument]
	nameArena     arena[name]
	factArena     arena[fact]
	argumentTexts textArena
	payloadTexts  textArena
	passingText   textArena
}

// trim bounds the cache. It is called between turns, when no source is in use.
func (c *cache) trim() {
	if len(c.sources) > maxCachedCalls {
		c.forget()
	}
}

func (c *cache) forget() {
	for _, s := range c.sources {
		c.byIssue[s.slot], *s = nil, source{}
	}
	c.sources, c.loaded, c.bytes = c.sources[:0], c.loaded[:0], 0
	c.sourceArena.reset()
	c.argumentArena.reset()
	c.nameArena.reset()
	c.factArena.reset()
	c.argumentTexts.reset()
	c.payloadTexts.reset()
}

// slotOf is the place in byIssue that holds a call's source, or would.
func (c *cache) slotOf(call *trace.Call) int {
	mask := len(c.byIssue) - 1
	// Scattered, because consecutive numbers would fill one long run that each collision must walk.
	slot := int(uint64(call.Issued)*0x9e3779b97f4a7c15>>33) & mask
	for c.byIssue[slot] != nil && c.byIssue[slot].call != call {
		slot = (slot + 1) & mask
	}
	return slot
}

func (c *cache) place(s *source) {
	s.slot = c.slotOf(s.call)
	c.byIssue[s.slot] = s
}

func (tr *Tracer) source(call *trace.Call) *source {
	if 2*len(tr.sources) >= len(tr.byIssue) {
		tr.byIssue = make([]*source, max(64, 2*len(tr.byIssue)))
		for _, s := range tr.sources {
			tr.place(s)
		}
	}
	s := tr.byIssue[tr.slotOf(call)]
	if s == nil {
		s = &tr.sourceArena.keep(tr.sourceArena.room(1)[:1])[0]
		s.call, s.arguments = call, tr.readArguments(call.Arguments)
		tr.sources = append(tr.sources, s)
		tr.place(s)
	}
	return s
}

// payload is the text of a result, and the facts in it once they are asked for.
type payload struct {
	text              string
	facts             []fact
	figures           int // how many of the facts are numbers, dates or times
	loaded, isIndexed bool
}

// unload drops the payloads. A caller may still be reading a text, so only the facts' memory is reused.
func (c *cache) unload() {
	for _, s := range c.loaded {
		s.payload = payload{}
	}
	c.loaded, c.bytes, c.payloadTexts = c.loaded[:0], 0, textArena{}
	c.factArena.reset()
}

// text reads the payload of a call that has a result.
func (tr *Tracer) text(s *source) string {
	if !s.payload.loaded {
		span := s.call.Result.Payload
		if tr.bytes+min(span.Size(), longestPayload) > maxCachedBytes {
			tr.unload()
		}
		s.payload = payload{text: tr.payloadTexts.head(tr.trace, span, longestPayload), loaded: true}
		tr.loaded, tr.bytes = append(tr.loaded, s), tr.bytes+len(s.payload.text)
	}
	return s.payload.text
}

// indexed reads the payload of a call that has a result, with its facts. It is valid until another is read.
func (tr *Tracer) indexed(s *source) *payload {
	const bytesPerFact = 12 // few payloads are denser
	text, p := tr.text(s), &s.payload
	if !p.isIndexed {
		p.facts, p.figures = appendFacts(tr.factArena.room(8+len(text)/bytesPerFact), text)
		p.facts, p.isIndexed = tr.factArena.keep(p.facts), true
		tr.bytes += len(p.facts) * factSize
	}
	return p
}
