package journal

import (
	"cmp"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Results of an event log are written as they land, and it may start anywhere.
var eventPromises = trace.Promises{CompletionOrder: true, Overlap: true, JoinedMidway: true, ToolLog: true}

// event is a record of a log that has a call, a result or both in each, whatever its fields are named.
type event struct {
	record                       tape.Value
	batch                        string
	traits                       trace.Traits
	id, tool                     string
	arguments, echo, payload     tape.Value
	start, end                   tape.Value
	status                       trace.Status
	duration                     time.Duration
	timed                        bool
	isCall, isResult, inProgress bool
	isMessage                    bool // the model was given this record, so it is no second telling of one
	namesCall                    bool // by an ID that is a call's, or by repeating it
}

// addTo adds an event that was written at a time.
func (e *event) addTo(c *message.Conversation, at trace.Time) {
	t, place := c.Trace(), message.PlaceOf(e.record)
	c.Describe("", e.record.Get("model").Str())
	start, end := field.Time(e.start), field.Time(e.end)
	t.Promises.Times = t.Promises.Times || cmp.Or(at, start, end) != 0
	known := c.Find(e.id, false)
	if e.isCall && e.repeatsCall(c) {
		e.isCall, e.echo = false, e.arguments
	}
	if e.isCall && awaitsRun(t, known) {
		e.isCall = false
		c.Start(known, cmp.Or(start, at, known.Time))
		c.Ran(known, trace.Run{Place: place})
	}
	if e.isCall {
		call := trace.CallEvent{ID: e.id, Tool: e.tool, Arguments: c.Span(e.arguments), Time: cmp.Or(start, at), Place: place, Key: e.batch, Traits: e.traits}
		if e.isResult {
			// One time for both ends tells nothing of the latency.
			call.Time, e.echo = start, tape.Value{}
		}
		c.Call(call)
	}
	if !e.isResult || e.inProgress {
		return
	}
	if !e.timed && start != 0 && end >= start {
		e.duration, e.timed = field.TimeBetween(start, end), true
	}
	if !e.isCall && !e.isMessage && known != nil && known.Result != nil && isMessage(t, known.Result.Place) && !hasReturned(t, known) {
		c.Ran(known, trace.Run{Place: place, Payload: c.SpanOf(message.BlocksBody(e.payload)), Status: cmp.Or(e.status, trace.OK)})
		return
	}
	echo := field.First(e.echo.Get("arguments"), e.echo)
	c.Result(trace.ResultEvent{
		ID: e.id, Tool: e.tool, Echo: c.Span(echo), Payload: c.SpanOf(message.BlocksBody(e.payload)), Status: e.status,
		Time: cmp.Or(end, at), Duration: e.duration, HasDuration: e.timed, Place: place,
	})
}

// repeatsCall spots a result or a progress report that repeats its call's tool and arguments.
func (e *event) repeatsCall(c *message.Conversation) bool {
	if !e.isResult && !e.inProgress {
		return false
	}
	known := c.Find(e.id, false)
	switch {
	case known == nil || known.Tool != e.tool:
		return false
	case e.isResult:
		return c.IsRestated(known, e.arguments)
	}
	return known.Result == nil
}

// A log that has both messages and events tells of each call and each result twice: as the model saw it, and as the tool did.

func isMessage(t *trace.Trace, at trace.Place) bool {
	record := tape.Parse(t.Text(at.Record))
	return record.Has("role") || record.Has("tool_calls") || record.Get("message").Has("role")
}

// awaitsRun reports that a message made an open call, and that no event has told of its start.
func awaitsRun(t *trace.Trace, call *trace.Call) bool {
	if call == nil || call.Turn.Passed {
		return false
	}
	_, started := t.Run(call)
	return !started && isMessage(t, call.Place)
}

func hasReturned(t *trace.Trace, call *trace.Call) bool {
	run, _ := t.Run(call)
	return run.Status != trace.Pending
}

// takeTold removes from a message the calls and results that events have told of, and keeps what the model was given for those.
func takeTold(c *message.Conversation, m *message.Message) {
	t := c.Trace()
	m.Parts = slices.DeleteFunc(m.Parts, func(p message.Part) bool {
		call := c.Find(p.ID, false)
		switch {
		case call == nil || call.Turn.Passed && !field.IsUniqueID(p.ID):
			return false
		case p.Kind == message.CallPart:
			return call.Tool == p.Tool && !isMessage(t, call.Place)
		case call.Result == nil || hasReturned(t, call) || isMessage(t, call.Result.Place):
			return false
		}
		c.Deliver(call, c.SpanOf(p.Body), message.PlaceOf(m.At))
		return true
	})
}
