package journal

import (
	"cmp"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/mapfile"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// eventIn is the call or the result that a section of a map finds in a value.
func eventIn(s *mapfile.Section, v tape.Value, in setting) event {
	e := event{
		record: v, id: s.Get(v, mapfile.ID).Text(), tool: s.Get(v, mapfile.Tool).Text(), batch: in.batch, isMessage: v.Has("role"),
		arguments: s.Get(v, mapfile.Arguments), payload: s.Get(v, mapfile.Result), start: s.Get(v, mapfile.Start), end: s.Get(v, mapfile.End),
	}
	e.traits = traitsOf(s)
	status, named := field.StatusNamed(s.Get(v, mapfile.Status).Str())
	switch {
	case in.isPreview:
		status = trace.Pending
	case s.Cancelled.Holds(v):
		status, named = trace.Cancelled, true
	case status == trace.OK && s.Failed.Holds(v):
		status = trace.Error
	case !s.Has(mapfile.Status) && s.Failed == nil:
		status = field.PayloadStatus(e.payload)
	}
	e.status, e.inProgress = status, status == trace.Pending
	e.duration, e.timed = field.Duration(s.Get(v, mapfile.Duration), time.Millisecond)
	if !e.timed {
		e.duration, e.timed = field.Duration(s.Get(v, mapfile.Seconds), time.Second)
	}
	e.isCall = e.tool != ""
	// A section that its condition has chosen for results has one, though the payload is missing.
	isForResults := s.When != nil && !s.Has(mapfile.Tool) && (s.Has(mapfile.Result) || s.Failed != nil)
	e.isResult = e.payload.Exists() || named && !e.inProgress || isForResults
	return e
}

func traitsOf(s *mapfile.Section) (traits trace.Traits) {
	for _, option := range s.Options {
		traits |= traitNames[option]
	}
	return traits
}

func addEvent(c *message.Conversation, e *event, in setting) {
	t := c.Trace()
	if t.Promises.OmitsResults {
		e.traits |= trace.Deferred
	}
	// The time of a message that holds both a call and its result tells nothing of the latency.
	if batch := c.LastBatch(); !e.isCall && in.inheritsTime && batch != nil && batch[0].Time == in.time {
		in.time = 0
	}
	e.addTo(c, in.time)
}

// update gives a known call what a later record tells: its arguments, its times or how it ended.
func update(c *message.Conversation, e *event, in setting) {
	call := c.Find(e.id, false)
	if field.IsSet(e.arguments) {
		c.Amend(call, c.Span(e.arguments))
	}
	if e.traits&trace.Deferred != 0 {
		c.Defer(call, true)
	}
	// Times that are told afterwards, under an ID that several calls have had, may be any one's.
	isAmbiguous := call.Result != nil && c.Trace().Namesake(call) != nil
	if start := field.Time(e.start); start != 0 && !isAmbiguous {
		c.Clock(call, start, field.Time(e.end))
	}
	switch {
	case !e.isResult || e.inProgress:
	case call.Result == nil:
		e.isCall = false
		addEvent(c, e, in)
	case e.status != trace.OK:
		c.Restate(call.Result, e.status)
	}
}

// continueArguments adds a piece to the arguments of the latest call.
func continueArguments(c *message.Conversation, piece tape.Value) {
	if batch := c.LastBatch(); batch != nil {
		call := batch[len(batch)-1]
		c.Amend(call, c.Hold(c.Trace().Text(call.Arguments)+piece.Str()))
	}
}

func outcomeNamed(word string) (trace.Status, bool) {
	if word == trace.Missing.String() {
		return trace.Missing, true
	}
	return field.StatusNamed(word)
}

// settle says how a call ended that has no result. Without an ID it is about every open call since the user last spoke.
func settle(c *message.Conversation, id string, outcome trace.Status) {
	calls := []*trace.Call{c.Find(id, false)}
	if id == "" {
		calls = callsSincePrompt(c.Trace())
	}
	for _, call := range calls {
		if call == nil || call.Result != nil || outcome == trace.Missing && precedesGap(c.Trace(), call) {
			continue
		}
		c.Settle(call, cmp.Or(call.Outcome, outcome))
	}
}

// precedesGap reports that a record after the call could not be read, and so may be its result.
func precedesGap(t *trace.Trace, call *trace.Call) bool {
	return len(t.Gaps) > 0 && t.Gaps[len(t.Gaps)-1].Line >= call.Place.Line
}

func callsSincePrompt(t *trace.Trace) (calls []*trace.Call) {
	for i := len(t.Turns) - 1; i >= 0 && t.Turns[i].Role != trace.User; i-- {
		calls = append(calls, t.Turns[i].Calls...)
	}
	return calls
}
