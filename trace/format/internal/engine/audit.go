package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// audit holds the readers of a log to a census of its bytes. A log that fails is refused, and gives no trace.
type audit struct {
	census
	gate   gate
	finder signFinder
	// Of the value being read: whether its reader holds records back, and whether it has been reported.
	patient, told bool
	// searched reports that something was found only by looking inside text or an unknown record.
	searched      bool
	pickedMessage bool            // and that was messages, with no response around them
	misread       doubt           // of the first history that is in no known dialect, or was torn apart
	hasUnknown    bool            // some record was passed over
	shape         string          // of the first record with a sign
	format        string          // of the first trace
	resent        []resentHistory // of the block being read
}

type resentHistory struct {
	dialect *message.Dialect
	history tape.Value
}

// probation is how much of a log is read before the sink hears of its traces.
// A live log's wait only while it is in doubt and more keeps coming.
const probation = 4 << 20

// answerFor keeps a value out of the census, on its reader's word.
func (a *audit) answerFor(v tape.Value) {
	if a.finder.skipped == nil {
		a.finder.skipped = map[tape.Value]bool{}
	}
	a.finder.skipped[v] = true
}

// countEvent counts a record that is one event, and nothing that it holds.
func (r *reader) countEvent(v tape.Value) {
	var o features
	o.gather(v)
	s := o.sign(v)
	if s.kind == noSign && o.said == callSign {
		return // It says that it is about calls and is none, so they may be inside it.
	}
	if s.kind != noSign && !r.config.Trusted {
		r.expect(s, v)
	}
	r.audit.answerFor(v)
}

// countSigns takes the census of a record, or of JSON that was decoded from one, once the readers have had it.
func (r *reader) countSigns(v tape.Value) {
	a := &r.audit
	if !r.config.Trusted {
		a.finder.signs = a.finder.signs[:0]
		a.finder.find(v, noSign)
		for _, s := range a.finder.signs {
			r.expect(s, v)
		}
		if a.speech.line == 0 && (!r.inAgentLog() || r.journals.last.HoldsMessages) {
			a.speech = placeOf(a.finder.speech)
		}
		a.finder.speech = tape.Value{}
	}
	if v == r.record.Value {
		a.patient, a.told, a.finder.unfolds = false, false, false
		a.finder.skipped = emptied(a.finder.skipped)
	}
}

func (r *reader) Count(decoded tape.Value) {
	if decoded.Kind() >= tape.Array {
		r.countSigns(decoded)
	}
}

// emptied lets go of a large map, which would be slow to clear for every record after.
func emptied(m map[tape.Value]bool) map[tape.Value]bool {
	const small = 8
	if len(m) > small {
		return nil
	}
	clear(m)
	return m
}

func (r *reader) expect(s sign, record tape.Value) {
	a := &r.audit
	if a.shape == "" {
		a.shape = shapeOf(record)
	}
	const advised = 8
	if r.config.Adviser != nil && a.signs[s.kind] < advised {
		r.config.Adviser.Consider(record)
	}
	a.expect(s, a.patient, a.told)
}

// countPrinted notes text that names a call, which matters if the readers find none.
func (r *reader) countPrinted(text string, line int) {
	if r.seen.printed == 0 && !r.audit.hasReadAny() && printsCall(text) {
		r.seen.printed = line
	}
}

// hasReadAny reports that the readers have found a call or a result.
func (a *audit) hasReadAny() bool { return a.read[callSign]+a.read[resultSign] > 0 }

// countPassedOver notes the signs without an ID in a record that no reader took. Those with one may yet be found elsewhere.
func (r *reader) countPassedOver(v tape.Value) {
	var f signFinder
	f.find(v, noSign)
	if slices.ContainsFunc(f.signs, func(s sign) bool { return s.id == "" }) && !r.config.Trusted {
		r.audit.passedOver++
	}
}

// isGuessed reports a history with calls, whose dialect was chosen by plain text that many write alike.
// What that dialect requires of a call says nothing of these.
func (r *reader) isGuessed(x *message.Exchange) bool {
	if x.Confidence > message.Plausible || !x.Dialect.Promises.IDs || r.config.Forced != "" {
		return false
	}
	var f signFinder
	f.find(x.Request.History, noSign)
	return slices.ContainsFunc(f.signs, func(s sign) bool { return s.kind == callSign })
}

// refuseGuessed refuses such a history, and with it the log if other records may belong to its conversation.
func (r *reader) refuseGuessed(x *message.Exchange) {
	a, d := &r.audit, doubt{placeOf(x.Record), "its tool calls are in no known dialect"}
	if !x.Resends {
		r.refuseRecord(x.Record, d, x.Dialect.Name)
	} else if a.misread.cause == "" {
		a.misread, a.format = d, x.Dialect.Name
	}
}

// holdsUnread reports whether a value has a call or a result that the readers have not found elsewhere.
func (r *reader) holdsUnread(v tape.Value) bool {
	var f signFinder
	f.find(v, noSign)
	if len(f.signs) > 0 {
		r.creditChanged()
	}
	return slices.ContainsFunc(f.signs, func(s sign) bool {
		return s.kind != mentionSign && (s.id == "" || !r.audit.found.has(keyOf(s.kind, s.id)))
	})
}

func (r *reader) creditChanged() {
	for _, c := range r.open.changed {
		r.credit(c.Conversation)
	}
}

// credit counts what a conversation has gained.
func (r *reader) credit(c *message.Conversation) {
	a, t, counted := &r.audit, c.Trace(), &c.Counted
	if a.format == "" {
		a.format = t.Format
	}
	// An answer that was picked out of an unknown record, and that stands alone, has been torn from its conversation.
	isTorn := a.pickedMessage && len(t.Calls) == 0 && len(t.Turns) > 0 && t.Turns[0].Role == trace.Assistant
	a.hasSpeech = a.hasSpeech || !isTorn && slices.ContainsFunc(t.Turns[counted.Turns:], isSpeech)
	counted.Turns = max(0, len(t.Turns)-1) // The last may still grow.
	// Only a log that was searched may hold the same calls elsewhere.
	if counted.IsChecked && !a.searched {
		a.read[callSign] += len(t.Calls)
		a.read[resultSign] += len(t.Results)
		return
	}
	a.noteTornResults(t, t.Results[counted.Results:])
	copies := a.credit(t.Calls[counted.Calls:], t.Results[counted.Results:])
	counted.Calls, counted.Results = len(t.Calls), len(t.Results)
	for _, id := range counted.Aliases {
		a.found.add(keyOf(callSign, id))
		a.found.add(keyOf(resultSign, id))
	}
	counted.Aliases = nil
	if a.gate.state != holding {
		return
	}
	for _, call := range copies {
		if isRestated(t, call) {
			a.restated++
		}
	}
	counted.Copies = append(counted.Copies, copies...)
	if t.Ended {
		a.openCopies += countOpen(counted.Copies)
		counted.Copies = nil
	}
}

// noteTornResults doubts a result that was picked out of an unknown record and stands alone, while its call was found elsewhere.
func (a *audit) noteTornResults(t *trace.Trace, results []*trace.Result) {
	if !a.pickedMessage || t.ID != "" || len(t.Calls) > 0 || a.misread.cause != "" {
		return
	}
	for _, result := range results {
		if result.Pairing == trace.Orphan && a.found.has(keyOf(callSign, result.ID)) {
			a.misread = doubt{a.first, "a call and its result were found in records that no reader can join"}
		}
	}
}

func isSpeech(turn *trace.Turn) bool {
	return turn.Role == trace.Assistant && (!turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty())
}

// isRestated spots a copy that came while its call was open, and says the same or less.
func isRestated(t *trace.Trace, call *trace.Call) bool {
	first := t.Namesake(call)
	if !call.Has(trace.SharedID) || first == nil || first.Tool != call.Tool {
		return false
	}
	was, is := t.Text(first.Arguments), t.Text(call.Arguments)
	return was == is || was == "" || is == ""
}

// countOpen counts the copies that wait for a result. Two calls of one response with one ID are the agent's fault, and no copy.
func countOpen(copies []*trace.Call) (open int) {
	for _, call := range copies {
		if call.Status() == trace.Pending && !call.Has(trace.SharedID|trace.ProviderRun) {
			open++
		}
	}
	return open
}

// creditResent takes the IDs of the histories that were folded into earlier ones. A client may spell them anew in each request.
func (a *audit) creditResent() {
	var m message.Message
	for _, x := range a.resent {
		for _, value := range message.InHistory(x.history) {
			m.Reset(value)
			x.dialect.Decode(value, &m)
			for _, p := range m.Parts {
				switch p.Kind { //nolint:exhaustive // Text has no ID.
				case message.CallPart:
					a.found.add(keyOf(callSign, p.ID))
				case message.ResultPart:
					a.found.add(keyOf(resultSign, p.ID))
				}
			}
		}
	}
}

// review settles the census as far as the log has been read, and opens or shuts the gate.
func (r *reader) review(stage reviewStage) {
	a := &r.audit
	if len(a.resent) > 0 && a.hasDebts() {
		a.creditResent()
	}
	a.resent = nil
	if a.gate.state == refusing {
		a.owed = a.owed[:0]
		return
	}
	atEnd := stage == atEndOfLog
	lost := a.settle(atEnd)
	a.hasUnknown = r.seen.unknown > 0
	d := a.doubtSoFar(atEnd)
	mayWait := a.gate.state == holding && !atEnd && r.position < probation
	for _, debt := range lost {
		r.reportLoss(debt)
	}
	switch {
	case mayWait && !r.live.isLive:
	case mayWait && stage != atRest && a.mayFail():
	case d.cause != "":
		a.gate.refuse(r.refusal(d))
	case mayWait:
		a.gate.release(holding)
	default:
		a.gate.release(passing)
	}
}

type reviewStage uint8

const (
	afterBlock reviewStage = iota
	atRest                 // a live log has gone quiet
	atEndOfLog
)

func (a *audit) doubtSoFar(atEnd bool) doubt {
	// In a log that is otherwise understood, a call that is made twice is the agent's doing.
	restated := 0
	if a.hasUnknown {
		restated = a.restated
	}
	switch {
	case a.misread.cause != "":
		return a.misread
	case !atEnd:
		return a.shortfall()
	case a.searched:
		return cmp.Or(a.shortfall(), a.absence(), a.surplus(a.openCopies+restated), a.neglect())
	}
	return cmp.Or(a.shortfall(), a.absence(), a.surplus(restated))
}

// mayFail reports a log that could be refused if it ended here.
func (a *audit) mayFail() bool {
	return a.doubtSoFar(true).cause != "" || a.searched && (a.copies > 0 || len(a.owed) > 0) || a.hasDebts()
}

// reportLoss tells of a call or a result that a reader passed over in a record that it took.
func (r *reader) reportLoss(d debt) {
	if d.told || d.kind == mentionSign {
		return
	}
	r.audit.gate.loss(source.Problem{Source: r.log.NameAt(d.at.offset), Line: d.at.line, Cause: fmt.Sprintf("this looks like a %s, in a shape that no reader knows", d.kind)})
	r.open.markGap(d.at.line)
	r.open.gap = nil
}

func (r *reader) refusal(d doubt) source.Problem {
	problem := r.notUnderstood(d, r.audit.format, r.audit.shape)
	if r.seen.traces == 0 {
		problem.Cause = fmt.Sprintf("%s, though it seems to hold tool calls: found %s", r.config.NoMatch, r.audit.shape)
	}
	return problem
}

func (r *reader) notUnderstood(d doubt, format, shape string) source.Problem {
	problem := source.Problem{Source: r.log.NameAt(d.at.offset), Line: d.at.line}
	problem.Cause = fmt.Sprintf("not understood, so not judged: %s (it resembles %s; found %s)", d.cause, plain.Excerpt(format, 40), shape)
	problem.Advice = "convert it to one of the formats that crosswire formats lists"
	if r.config.Adviser != nil && r.audit.shape != "" {
		problem.Advice += "; or, " + r.config.Adviser.Advice()
	}
	return problem
}
