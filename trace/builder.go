package trace

import (
	"slices"
	"sort"
	"strings"
	"time"
)

// Builder turns events into a Trace, pairing results with calls as they come.
type Builder struct {
	trace *Trace

	response    *Turn // the latest assistant turn
	responseKey string
	unpassed    []*Turn // batches that the conversation has not yet left behind
	calls       callIndex
	open        openCalls
	strays      map[callKey]stray
	tools       map[string]string
	used        []usageOf    // by the latest responses
	models      []modelShare // the one in use first
	turnSlab    slab[Turn]
	callSlab    slab[Call]
	resultSlab  slab[Result]
	idSlab      textSlab
	// Borrow says that the strings of events are views of memory that the store holds anyway, and need no copy.
	Borrow   bool
	arrival  func() Time
	onChange func()
}

// NewBuilder begins a trace whose texts are in store. The caller fills in the
// trace's name, format and promises before the first event.
func NewBuilder(store Store) *Builder {
	return &Builder{trace: &Trace{texts: texts{store: store}}}
}

// Trace is the trace as built so far.
func (b *Builder) Trace() *Trace { return b.trace }

// Turn begins a turn, or adds to the response with the same key.
func (b *Builder) Turn(e TurnEvent) *Turn {
	turn := b.response
	if !b.continues(e.Key) {
		if e.Role != System || b.trace.Promises.Adjacent {
			b.passBatches()
		}
		turn = b.addTurn(e)
	}
	if turn.Text.IsEmpty() && !e.Text.IsEmpty() && len(turn.Calls) == 0 {
		turn.Place = e.Place
	}
	turn.Text, turn.Reasoning = b.Join(turn.Text, e.Text), b.Join(turn.Reasoning, e.Reasoning)
	b.touch(turn)
	return turn
}

func (b *Builder) continues(key string) bool { return key != "" && key == b.responseKey }

func (b *Builder) addTurn(e TurnEvent) *Turn {
	t := b.trace
	turn := b.turnSlab.new()
	*turn = Turn{Role: e.Role, Time: e.Time, Place: e.Place, Index: int32(len(t.Turns)), ResultsBefore: int32(len(t.Results))}
	t.Turns = grown(t.Turns, 4, turn)
	if e.Role == Assistant {
		b.response, b.responseKey = turn, b.keep(e.Key)
	}
	return turn
}

func (b *Builder) lastTurn() *Turn {
	if turns := b.trace.Turns; len(turns) > 0 {
		return turns[len(turns)-1]
	}
	return nil
}

// touch records a change, for those who watch the trace grow.
func (b *Builder) touch(turn *Turn) {
	t := b.trace
	if turn != b.lastTurn() {
		t.revisions = append(t.revisions, turn)
	}
	b.changed()
}

// OnChange has every change to the trace reported.
func (b *Builder) OnChange(report func()) { b.onChange = report }

func (b *Builder) changed() {
	if b.trace.version++; b.onChange != nil {
		b.onChange()
	}
}

// Call issues a call.
func (b *Builder) Call(e CallEvent) *Call {
	t, turn := b.trace, b.batchFor(e)
	call := b.callSlab.new()
	*call = Call{
		Tool: b.toolName(e.Tool), Turn: turn, Time: e.Time, Place: e.Place,
		Arguments: e.Arguments, Issued: int32(len(t.Calls) + 1), Outcome: e.Outcome, Traits: e.Traits,
	}
	if len(turn.Calls) == 0 || turn.Passed {
		turn.Passed = false
		b.unpassed = append(b.unpassed, turn)
	}
	moves := isAboutToMove(t.Calls)
	t.Calls, turn.Calls = grown(t.Calls, 4, call), append(turn.Calls, call)
	if moves {
		t.shareLists()
	}
	if e.ModelID != "" {
		put(&t.modelIDs, call, b.keep(e.ModelID))
	}
	b.creditModel()
	b.observeCall(call)
	b.register(call, b.keepID(e.ID))
	b.touch(turn)
	return call
}

func (b *Builder) batchFor(e CallEvent) *Turn {
	latest := b.response
	if b.continues(e.Key) || e.Key == "" && latest != nil && latest == b.lastTurn() &&
		!latest.Passed && int(latest.ResultsBefore) == len(b.trace.Results) {
		return latest
	}
	if !b.trace.Promises.Overlap {
		b.passBatches()
	}
	return b.addTurn(TurnEvent{Role: Assistant, Time: e.Time, Place: e.Place, Key: e.Key})
}

// toolName shares one copy of each name, which also lets go of the record that held it.
func (b *Builder) toolName(name string) string {
	const few = 8
	calls := b.trace.Calls
	for _, call := range calls[max(0, len(calls)-2):] {
		if call.Tool == name {
			return call.Tool
		}
	}
	if len(calls) < few || b.Borrow {
		return b.keep(name)
	}
	shared, known := b.tools[name]
	if !known {
		shared = strings.Clone(name)
		put(&b.tools, shared, shared)
	}
	return shared
}

func (b *Builder) keep(text string) string {
	if b.Borrow {
		return text
	}
	return strings.Clone(text)
}

// keepID saves a long trace an allocation for each call, and what the allocator would round that up by.
func (b *Builder) keepID(id string) string {
	if b.Borrow || len(b.trace.Calls) < longTrace {
		return b.keep(id)
	}
	return b.idSlab.clone(id)
}

func put[K comparable, V any](table *map[K]V, key K, value V) {
	if *table == nil {
		*table = make(map[K]V)
	}
	(*table)[key] = value
}

// MoveOn says that the conversation went on without a message, as when a
// request was sent: calls that are still open are missing.
func (b *Builder) MoveOn() { b.passBatches() }

func (b *Builder) passBatches() {
	for _, turn := range b.unpassed {
		turn.Passed = true
		b.closeBatch(turn)
	}
	b.unpassed = b.unpassed[:0]
	b.open.reset()
}

func (b *Builder) closeBatch(turn *Turn) {
	unanswered := false
	for _, call := range turn.Calls {
		if call.Result == nil {
			b.adoptStray(call)
			unanswered = true
		}
	}
	if reordered := b.sortByTime(turn); reordered || unanswered {
		b.touch(turn)
	}
}

// Settle says how a call ended without a result, as when it was cancelled. A result may still come.
func (b *Builder) Settle(call *Call, outcome Status) {
	call.Outcome = outcome
	b.touch(call.Turn)
}

// Start corrects when a call began to run.
func (b *Builder) Start(call *Call, at Time) {
	call.Time, call.Traits = at, call.Traits&^Observed
	b.touch(call.Turn)
}

// Amend gives a call the arguments that a later record tells.
func (b *Builder) Amend(call *Call, arguments Span) {
	call.Arguments = arguments
	b.touch(call.Turn)
}

// Clock says when a call ran, for logs that tell its times apart from it. The end may be unknown.
func (b *Builder) Clock(call *Call, start, end Time) {
	b.trace.Promises.Times = true
	if result := call.Result; result != nil && end >= start {
		result.Time, result.duration, result.AtMost = end, state(time.Duration(end-start)), false
	}
	b.Start(call, start)
}

// Bound gives an upper bound to the latency of a result that has none.
func (b *Builder) Bound(result *Result, atMost time.Duration) {
	if _, known := result.Latency(); !known && result.Call != nil {
		result.duration, result.AtMost = state(atMost), true
		b.touch(result.Call.Turn)
	}
}

// Restate corrects a result's status, for logs that tell of a failure apart from the result.
func (b *Builder) Restate(result *Result, status Status) {
	result.Status = status
	if result.Call != nil {
		b.touch(result.Call.Turn)
	}
}

// Rewrite records that a resent history changed a call. The first change is kept.
func (b *Builder) Rewrite(call *Call, to Rewrite) {
	if _, known := b.trace.rewrites[call]; !known {
		to.Tool = b.toolName(to.Tool)
		put(&b.trace.rewrites, call, to)
		b.touch(call.Turn)
	}
}

// Rewind abandons the turns from index on.
func (b *Builder) Rewind(index int) {
	for _, turn := range b.trace.Turns[min(index, len(b.trace.Turns)):] {
		if !turn.Rewound {
			turn.Rewound = true
			b.touch(turn)
		}
	}
	b.responseKey = ""
}

// Refer records that a call started a subagent whose trace is in another log.
func (b *Builder) Refer(call *Call, to Referral) {
	if call != nil {
		put(&b.trace.referrals, call, Referral{strings.Clone(to.ID), strings.Clone(to.File)})
	}
}

// Defer says whether the log may do without a call's result.
func (b *Builder) Defer(call *Call, deferred bool) {
	if call.Has(Deferred) != deferred {
		call.Traits ^= Deferred
		b.touch(call.Turn)
	}
}

// Gap records a record that could not be read, so that its absence is not blamed on the agent.
func (b *Builder) Gap(at Place) {
	gaps := b.trace.Gaps
	after := sort.Search(len(gaps), func(i int) bool { return gaps[i].Line > at.Line })
	b.trace.Gaps = slices.Insert(gaps, after, at)
	b.changed()
}

// End closes the trace. Calls still open stay pending.
func (b *Builder) End() {
	for _, turn := range b.unpassed {
		b.closeBatch(turn)
	}
	b.trace.Ended = true
	b.trace.version++
	*b = Builder{trace: b.trace}
}
