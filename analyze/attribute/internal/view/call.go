// Package view gives the other stages the calls that a turn can see, and reads their texts once.
package view

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// LongestPayload is how much of a payload is searched. No value is held against a call with a longer one.
	LongestPayload = 2 << 20
	// A longer payload without structure is a document, such as a file or a page.
	longestRecord = 2 << 10
	// The cache starts afresh when it holds this much.
	mostCalls, mostBytes = 1024, 16 << 20
)

// Cache keeps what has been read of one trace's calls.
type Cache struct {
	Trace *trace.Trace
	calls []*Call // by issue number, from first on
	first int32
	bytes int
	doc   tape.Doc
	// The calls share these lists, which the next trace uses again.
	all       []Call
	texts     buffer
	arguments fact.Arguments
	facts     []fact.Fact
	names     []name.Name
}

// Reset turns the cache to a trace, which may be nil.
func (c *Cache) Reset(t *trace.Trace) {
	const reusable = 1 << 14
	if max(cap(c.calls), cap(c.facts), cap(c.texts)/64) > reusable {
		*c = Cache{}
	}
	clear(c.calls)
	c.calls = c.calls[:0]
	clear(c.all)
	clear(c.arguments)
	c.Trace, c.bytes, c.texts = t, 0, c.texts[:0]
	c.all, c.arguments, c.facts, c.names = c.all[:0], c.arguments[:0], c.facts[:0], c.names[:0]
}

// Trim is called between turns, and bounds the cache.
func (c *Cache) Trim() {
	if len(c.calls) > mostCalls || c.bytes >= mostBytes {
		c.Reset(c.Trace)
	}
}

func (c *Cache) read(span trace.Span, limit int) string {
	if c.bytes >= mostBytes {
		return c.Trace.Head(span, limit)
	}
	c.bytes += min(span.Size(), limit)
	return c.texts.head(c.Trace, span, limit)
}

// Of reads a call's arguments. The rest is read when it is asked for.
func (c *Cache) Of(call *trace.Call) *Call {
	slot := c.slotOf(call.Issued)
	if *slot != nil {
		return *slot
	}
	before := len(c.arguments)
	if call.Arguments.Size() <= fact.LongestArguments {
		c.arguments = fact.AppendArguments(c.arguments, &c.doc, c.read(call.Arguments, fact.LongestArguments))
	}
	c.all = append(c.all, Call{Call: call, Passed: slices.Clip(c.arguments[before:]), cache: c})
	*slot = &c.all[len(c.all)-1]
	return *slot
}

// slotOf widens the run of calls that the cache has room for.
func (c *Cache) slotOf(issued int32) **Call {
	if len(c.calls) == 0 {
		c.first = max(1, issued-Recent)
	}
	if issued < c.first {
		first := max(1, issued-int32(len(c.calls)))
		c.calls, c.first = append(make([]*Call, c.first-first), c.calls...), first
	}
	if lacking := int(issued-c.first) + 1 - len(c.calls); lacking > 0 {
		c.calls = append(c.calls, make([]*Call, lacking)...)
	}
	return &c.calls[issued-c.first]
}

// Call is a call and its first result. The methods that read the payload need a result.
type Call struct {
	*trace.Call
	Passed fact.Arguments

	cache          *Cache
	text, opening  string
	openingAsked   int
	facts          []fact.Fact
	names, aliases []name.Name
	read           parts
	isDocument     bool
	figures        int
}

// parts says what has been read of a call.
type parts struct{ text, facts, names, aliases, shape bool }

// Text is the payload.
func (c *Call) Text() string {
	if c.read.text {
		return c.text
	}
	if c.cache.bytes >= mostBytes {
		return c.cache.Trace.Head(c.Result.Payload, LongestPayload)
	}
	c.text, c.read.text = c.cache.read(c.Result.Payload, LongestPayload), true
	return c.text
}

// Opening is the start of the payload.
func (c *Call) Opening(length int) string {
	if c.read.text || c.Result.Payload.Size() <= 2*length {
		return c.Text()[:min(len(c.Text()), length)]
	}
	if length > c.openingAsked {
		c.opening, c.openingAsked = c.cache.read(c.Result.Payload, length), length
	}
	return c.opening[:min(len(c.opening), length)]
}

// Facts are the values in the payload.
func (c *Call) Facts() []fact.Fact {
	const factSize = 48
	if c.read.facts {
		return c.facts
	}
	if c.cache.bytes >= mostBytes {
		return fact.Append(nil, c.Text(), c.Passed)
	}
	before := len(c.cache.facts)
	c.cache.facts = fact.Append(c.cache.facts, c.Text(), c.Passed)
	c.facts, c.read.facts = slices.Clip(c.cache.facts[before:]), true
	c.cache.bytes += factSize * len(c.facts)
	return c.facts
}

// Figures counts the numbers, dates and times among the facts.
func (c *Call) Figures() int {
	if c.figures == 0 {
		for _, f := range c.Facts() {
			if f.Kind != lex.Word && f.Kind != lex.Code {
				c.figures++
			}
		}
	}
	return c.figures
}

// Names are what the arguments offer to call the call by.
func (c *Call) Names() []name.Name {
	if !c.read.names {
		before := len(c.cache.names)
		c.cache.names = name.Append(c.cache.names, c.Tool, c.Passed)
		c.names, c.read.names = slices.Clip(c.cache.names[before:]), true
	}
	return c.names
}

// Aliases are the names that the result gives.
func (c *Call) Aliases() []name.Name {
	const longest = 16 << 10
	if c.read.aliases {
		return c.aliases
	}
	c.read.aliases = true
	if c.Result.Payload.Size() <= longest && !c.IsDocument() && name.MayGiveAlias(c.Opening(name.Reach), c.Passed) {
		c.aliases = name.OfResult(c.Text(), c.Facts(), c.Passed)
	}
	return c.aliases
}

// IsDocument reports a payload that is long text without structure. It holds many values by chance.
func (c *Call) IsDocument() bool {
	if !c.read.shape && c.Result.Payload.Size() > longestRecord {
		start := c.Opening(name.Reach)
		c.isDocument = !words.IsStructured(start) && !words.IsKeyedByLine(start)
	}
	c.read.shape = true
	return c.isDocument
}

// ResultBefore is the call's result if it had come when the turn began.
func ResultBefore(call *trace.Call, turn *trace.Turn) *trace.Result {
	if call.Result != nil && call.Result.Completed <= turn.ResultsBefore {
		return call.Result
	}
	return nil
}
