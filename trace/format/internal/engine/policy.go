package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Outcome is what a reader made of a record.
type Outcome struct {
	kind  outcomeKind
	cause string // why it is unknown, if the reader can tell
}

type outcomeKind uint8

const (
	handledRecord outcomeKind = iota
	bookkeepingRecord
	unknownRecord
	unknownMessage // stands among the messages of a conversation, whose gap is marked there
)

// The answers that a reader gives.
var (
	// Handled is a record that was read into a conversation.
	Handled = Outcome{kind: handledRecord}
	// Bookkeeping is a record that the format knows, and that adds nothing to a conversation.
	Bookkeeping = Outcome{kind: bookkeepingRecord}
	// Unknown is a record that the reader cannot place.
	Unknown = Outcome{kind: unknownRecord}
)

// Malformed is Unknown for a record that is surely the format's own, with what is wrong with it.
func Malformed(cause string) Outcome { return Outcome{unknownRecord, cause} }

// counts is what a log has held so far.
type counts struct {
	records, traces, reports int
	prose, broken, unknown   int
	firstUnknown             int              // the line of the first unknown record
	firstFile                string           // its file
	firstShape               string           // and what it looks like
	printed                  int              // the first line of text that names a call, before any call was read
	omission                 *source.Omission // the first
	streamErrors             []source.Problem // that have not been told
}

// Account is the one policy for what readers make of records. An unknown record is an error if it may be
// part of a conversation, since the agent would be blamed for its absence. Any other is passed over:
// in silence in an agent's own log, which has many kinds of bookkeeping, and elsewhere with a count at the end.
func (r *reader) Account(v tape.Value, o Outcome) {
	switch {
	case o.kind == handledRecord:
	case o.kind == bookkeepingRecord:
		r.audit.answerFor(v)
	case o.kind == unknownMessage:
		r.sink.Problem(source.Problem{Source: r.nameOf(v), Line: v.Line(), Cause: whyNoMessage(v)})
	case o.cause != "":
		r.fail(v.Line(), o.cause)
		r.audit.answerFor(v)
	case !r.inAgentLog() && streamError(v).Exists():
		r.sink.Other(v.Line(), v.Raw())
		r.noteStreamError(v)
	case r.inAgentLog():
		if holdsCallOrResult(v) || r.holdsUnread(v) {
			r.fail(v.Line(), "a call or a result is in a record of an unknown type: "+shapeOf(v))
			r.audit.answerFor(v)
		}
	case r.isLogOfConversations() && hasMessageKey(v):
		r.sink.Other(v.Line(), v.Raw())
		r.fail(v.Line(), "this record looks like part of a conversation, but is in no known shape: "+shapeOf(v))
		r.audit.told = true
	default:
		r.sink.Other(v.Line(), v.Raw())
		r.countUnknown(v)
		r.countPassedOver(v)
	}
}

// accountForMessages takes the unknown messages that a conversation was given. They wait there,
// since a conversation may be built on any goroutine.
func (r *reader) accountForMessages(c *message.Conversation) {
	r.credit(c)
	for _, m := range c.TakeUnknown() {
		r.Account(m, Outcome{kind: unknownMessage})
	}
}

// isLogOfConversations reports that the log has traces, and is not text with some JSON in it.
func (r *reader) isLogOfConversations() bool { return r.seen.traces > 0 && r.seen.prose == 0 }

func hasMessageKey(v tape.Value) bool {
	return slices.ContainsFunc([]string{"messages", "tool_calls", "toolCalls", "tool_call_id", "role"}, v.Has)
}

// holdsCallOrResult looks in a record and in the usual envelopes, whatever type it states.
func holdsCallOrResult(record tape.Value) bool {
	item := record.Get("item")
	isToolItem := item.Has("id") && item.First("arguments", "aggregated_output", "result").Exists()
	return isToolItem || record.Has("toolCalls") || field.IsCallOrResult(record) || field.IsCallOrResult(record.First("payload", "data"))
}

func (r *reader) countUnknown(v tape.Value) {
	if r.seen.unknown == 0 {
		r.seen.firstUnknown, r.seen.firstFile, r.seen.firstShape = v.Line(), r.nameOf(v), shapeOf(v)
	}
	r.seen.unknown++
	if r.seen.traces == 0 && r.config.Adviser != nil {
		r.config.Adviser.Consider(v)
	}
}

// fail reports a record that could not be read, and tells the open conversations that they may lack it.
func (r *reader) fail(line int, cause string) {
	r.seen.broken++
	r.sink.Problem(source.Problem{Source: r.log.NameAt(r.record.Offset), Line: line, Cause: cause})
	r.open.markGap(line)
}

func (r *reader) Note(line int, text string) {
	r.sink.Problem(source.Problem{Source: r.log.NameAt(r.record.Offset), Line: line, Cause: text, Minor: true})
}

// summarize says what is worth telling of a log that has been read to its end, or until its input failed.
func (r *reader) summarize(failed bool) {
	seen := r.seen
	onlyBroken := seen.broken > 0 && seen.unknown == 0
	if seen.traces > 0 {
		r.tellStreamErrors()
	}
	switch {
	case r.audit.gate.state == refusing:
	case seen.traces > 0 && seen.printed > 0 && seen.broken == 0 && !r.audit.hasReadAny():
		r.sink.Problem(source.Problem{Source: r.log.Name(), Line: seen.printed, Cause: "not judged: " + callInText, Advice: writeJSON})
	case r.isLogOfConversations() && seen.unknown > 0:
		cause := fmt.Sprintf("passed over %s of no known shape, starting with %s", plain.Count(seen.unknown, "record"), seen.firstShape)
		r.sink.Problem(source.Problem{Source: seen.firstFile, Line: seen.firstUnknown, Cause: cause, Minor: true})
	case seen.traces == 0 && !failed && !onlyBroken:
		r.sink.Problem(r.whyNoTrace())
	}
}

const (
	callInText = "this line names a tool call, but the text around it is not JSON"
	writeJSON  = "have the program write its messages as JSON, as with json.dumps or JSON.stringify"
)

func (r *reader) whyNoTrace() source.Problem {
	if problem, found := r.loneRefusal(); found {
		return problem
	}
	problem := source.Problem{Source: r.log.Name(), NotALog: true}
	switch seen := r.seen; {
	case seen.omission != nil && seen.printed == 0:
		problem.Line, problem.Cause, problem.Advice = seen.omission.Line, "found no conversation, but "+seen.omission.Cause, printWhole
	case seen.printed > 0:
		problem.Line, problem.NotALog = seen.printed, false
		problem.Cause = r.config.NoMatch + ": " + callInText
		problem.Advice = writeJSON
	case seen.unknown > 0:
		problem.Source, problem.Line, problem.Cause = seen.firstFile, seen.firstUnknown, r.config.NoMatch+": found "+seen.firstShape
		if r.config.Adviser != nil {
			problem.Advice = r.config.Adviser.Advice()
		}
	case seen.reports > 0:
		problem.Cause = "this is the output of crosswire check, which crosswire triage reads"
	case r.journals.last != nil:
		problem.Cause = fmt.Sprintf("this %s log holds no conversation", r.journals.last.Name)
	case seen.records > seen.prose:
		problem.Cause = "the log holds no conversation"
	case seen.records > 0:
		problem.Cause = fmt.Sprintf("found no JSON in %s of text", plain.Count(seen.records, "line"))
	default:
		problem.Cause = "the input is empty"
	}
	return problem
}

func whyNoMessage(m tape.Value) string {
	role := m.First("role", "from", "source", "kind").Str()
	if _, known := field.RoleNamed(role); role != "" && !known {
		return fmt.Sprintf("a message has the unknown role %q", plain.Excerpt(role, 40))
	}
	return "a message is in no known shape: " + shapeOf(m)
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
