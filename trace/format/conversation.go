package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// conversation is a trace being built from messages.
type conversation struct {
	*trace.Builder
	keys int // how many response keys have been made
	// release lets the reader forget the conversation when it ends.
	release       func()
	extent        Extent
	idleSince     int  // the reader's clock at the last change
	changed, over bool // since the sink was last told, and for good
	awaited       int  // how many calls have had their clock started
	// strangers are the unknown messages that have not been reported yet.
	strangers []source.Problem
}

func newConversation(store trace.Store, name, format string, promises trace.Promises, start tape.Value) *conversation {
	c := &conversation{Builder: trace.NewBuilder(store)}
	_, c.Borrow = store.(recordStore)
	t := c.Trace()
	t.Source, t.Format, t.Promises, t.Line = name, format, promises, start.Line()
	return c
}

// describe names the trace and its model, unless they are known or the values are absent.
func (c *conversation) describe(id, model string) {
	t := c.Trace()
	if t.ID == "" {
		t.ID = strings.Clone(id)
	}
	if t.Model == "" {
		t.Model = strings.Clone(model)
	}
}

// newKey makes a key for a response that the log does not name.
func (c *conversation) newKey() string {
	c.keys++
	return strconv.Itoa(c.keys)
}

// span refers to a value's text: a string's content, or any other value's JSON.
func (c *conversation) span(v tape.Value) trace.Span {
	if !v.Exists() {
		return trace.Span{}
	}
	offset, length := v.Bounds()
	switch {
	case !v.Doc().Origin.Verbatim:
		return c.Hold(v.Text())
	case v.Kind() == tape.String:
		return trace.StringSpan(offset, length)
	}
	return trace.RawSpan(offset, length)
}

func (c *conversation) spanOf(b body) trace.Span {
	switch {
	case b.literal != "":
		return c.Hold(b.literal)
	case !b.blocks || b.value.Kind() != tape.Array || !isBlockList(b.value):
		return c.span(b.value)
	}
	var joined trace.Span
	for _, block := range b.value.Items() {
		joined = c.Join(joined, c.span(blockContent(block)))
	}
	return joined
}

// isBlockList tells content blocks from a payload that happens to be a list.
func isBlockList(list tape.Value) bool {
	for _, block := range list.Items() {
		if blockContent(block) != block {
			return true
		}
	}
	return false
}

// placeOf is where a record stands, with its index in a message list or trace.NoMessage.
func placeOf(record tape.Value, index int) trace.Place {
	return trace.Place{Line: int32(record.Line()), Message: int32(index), Record: trace.RawSpan(record.Bounds())}
}

// within is a place in the same record, on the line of one of its values.
func within(place trace.Place, v tape.Value) trace.Place {
	if v.Exists() {
		place.Line = int32(v.Line())
	}
	return place
}

// add turns a message into events. Assistant messages with the same key are one response.
func (c *conversation) add(m *message, index int, key string) {
	place := placeOf(m.at, index)
	if m.unknown {
		c.Gap(place)
		c.strangers = append(c.strangers, source.Problem{Source: c.Trace().Source, Line: int(place.Line), Cause: whyUnknown(m.at)})
		return
	}
	c.describe("", m.model)
	var owners []*trace.Call // by part, if any result belongs to one
	for i := range m.parts {
		if m.parts[i].own > 0 && owners == nil {
			owners = make([]*trace.Call, len(m.parts))
		}
	}
	turn := trace.TurnEvent{Role: m.role, Time: m.time, Place: place}
	switch m.role {
	case trace.Assistant:
		if turn.Key = key; key == "" {
			turn.Key = c.newKey()
		}
	case trace.Tool:
		turn.Role = trace.User
	}
	flush := func() {
		if !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty() {
			c.Turn(turn)
			turn.Text, turn.Reasoning = trace.Span{}, trace.Span{}
		}
	}
	answered, waiting := false, false
	for i := range m.parts {
		p := &m.parts[i]
		// What follows the provider's own results in a response is an answer to them.
		if answered && !waiting && p.kind != resultPart && m.role == trace.Assistant {
			turn.Key, answered = c.newKey(), false
		}
		switch p.kind {
		case textPart:
			if turn.Text.IsEmpty() {
				turn.Place = within(place, p.body.value)
			}
			turn.Text = c.Join(turn.Text, c.spanOf(p.body))
		case reasoningPart:
			turn.Reasoning = c.Join(turn.Reasoning, c.spanOf(p.body))
		case callPart:
			flush()
			waiting = waiting || p.traits&trace.ProviderRun == 0
			if call := c.issue(p, within(place, p.at), m.time, turn.Key); owners != nil {
				owners[i] = call
			}
		case instructionPart:
			flush()
			c.Turn(trace.TurnEvent{Role: trace.System, Text: c.spanOf(p.body), Time: m.time, Place: within(place, p.body.value)})
		case stepPart:
			flush()
			turn.Key, answered, waiting = c.newKey(), false, false
		case resultPart:
			flush()
			answered = true
			c.deliver(p, within(place, p.at), m.time, owners)
		}
	}
	flush()
}

func (c *conversation) issue(p *part, place trace.Place, at trace.Time, key string) *trace.Call {
	return c.Call(trace.CallEvent{
		ID: p.id, Tool: p.tool, Arguments: c.spanOf(p.body), Time: cmp.Or(p.time, at),
		Place: place, Traits: p.traits, Outcome: p.status, Key: key,
	})
}

func (c *conversation) deliver(p *part, place trace.Place, at trace.Time, owners []*trace.Call) {
	e := c.resultEvent(p, place, at)
	if p.own > 0 {
		e.Call = owners[p.own-1]
	} else if p.id == "" && p.unseen {
		e.Call = c.runningAtProvider(p.tool)
	}
	if p.forBatch && len(c.openCalls()) > 1 {
		c.deliverToEach(c.openCalls(), e, p.body.value.Unfold())
		return
	}
	if result := c.Result(e); p.subagent != (trace.Referral{}) {
		c.Refer(result.Call, p.subagent)
	}
}

// runningAtProvider is the last call, if the provider runs it with that tool and has not answered it.
func (c *conversation) runningAtProvider(tool string) *trace.Call {
	calls := c.Trace().Calls
	if n := len(calls); n > 0 && calls[n-1].Has(trace.ProviderRun) && calls[n-1].Tool == tool && calls[n-1].Result == nil {
		return calls[n-1]
	}
	return nil
}

func (c *conversation) resultEvent(p *part, place trace.Place, at trace.Time) trace.ResultEvent {
	e := trace.ResultEvent{
		ID: p.id, Tool: p.tool, Payload: c.spanOf(p.body), Status: p.status,
		Time: cmp.Or(p.time, at), Duration: p.duration, HasDuration: p.timed, Place: place, Unseen: p.unseen,
	}
	if p.id == "" && p.maybeID != "" && c.Find(p.maybeID, false) != nil {
		e.ID = p.maybeID
	}
	return e
}

// deliverToEach gives each call its element of a list, or else the whole of the one result.
func (c *conversation) deliverToEach(calls []*trace.Call, e trace.ResultEvent, list tape.Value) {
	payloads := slices.Repeat([]trace.Span{e.Payload}, len(calls))
	if list.Len() == len(calls) {
		for i, item := range list.Items() {
			payloads[i] = c.span(item)
		}
	}
	for i, call := range calls {
		e.Call, e.Payload = call, payloads[i]
		c.Result(e)
	}
}

// lastBatch is the calls of the latest response that made any.
func (c *conversation) lastBatch() []*trace.Call {
	calls := c.Trace().Calls
	if len(calls) == 0 {
		return nil
	}
	return calls[len(calls)-1].Turn.Calls
}

// openCalls is the calls of the last batch that wait for their results.
func (c *conversation) openCalls() []*trace.Call {
	return slices.DeleteFunc(slices.Clone(c.lastBatch()), func(call *trace.Call) bool { return call.Status() != trace.Pending })
}

// cancelOpenCalls is for logs that tell of an interruption, and of no results after it.
func (c *conversation) cancelOpenCalls() {
	for _, call := range c.openCalls() {
		c.Settle(call, trace.Cancelled)
	}
}

// say adds a turn that is one text.
func (c *conversation) say(role trace.Role, text trace.Span, record tape.Value) {
	if !text.IsEmpty() {
		c.Turn(trace.TurnEvent{Role: role, Text: text, Time: recordTime(record), Place: placeOf(record, trace.NoMessage)})
	}
}

// inFirstBatch reports that no response has followed the first, whose start a log that was cut may lack.
func (c *conversation) inFirstBatch() bool {
	calls := c.Trace().Calls
	return len(calls) == 0 || !calls[0].Turn.Passed
}

// hasOpenCall reports whether one of the latest calls still waits for its result.
func (c *conversation) hasOpenCall() bool {
	const latest = 64
	calls := c.Trace().Calls
	for _, call := range calls[max(0, len(calls)-latest):] {
		if call.Status() == trace.Pending {
			return true
		}
	}
	return false
}

// date gives turns the time of their request or response, which is too rough to time a call.
func (c *conversation) date(from int, at trace.Time) {
	for _, turn := range c.Trace().Turns[from:] {
		turn.Time = cmp.Or(turn.Time, at)
	}
}
