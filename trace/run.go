package trace

import (
	"cmp"
	"maps"
	"slices"
)

// Run is a tool's own record of a call, which a log may hold beside the result that the model was given.
type Run struct {
	// Trace holds the record: read Payload with its Text. It is the call's own, or a tool log that was joined to it.
	Trace *Trace
	Place Place
	// Payload is what the tool returned, and Status is Pending until it has.
	Payload Span
	Status  Status
	// Inferred reports that no ID proves the record to be this call's.
	Inferred bool
}

// Run is the tool's own record of c, if the log has one apart from c's result.
func (t *Trace) Run(c *Call) (Run, bool) {
	run, ok := t.runs[c]
	return run, ok
}

// ModelID is the ID that the model gave to a call that went on under another, as over MCP. It is empty if the log does not tell.
func (t *Trace) ModelID(c *Call) string { return t.modelIDs[c] }

// Ran keeps a tool's own record of a call.
func (b *Builder) Ran(call *Call, run Run) {
	run.Trace = cmp.Or(run.Trace, b.trace)
	put(&b.trace.runs, call, run)
	b.touch(call.Turn)
}

// Deliver says what the model was given for a call whose result came from the tool's own record, which is kept as its Run.
func (b *Builder) Deliver(call *Call, payload Span, at Place) {
	result := call.Result
	b.Ran(call, Run{Place: result.Place, Payload: result.Payload, Status: result.Status})
	result.Payload, result.Place = payload, at
}

// Match is a call of a transcript, and the same call in a tool log.
type Match struct {
	Call, Ran *Call
	Log       *Trace // that holds Ran
	Inferred  bool
}

// Join gives a transcript's calls the times, the order and the records of their runs.
// A match may be given again when either side has gained its result.
func (t *Trace) Join(matches []Match) {
	b := Builder{trace: t}
	batches := map[*Turn]bool{}
	for _, m := range matches {
		b.join(m)
		batches[m.Call.Turn] = true
	}
	for batch := range batches {
		if !slices.ContainsFunc(batch.Results, t.lacksRunTime) {
			t.orderByTime(batch)
		}
	}
	t.Joined = true
	t.Promises.CompletionOrder = t.Promises.CompletionOrder || !slices.ContainsFunc(t.Results, t.lacksRunTime)
}

func (t *Trace) lacksRunTime(r *Result) bool { return t.runs[r.Call].Status == Pending || r.Time == 0 }

func (b *Builder) join(m Match) {
	t, call := b.trace, m.Call
	if m.Ran.Time != 0 {
		call.Time = m.Ran.Time
		call.Traits = call.Traits&^Observed | m.Ran.Traits&Observed
		t.Promises.Times = true
	}
	if child := m.Log.Subagent(m.Ran); child != nil {
		t.Adopt(call, child)
	}
	run := Run{Trace: m.Log, Place: m.Ran.Place, Inferred: m.Inferred}
	returned := m.Ran.Result
	if returned != nil {
		run.Place, run.Payload, run.Status = returned.Place, returned.Payload, returned.Status
	}
	b.Ran(call, run)
	result := call.Result
	if returned == nil || result == nil {
		return
	}
	result.Time = cmp.Or(returned.Time, result.Time)
	if latency, known := returned.Latency(); known {
		result.duration, result.AtMost = state(latency), returned.AtMost
	}
	// Many transcripts cannot tell failure. Another payload, though, may be another call's.
	if result.Status == OK && returned.Status != OK && t.Text(result.Payload) == m.Log.Text(returned.Payload) {
		result.Status = returned.Status
	}
}

// Continue adds a later turn of a tool log to the transcript of its run, which has ended before it.
func (t *Trace) Continue(log *Trace, turn *Turn) {
	for _, earlier := range t.Turns {
		earlier.Passed = true
	}
	b := Builder{trace: t}
	place := Place{Line: turn.Place.Line, Message: NoMessage}
	if t.texts.store == log.texts.store {
		place.Record = turn.Place.Record // It tells which file of a rotated log the line is in.
	}
	b.Turn(TurnEvent{Role: turn.Role, Text: b.Hold(log.Text(turn.Text)), Time: turn.Time, Place: place})
}

// Without is a copy of an ended tool log that lacks the calls that transcripts have taken, and their results.
func (t *Trace) Without(taken func(*Call) bool) *Trace {
	rest := &Trace{Source: t.Source, Line: t.Line, ID: t.ID, Format: t.Format, Model: t.Model, Promises: t.Promises, Rearranged: t.Rearranged}
	rest.Parent, rest.Gaps, rest.Patience = t.Parent, t.Gaps, t.Patience
	rest.Usage, rest.Facts, rest.Abridged = t.Usage, t.Facts, t.Abridged
	rest.Ended, rest.Joined, rest.version = true, true, 1
	rest.texts = texts{store: t.texts.store, held: t.texts.held, joined: t.texts.joined, size: t.texts.size}
	calls, results := map[*Call]*Call{}, map[*Result]*Result{}
	for _, call := range t.Calls {
		if !taken(call) {
			calls[call] = new(*call)
			rest.Calls = append(rest.Calls, calls[call])
			calls[call].Issued = int32(len(rest.Calls))
		}
	}
	for _, d := range t.declared {
		d.From = int32(len(copiesOf(t.Calls[:d.From], calls)))
		rest.declared = append(rest.declared, d)
	}
	before := make([]int32, 1, len(t.Results)+1) // how many are left of the first so many results
	for _, result := range t.Results {
		if result.Call == nil || calls[result.Call] != nil {
			results[result] = new(*result)
			rest.Results = append(rest.Results, results[result])
			results[result].Call, results[result].Completed = calls[result.Call], int32(len(rest.Results))
		}
		before = append(before, int32(len(rest.Results)))
	}
	for _, turn := range t.Turns {
		kept := new(*turn)
		kept.Calls, kept.Results = copiesOf(turn.Calls, calls), copiesOf(turn.Results, results)
		kept.Index, kept.ResultsBefore = int32(len(rest.Turns)), before[turn.ResultsBefore]
		for _, call := range kept.Calls {
			call.Turn, call.Result = kept, results[call.Result]
		}
		if len(kept.Calls)+len(kept.Results) > 0 || !kept.Text.IsEmpty() {
			rest.Turns = append(rest.Turns, kept)
		}
	}
	rest.subagents, rest.referrals = rekeyed(t.subagents, calls), rekeyed(t.referrals, calls)
	rest.rewrites, rest.runs, rest.echoes = rekeyed(t.rewrites, calls), rekeyed(t.runs, calls), rekeyed(t.echoes, results)
	rest.namesakes = rekeyed(t.namesakes, calls)
	for call, namesake := range rest.namesakes {
		rest.namesakes[call] = calls[namesake]
	}
	maps.DeleteFunc(rest.namesakes, func(_, namesake *Call) bool { return namesake == nil })
	return rest
}

func copiesOf[T any](list []*T, copies map[*T]*T) (kept []*T) {
	for _, original := range list {
		if copied := copies[original]; copied != nil {
			kept = append(kept, copied)
		}
	}
	return kept
}

func rekeyed[K, V any](table map[*K]V, copies map[*K]*K) (kept map[*K]V) {
	for original, value := range table {
		if copied := copies[original]; copied != nil {
			put(&kept, copied, value)
		}
	}
	return kept
}
