package message

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/refusal"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Conversation is a trace being built from messages.
type Conversation struct {
	*trace.Builder // nil while the conversation is put aside
	// OnEnd, if it is set, lets a reader forget the conversation when it ends.
	OnEnd func()
	Aside
	trace   *trace.Trace
	keys    int          // how many response keys have been made
	unknown []tape.Value // the messages that could not be read, until they are taken
	Counted Counted
}

// Counted is how far the engine's census has taken a conversation into account.
type Counted struct {
	Turns, Calls, Results int
	IsChecked             bool          // against the one record that holds it
	Copies                []*trace.Call // whose IDs the log has had before
	// Aliases are IDs that a reader has met and that no call bears, which the census has yet to take.
	Aliases []string
}

// NewConversation begins a trace of the log of that name.
func NewConversation(store trace.Store, name, format string, promises trace.Promises, start tape.Value) *Conversation {
	b := trace.NewBuilder(store)
	t := b.Trace()
	c := &Conversation{Builder: b, trace: t}
	t.Source, t.Format, t.Promises, t.Line = name, format, promises, start.Line()
	field.Labels(start, c.Label)
	return c
}

// Describe names the trace, unless it has a name, and the model of what follows. Either may be empty.
func (c *Conversation) Describe(id, model string) {
	t := c.Trace()
	if t.ID == "" {
		t.ID = strings.Clone(id)
	}
	c.UseModel(model)
}

// TakeUnknown returns the messages that could not be read since it was last called. Each has left a gap.
func (c *Conversation) TakeUnknown() []tape.Value {
	unknown := c.unknown
	c.unknown = nil
	return unknown
}

// IsInUnknown reports that a value stands in a message that could not be read, and that has not been taken.
func (c *Conversation) IsInUnknown(v tape.Value) bool {
	offset, _ := v.Bounds()
	return slices.ContainsFunc(c.unknown, func(m tape.Value) bool {
		start, length := m.Bounds()
		return start <= offset && offset < start+int64(length)
	})
}

// Name gives an ID to a call that has none. One that differs from the call's own is kept as an alias.
func (c *Conversation) Name(call *trace.Call, id string) {
	c.Builder.Name(call, id)
	if id != "" && id != call.ID {
		c.Counted.Aliases = append(c.Counted.Aliases, strings.Clone(id))
	}
}

// DeclareTools says which tools the calls from now on were offered, though perhaps not by this very list.
func (c *Conversation) DeclareTools(list tape.Value) {
	span, last := c.Declared(), c.Declared()
	switch {
	case list.Kind() != tape.Array:
		span = trace.Span{}
	// A list that is no run of the log's bytes must be held, and every request repeats it.
	case list.Doc().Origin.Verbatim || last.Size() != len(list.Raw()) || c.Trace().Text(last) != list.Raw():
		span = c.Span(list)
	}
	c.Declare(span, false)
}

// NoteRefusal keeps a provider's error, if it is about calls and results.
func (c *Conversation) NoteRefusal(failure tape.Value) {
	if !failure.Exists() {
		return
	}
	if found, ok := refusal.Find(failure.Text()); ok {
		t := c.Trace()
		t.Refusals = append(t.Refusals, trace.Refusal{Rule: found.Rule, IDs: found.IDs, Words: found.Words, Line: failure.Line()})
	}
}

// NewKey makes a key for a response that the log does not name.
func (c *Conversation) NewKey() string {
	c.keys++
	return strconv.Itoa(c.keys)
}

// Span refers to a value's text: a string's content, or any other value's JSON.
func (c *Conversation) Span(v tape.Value) trace.Span {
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

// SpanOf refers to a body's text.
func (c *Conversation) SpanOf(b Body) trace.Span {
	switch {
	case b.Literal != "":
		return c.Hold(b.Literal)
	case !b.blocks || b.Value.Kind() != tape.Array || !isBlockList(b.Value):
		return c.Span(b.Value)
	}
	var joined trace.Span
	for _, block := range b.Value.Items() {
		joined = c.Join(joined, c.Span(field.BlockContent(block)))
	}
	return joined
}

// isBlockList tells content blocks from a payload that happens to be a list.
func isBlockList(list tape.Value) bool {
	for _, block := range list.Items() {
		if field.BlockContent(block) != block {
			return true
		}
	}
	return false
}

// Add turns a message into events. Assistant messages with the same key, unless it is empty, are one response.
func (c *Conversation) Add(m *Message, key string) { c.AddAt(m, trace.NoMessage, key) }

// AddAt is Add for the message at an index of a list.
func (c *Conversation) AddAt(m *Message, index int, key string) {
	place := PlaceAt(m.At, index)
	if m.Unknown {
		c.Gap(place)
		c.unknown = append(c.unknown, m.At.Keep())
		return
	}
	c.Describe("", m.Model)
	c.Label(field.Provider, m.Provider)
	turn := trace.TurnEvent{Role: m.Role, Time: m.Time, Place: place}
	switch m.Role {
	case trace.Assistant:
		turn.Key = key
		if key == "" {
			turn.Key = c.NewKey()
		}
		if usage := cmp.Or(m.Usage, field.UsageIn(m.At)); usage != (trace.Usage{}) {
			c.Use(key, usage)
		}
	case trace.Tool:
		turn.Role = trace.User
	}
	c.addParts(m, turn)
}

// addParts gathers text into a turn, and ends that wherever a part of another kind follows.
func (c *Conversation) addParts(m *Message, turn trace.TurnEvent) {
	place := turn.Place
	var owners []*trace.Call // by part, if any result belongs to one
	if m.answersOwnCalls() {
		owners = make([]*trace.Call, len(m.Parts))
	}
	flush := func() {
		if !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty() {
			c.Turn(turn)
			turn.Text, turn.Reasoning = trace.Span{}, trace.Span{}
		}
	}
	answered, waiting := false, false
	for i := range m.Parts {
		p := &m.Parts[i]
		// What follows the provider's own results in a response is an answer to them.
		followsResults := answered && !waiting && p.Kind != ResultPart
		if followsResults && m.Role == trace.Assistant {
			turn.Key, answered = c.NewKey(), false
		}
		switch p.Kind {
		case TextPart:
			if turn.Text.IsEmpty() {
				turn.Place = Within(place, p.Body.Value)
			}
			turn.Text = c.Join(turn.Text, c.SpanOf(p.Body))
		case ReasoningPart:
			turn.Reasoning = c.Join(turn.Reasoning, c.SpanOf(p.Body))
		case CallPart:
			flush()
			waiting = waiting || p.Traits&trace.ProviderRun == 0
			call := c.AddCall(p, Within(place, p.At), m.Time, turn.Key)
			if owners != nil {
				owners[i] = call
			}
		case InstructionPart:
			flush()
			c.Turn(trace.TurnEvent{Role: trace.System, Text: c.SpanOf(p.Body), Time: m.Time, Place: Within(place, p.Body.Value)})
		case stepPart:
			flush()
			turn.Key, answered, waiting = c.NewKey(), false, false
		case ResultPart:
			flush()
			answered = true
			c.addResult(p, Within(place, p.At), m.Time, owners)
		}
	}
	flush()
}

func (m *Message) answersOwnCalls() bool {
	for i := range m.Parts {
		if m.Parts[i].own > 0 {
			return true
		}
	}
	return false
}

// AddCall adds a call, at its own time or else at its message's.
func (c *Conversation) AddCall(p *Part, place trace.Place, at trace.Time, key string) *trace.Call {
	return c.Call(trace.CallEvent{
		ID: p.ID, Tool: p.Tool, Arguments: c.SpanOf(p.Body), Time: cmp.Or(p.Time, at),
		Place: place, Traits: p.Traits, Outcome: p.Status, Key: key,
	})
}

func (c *Conversation) addResult(p *Part, place trace.Place, at trace.Time, owners []*trace.Call) {
	e := c.ResultEvent(p, place, at)
	if p.own > 0 {
		e.Call = owners[p.own-1]
	} else if p.ID == "" && p.Unseen {
		e.Call = c.runningAtProvider(p.Tool)
	}
	if p.ForBatch && len(c.OpenCalls()) > 1 {
		c.addResultToEach(c.OpenCalls(), e, p.Body.Value.Unfold())
		return
	}
	result := c.Result(e)
	if p.Subagent != (trace.Referral{}) {
		c.Refer(result.Call, p.Subagent)
	}
}

// runningAtProvider is the last call, if the provider runs it with that tool and has not answered it.
func (c *Conversation) runningAtProvider(tool string) *trace.Call {
	calls := c.Trace().Calls
	if len(calls) == 0 {
		return nil
	}
	if last := calls[len(calls)-1]; last.Has(trace.ProviderRun) && last.Tool == tool && last.Result == nil {
		return last
	}
	return nil
}

// ResultEvent is the event of a result, at its own time or else at its message's.
func (c *Conversation) ResultEvent(p *Part, place trace.Place, at trace.Time) trace.ResultEvent {
	e := trace.ResultEvent{
		ID: p.ID, Tool: p.Tool, Payload: c.SpanOf(p.Body), Status: p.Status,
		Time: cmp.Or(p.Time, at), Duration: p.Duration, HasDuration: p.Timed, Place: place, Unseen: p.Unseen,
	}
	if p.ID == "" && p.MaybeID != "" && c.Find(p.MaybeID, false) != nil {
		e.ID = p.MaybeID
	}
	return e
}

// addResultToEach gives each call its element of a list, or else the whole of the one result.
func (c *Conversation) addResultToEach(calls []*trace.Call, e trace.ResultEvent, list tape.Value) {
	payloads := slices.Repeat([]trace.Span{e.Payload}, len(calls))
	if list.Len() == len(calls) {
		for i, item := range list.Items() {
			payloads[i] = c.Span(item)
		}
	}
	for i, call := range calls {
		e.Call, e.Payload = call, payloads[i]
		c.Result(e)
	}
}

// LastBatch is the calls of the latest response that made any.
func (c *Conversation) LastBatch() []*trace.Call {
	calls := c.Trace().Calls
	if len(calls) == 0 {
		return nil
	}
	return calls[len(calls)-1].Turn.Calls
}

// OpenCalls is the calls of the last batch that wait for their results.
func (c *Conversation) OpenCalls() []*trace.Call {
	return slices.DeleteFunc(slices.Clone(c.LastBatch()), func(call *trace.Call) bool { return call.Status() != trace.Pending })
}

// CancelOpenCalls is for logs that tell of an interruption, and of no results after it.
func (c *Conversation) CancelOpenCalls() {
	for _, call := range c.OpenCalls() {
		c.Settle(call, trace.Cancelled)
	}
}

// Say adds a turn that is one text.
func (c *Conversation) Say(role trace.Role, text trace.Span, record tape.Value) {
	if !text.IsEmpty() {
		c.Turn(trace.TurnEvent{Role: role, Text: text, Time: field.RecordTime(record), Place: PlaceOf(record)})
	}
}

// InFirstBatch reports that no response has followed the first, whose start a log that was cut may lack.
func (c *Conversation) InFirstBatch() bool {
	calls := c.Trace().Calls
	return len(calls) == 0 || !calls[0].Turn.Passed
}

// HasOpenCall reports whether one of the latest calls still waits for its result.
func (c *Conversation) HasOpenCall() bool {
	const latest = 64
	calls := c.Trace().Calls
	for _, call := range calls[max(0, len(calls)-latest):] {
		if call.Status() == trace.Pending {
			return true
		}
	}
	return false
}

// SetTurnTimes gives turns the time of their request or response, which is too rough to time a call.
func (c *Conversation) SetTurnTimes(from int, at trace.Time) {
	for _, turn := range c.Trace().Turns[from:] {
		turn.Time = cmp.Or(turn.Time, at)
	}
}

// Compacted stands where an agent replaced its history with a summary.
const Compacted = "Conversation compacted"

// IsRestated reports whether arguments that come under the ID of a known call state that call again, and not a new one.
func (c *Conversation) IsRestated(known *trace.Call, arguments tape.Value) bool {
	return known.Result == nil || tape.Canonical(c.Trace().Text(known.Arguments)) == tape.Canonical(arguments.Text())
}
