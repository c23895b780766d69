package journal

import (
	"cmp"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Results of an event log are written as they land, and it may start anywhere.
var eventPromises = trace.Promises{CompletionOrder: true, Overlap: true, JoinedMidway: true}

// event is a record of a log that has a call, a result or both in each, whatever its fields are named.
type event struct {
	record                       tape.Value
	id, tool                     string
	arguments, echo, payload     tape.Value
	start, end                   tape.Value
	status                       trace.Status
	duration                     time.Duration
	timed                        bool
	isCall, isResult, inProgress bool
}

// addTo adds an event that was written at a time.
func (e *event) addTo(c *message.Conversation, at trace.Time) {
	t, place := c.Trace(), message.PlaceOf(e.record)
	c.Describe("", e.record.Get("model").Str())
	start, end := field.Time(e.start), field.Time(e.end)
	t.Promises.Times = t.Promises.Times || cmp.Or(at, start, end) != 0
	if e.isCall && e.repeatsCall(c) {
		e.isCall, e.echo = false, e.arguments
	}
	if e.isCall {
		call := trace.CallEvent{ID: e.id, Tool: e.tool, Arguments: c.Span(e.arguments), Time: cmp.Or(start, at), Place: place}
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
