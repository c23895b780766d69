package trace

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// stray is a result that no call has claimed, and the turn that shows it.
type stray struct {
	result *Result
	turn   *Turn
}

// Find is the latest call with the ID, or nil.
func (b *Builder) Find(id string, numeric bool) *Call {
	return b.calls.find(b.trace.Calls, callKey{id, numeric})
}

// Name gives an ID to a call that had none: some clients add IDs when they resend a history.
func (b *Builder) Name(call *Call, id string) {
	if call.ID == "" && id != "" {
		b.register(call, b.keep(id))
		b.touch(call.Turn)
	}
}

// register gives a call of the trace its ID.
func (b *Builder) register(call *Call, id string) {
	if id == "" {
		return
	}
	t, key := b.trace, callKey{id, call.Has(NumericID)}
	earlier := b.calls.find(t.Calls, key)
	if call.ID = id; earlier != nil {
		put(&t.namesakes, call, earlier)
		if earlier.awaitsResult() && !earlier.Turn.Passed {
			call.Traits |= SharedID
			if !earlier.Has(SharedID) {
				enqueue(&b.open.byID, key, earlier)
			}
			enqueue(&b.open.byID, key, call)
		}
	}
	b.calls.set(t.Calls, key, call)
	// Where order is strict, a stray is the call's only if no result comes in the proper place.
	if !t.Promises.Adjacent {
		b.adoptStray(call)
	}
}

// Result delivers a result and pairs it with its call.
func (b *Builder) Result(e ResultEvent) *Result {
	t := b.trace
	result := b.resultSlab.new()
	*result = Result{
		Time: e.Time, Place: e.Place, Payload: e.Payload,
		Status: cmp.Or(e.Status, OK), NumericID: e.NumericID,
	}
	if e.HasDuration {
		result.duration = state(e.Duration)
	}
	if !e.Echo.IsEmpty() {
		put(&t.echoes, result, e.Echo)
	}
	call, pairing := b.match(e)
	if call != nil && call.ID == e.ID {
		result.ID = call.ID
	} else {
		result.ID = strings.Clone(e.ID)
	}
	result.Pairing = pairing
	if call != nil {
		result.Placement = b.placement(call, e.Place)
		b.attach(call, result)
	} else {
		b.keepStray(result)
	}
	moves := isAboutToMove(t.Results)
	t.Results = grown(t.Results, 4, result)
	result.Completed = int32(len(t.Results))
	if moves {
		t.shareLists()
	}
	return result
}

func (b *Builder) match(e ResultEvent) (*Call, Pairing) {
	if !e.Stray {
		if call, pairing := b.find(e); call != nil {
			return call, pairing
		}
	}
	if e.Unseen || !e.Stray && b.trace.Promises.JoinedMidway && len(b.trace.Calls) == 0 {
		return nil, Earlier
	}
	return nil, Orphan
}

func (b *Builder) find(e ResultEvent) (*Call, Pairing) {
	t, key := b.trace, callKey{e.ID, e.NumericID}
	if e.Call != nil {
		if e.ID != "" && e.ID == e.Call.ID {
			return e.Call, ByID
		}
		return e.Call, Inferred
	}
	if sharing := b.open.byID[key]; sharing != nil {
		if call, _ := sharing.front(); call != nil {
			return call, Inferred
		}
	}
	if call := b.calls.find(t.Calls, key); call != nil {
		return call, ByID
	}
	return b.infer(e)
}

// infer pairs a result when it or the open calls have no ID.
func (b *Builder) infer(e ResultEvent) (*Call, Pairing) {
	b.open.update(b.trace.Calls)
	candidates := &b.open.all
	if named := b.open.byTool[e.Tool]; named != nil && e.Tool != "" {
		candidates = named
	}
	first, several := candidates.front()
	if first == nil {
		return nil, Orphan
	}
	if echoed := b.echoedCall(e); echoed != nil {
		return echoed, Inferred
	}
	switch {
	case e.ID != "" && first.ID != "":
		return nil, Orphan
	case b.trace.Promises.CallOrder || !several && !b.open.guessed:
		return first, Inferred
	}
	b.open.guessed = several
	return first, Guessed
}

// echoedCall is the first open call whose arguments the result repeats.
func (b *Builder) echoedCall(e ResultEvent) *Call {
	if e.Echo.IsEmpty() {
		return nil
	}
	t, open := b.trace, &b.open
	for _, call := range t.Calls[open.spelled:] {
		if call.isOpen() {
			enqueue(&open.byArguments, tape.Canonical(t.Text(call.Arguments)), call)
		}
	}
	open.spelled = len(t.Calls)
	arguments := tape.Canonical(t.Text(e.Echo))
	alike := open.byArguments[arguments]
	if alike == nil {
		return nil
	}
	if first, _ := alike.front(); first == nil {
		delete(open.byArguments, arguments)
	}
	for _, call := range *alike {
		if call.awaitsResult() && (e.ID == "" || call.ID == "") && (call.Tool == e.Tool || e.Tool == "" || open.byTool[e.Tool] == nil) {
			return call
		}
	}
	return nil
}

func (b *Builder) placement(call *Call, at Place) Placement {
	promises, last, batch := b.trace.Promises, b.lastTurn(), call.Turn
	switch {
	case !promises.Adjacent || call.Has(ProviderRun) || call.Result != nil:
		return InPlace
	case last != batch && last.Place.Record == at.Record && last.Place.Message == at.Message:
		return AfterText
	case last != batch:
		return AfterMessage
	case promises.OneMessage && len(batch.Results) > 0:
		previous := batch.Results[len(batch.Results)-1]
		inline := previous.Call != nil && previous.Call.Has(ProviderRun)
		if previous.Placement == Apart || !inline && previous.Place.Message != at.Message {
			return Apart
		}
	}
	return InPlace
}

func (b *Builder) attach(call *Call, result *Result) {
	if result.Call = call; call.Has(Observed) && b.arrival != nil {
		b.observeResult(call, result)
	}
	if call.Result == nil {
		call.Result = result
	}
	if result.duration.isKnown() && (result.Time == 0 || call.Has(Observed)) && call.Time != 0 {
		result.Time = call.Time + Time(result.duration.value())
	}
	if n := len(call.Turn.Results); n > 0 && b.wereWrittenTogether(call.Turn.Results[n-1], result) {
		call.Turn.Results[n-1].AtMost, result.AtMost = true, true
	}
	call.Turn.Results = grown(call.Turn.Results, len(call.Turn.Calls), result)
	b.touch(call.Turn)
}

// wereWrittenTogether spots two results of a batch whose time is when the slower one finished.
func (b *Builder) wereWrittenTogether(first, second *Result) bool {
	const moment = 2 * time.Millisecond
	if first.duration.isKnown() || second.duration.isKnown() || first.Call == second.Call {
		return false
	}
	latency, known := second.Latency()
	gap := time.Duration(second.Time - first.Time).Abs()
	if b.trace.Promises.CompletionOrder {
		return known && gap == 0 && first.Place.Record == second.Place.Record
	}
	isInCallOrder := first.Call != nil && first.Call.Issued < second.Call.Issued
	return known && (gap == 0 || isInCallOrder && gap <= min(moment, latency/100))
}

func (b *Builder) keepStray(result *Result) {
	turn := b.lastTurn()
	if turn == nil || len(turn.Calls) == 0 && turn.Role != Tool {
		turn = b.addTurn(TurnEvent{Role: Tool, Time: result.Time, Place: result.Place})
	}
	turn.Results = append(turn.Results, result)
	if result.ID != "" {
		put(&b.strays, callKey{result.ID, result.NumericID}, stray{result, turn})
	}
	b.touch(turn)
}

// adoptStray pairs a call with a result that was written before it.
func (b *Builder) adoptStray(call *Call) {
	found, ok := b.strays[call.key()]
	if !ok || found.turn.Rewound {
		return
	}
	delete(b.strays, call.key())
	result := found.result
	found.turn.Results = slices.DeleteFunc(slices.Clone(found.turn.Results), func(r *Result) bool { return r == result })
	b.touch(found.turn)
	result.Pairing = ByID
	if b.trace.Promises.Adjacent {
		result.Placement = BeforeCall
	}
	b.attach(call, result)
	slices.SortFunc(call.Turn.Results, byCompletion)
}

func byCompletion(a, b *Result) int { return cmp.Compare(a.Completed, b.Completed) }
func byTime(a, b *Result) int       { return cmp.Compare(a.Time, b.Time) }

// sortByTime puts a batch's results in the order in which they finished, where
// their times tell it and the log wrote them in another. It reports a change.
func (b *Builder) sortByTime(turn *Turn) bool {
	promises := b.trace.Promises
	return promises.Times && promises.CompletionOrder && b.trace.orderByTime(turn)
}

func (t *Trace) orderByTime(turn *Turn) bool {
	results := turn.Results
	if slices.IsSortedFunc(results, byTime) || slices.ContainsFunc(results, func(r *Result) bool { return r.Time == 0 }) {
		return false
	}
	ranks := make([]int32, len(results))
	for i, result := range results {
		ranks[i] = result.Completed
	}
	slices.SortStableFunc(results, byTime)
	for i, result := range results {
		result.Completed = ranks[i]
		t.Results[ranks[i]-1] = result
	}
	return true
}
