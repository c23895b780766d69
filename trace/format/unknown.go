package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// tally is what a log held that was not part of any trace.
type tally struct {
	prose, broken, unknown int
	reports                int
	firstUnknown           int
	shape                  string // of the first unknown record
	guess                  guess
}

func isReport(v tape.Value) bool { return v.Has("findings") && v.Has("calls") && v.Has("source") }

func whyUnknown(m tape.Value) string {
	role := m.First("role", "from", "source", "kind").Str()
	if _, known := roleNamed(role); role != "" && !known {
		return fmt.Sprintf("a message has the unknown role %q", plain.Excerpt(role, 40))
	}
	return "a message is in no known shape: " + shapeOf(m)
}

func (r *reader) readReport(record *source.Record) {
	r.seen.reports++
	if r.sink.Report(record.Line, record.Text) {
		r.traces++
	}
}

// isHalfOfCall spots JSON that has a call's ID with its arguments or its outcome, whatever type it states.
func isHalfOfCall(v tape.Value) bool {
	return v.First("call_id", "toolCallId", "tool_id").Exists() && v.First("arguments", "input", "parameters", "output", "result", "error").Exists()
}

// refuseIfCall reports a record of an unknown type that holds a call or a result, whose other half would seem to be at fault.
func (r *reader) refuseIfCall(record tape.Value) {
	item := record.Get("item")
	if isHalfOfCall(record) || isHalfOfCall(record.First("payload", "data")) || record.Has("toolCalls") ||
		item.Has("id") && item.First("arguments", "aggregated_output", "result").Exists() {
		r.fail(record.Line(), "a call or a result is in a record of an unknown type: "+shapeOf(record))
	}
}

// passOver counts JSON of no known shape. An agent's own log has many kinds of bookkeeping line, which need no mention.
func (r *reader) passOver(v tape.Value) {
	if r.inAgentLog() {
		r.refuseIfCall(v)
		return
	}
	line := v.Line()
	r.sink.Other(line, v.Raw())
	if r.seen.unknown++; r.seen.unknown == 1 {
		r.seen.firstUnknown, r.seen.shape = line, shapeOf(v)
	}
	if r.traces == 0 {
		r.seen.guess.consider(v)
	}
	if r.traces > 0 && r.seen.prose == 0 && slices.ContainsFunc([]string{"messages", "tool_calls", "toolCalls", "tool_call_id", "role"}, v.Has) {
		r.fail(line, "this record looks like part of a conversation, but is in no known shape: "+shapeOf(v))
		r.seen.unknown--
	}
}

func shapeOf(v tape.Value) string {
	const shown = 8
	if first := v.At(0); first.Exists() {
		return "a list that starts with " + shapeOf(first)
	}
	var keys []string
	for key := range v.Members() {
		if len(keys) == shown {
			keys = append(keys, "…")
			break
		}
		keys = append(keys, plain.Excerpt(key, 30))
	}
	if keys == nil {
		return plain.Excerpt(v.Raw(), 30)
	}
	return "an object with the keys " + strings.Join(keys, ", ")
}

// verdict says what is worth telling of a log that has been read to its end.
func (r *reader) verdict(failed bool) (problem source.Problem, worthTelling bool) {
	problem = source.Problem{Source: r.name, NotALog: true}
	switch seen := r.seen; {
	case r.traces > 0 && seen.unknown > 0 && seen.prose == 0:
		problem = source.Problem{Source: r.name, Line: seen.firstUnknown, Minor: true}
		problem.Cause = fmt.Sprintf("passed over %s of no known shape, starting with %s", plain.Count(seen.unknown, "record"), seen.shape)
	case r.traces > 0 || failed || seen.broken > 0 && seen.unknown == 0:
		return problem, false
	case seen.unknown > 0 && r.forced != "":
		problem.Line, problem.Cause = seen.firstUnknown, fmt.Sprintf("not in the format %s: found %s", r.forced, seen.shape)
	case seen.unknown > 0 && len(r.dialects) == 0:
		problem.Line, problem.Cause = seen.firstUnknown, "the map matches no record: found "+seen.shape
	case seen.unknown > 0:
		problem.Line, problem.Cause = seen.firstUnknown, "no known log format: found "+seen.shape
		problem.Advice = "if each record is a call or a result, name its fields, as in " + seen.guess.flag()
	case seen.reports > 0:
		problem.Cause = "this is the output of crosswire check, which crosswire triage reads"
	case r.lastJournal != nil:
		problem.Cause = fmt.Sprintf("this %s log holds no conversation", r.lastJournal.name)
	case r.records > r.seen.prose:
		problem.Cause = "the log holds no conversation"
	case r.records > 0:
		problem.Cause = fmt.Sprintf("found no JSON in %s of text", plain.Count(r.records, "line"))
	default:
		problem.Cause = "the input is empty"
	}
	return problem, true
}
