package engine

import (
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/refusal"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// refusals gives a provider's error that stands on its own in a log to the conversation beside it.
type refusals struct {
	latest  *trace.Trace // unless the sink may be judging it
	waiting []trace.Refusal
}

// read takes a record that is part of no conversation.
func (rs *refusals) read(record *source.Record) {
	for _, text := range []string{record.Prefix, record.Text} {
		if !refusal.MayBeIn(record.Prefix) && !refusal.MayBeIn(text) {
			continue
		}
		if found, ok := refusal.Find(text); ok {
			// A report may quote the error before its request as well as after.
			rs.waiting = []trace.Refusal{{Rule: found.Rule, IDs: found.IDs, Words: found.Words, Line: record.Line}}
			rs.give(rs.latest)
		}
	}
}

// give hands over the error that waits, and notes which conversation came last.
func (rs *refusals) give(t *trace.Trace) {
	if t != nil {
		t.Refusals = append(t.Refusals, rs.waiting...)
		rs.latest, rs.waiting = t, nil
	}
}

// pause forgets a trace that has ended, which the sink is now free to judge.
func (rs *refusals) pause() {
	if rs.latest != nil && rs.latest.Ended {
		rs.latest = nil
	}
}

// loneRefusal explains a log that has a provider's error and no conversation.
func (r *reader) loneRefusal() (problem source.Problem, found bool) {
	const searched = 64 << 10
	text, _ := r.log.Read(0, int(min(r.position, searched))) // Without the text there is nothing to explain.
	refused, found := refusal.FindPasted(text)
	if !found {
		return source.Problem{
			Source: r.log.Name(), NotALog: true, Cause: "this is only an error, and none about tool calls that crosswire knows",
			Advice: "save the messages of that request as JSON, and run crosswire on the file",
		}, isErrorBody(tape.Parse(text))
	}
	return source.Problem{
		Source: r.log.Name(), NotALog: true, Cause: "this is only an error, with no conversation to judge: " + refused.Diagnosis(),
		Advice: refused.Cause + " " + refused.Fix + " " + refused.Next(),
	}, true
}

// streamError is the error in the event with which a provider breaks off a stream, if a record is one.
func streamError(v tape.Value) tape.Value {
	if failure := v.Get("error"); v.First("type", "event_type").Str() == "error" && failure.Has("message") {
		return failure
	}
	return tape.Value{}
}

// noteStreamError keeps the provider's words, which say why a response stops short.
func (r *reader) noteStreamError(v tape.Value) {
	const longest = 300
	failure := streamError(v)
	cause := "the provider sent an error: " + plain.Excerpt(failure.Get("message").Text(), longest)
	if kind := failure.First("type", "code").Text(); kind != "" {
		cause += " (" + plain.Excerpt(kind, 40) + ")"
	}
	r.seen.streamErrors = append(r.seen.streamErrors, source.Problem{Source: r.nameOf(v), Line: v.Line(), Cause: cause, Minor: true})
	r.refusals.read(r.record)
}

func (r *reader) tellStreamErrors() {
	for _, problem := range r.seen.streamErrors {
		r.sink.Problem(problem)
	}
	r.seen.streamErrors = nil
}

// isErrorBody spots what an API sends in place of a response.
func isErrorBody(v tape.Value) bool {
	const mostMembers = 3 // the error, a type and the request's ID
	return v.Get("error").Has("message") && v.Len() <= mostMembers || v.Get("object").Str() == "error"
}

// quotesCallsInRefusal spots a list of calls that is part of an error's text, as LangGraph's has. It is no conversation.
func quotesCallsInRefusal(record *source.Record) bool {
	if record.Prefix == "" || record.Kind != source.JSON || !record.Value.At(0).Has("args") {
		return false
	}
	_, found := refusal.Find(record.Prefix)
	return found
}
