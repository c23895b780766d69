package history

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// AddExchange adds a request, a response or both to the thread that they go on from.
func (ts *Threads) AddExchange(x *message.Exchange) {
	if x.Request.Snapshot && ts.byKey[x.ID].inMemory().holds(ts.outlineOf(x.Dialect, x.Request.History)) {
		return
	}
	var th *Thread
	if x.Request.History.Exists() {
		th = ts.addRequest(x)
	} else {
		th = ts.awaitingResponse(x)
	}
	th.settleDialect(x.Dialect, x.Confidence)
	th.Describe(x.ID, x.Model)
	th.NoteRefusal(x.Failure)
	th.awaiting = x.Reply == nil
	if x.Reply != nil {
		th.CloseRequest(true)
		ts.forget(th)
		x.Reply.Time = cmp.Or(x.Reply.Time, x.Time)
		th.noteProvider(x)
		th.readReply(x.Reply)
		th.Trace().Accepted = int32(len(th.Trace().Calls))
		ts.remember(th)
	}
	ts.latest = th
	if name := th.Trace().ID; name != "" {
		ts.lastNamed[name] = th
	}
	if x.ID != "" && (x.Request.Snapshot || x.Request.ServerHolds) {
		ts.byKey[th.Trace().ID] = th
	}
}

// awaitingResponse is the thread of a response that is logged apart from its request.
func (ts *Threads) awaitingResponse(x *message.Exchange) *Thread {
	for _, th := range []*Thread{ts.lastNamed[x.ID], ts.latest} {
		if th != nil && th.awaiting {
			return th.inMemory()
		}
	}
	return ts.startExchange(x)
}

// holds reports whether the thread has all of a history already. Lists of snapshots often start with the newest.
func (th *Thread) holds(o outline) bool {
	n := len(o.messages)
	if th == nil || n > len(th.prefixes) {
		return false
	}
	return n == 0 || th.prefixes[n-1] == o.messages[n-1].hash
}

func (ts *Threads) startExchange(x *message.Exchange) *Thread {
	th := ts.start(x.Dialect, x.Confidence, x.Record)
	x.Labels(th.Label)
	th.Observe(nil) // The arrival of a request tells of its whole batch, and of no one call.
	th.Unobserved = true
	th.SharesName = !x.Request.ServerHolds && !x.Request.Snapshot
	return th
}

// storedThread is the thread whose history the server holds for a request, or nil.
func (ts *Threads) storedThread(x *message.Exchange) *Thread {
	if th := ts.byResponse[x.Request.Previous]; th != nil {
		return th
	}
	// Unless it is a retry, a request to a stored conversation holds only what is new.
	isStored := x.Request.ServerHolds && x.Request.ID != ""
	if th := ts.byKey[x.ID]; isStored && th != nil && !th.awaiting {
		return th
	}
	return nil
}

func (ts *Threads) addRequest(x *message.Exchange) *Thread {
	o := ts.outlineOf(x.Dialect, x.Request.History)
	o.withoutReasoning = x.Request.NoReasoning
	th, from := ts.storedThread(x).inMemory(), 0
	if th == nil {
		th, from = ts.continuation(o, x.ID)
	}
	if th == nil {
		ts.Log.CheckNew(x.Record.Line(), o.marks(x))
		th = ts.startExchange(x)
		th.serverHolds = x.Request.ServerHolds
		th.addInstructions(x.Request.System)
	} else {
		th.compareResent(o.messages[:from])
		th.Trace().Folded = true
	}
	ts.forget(th)
	th.settleDialect(x.Dialect, x.Confidence)
	th.key = ""
	turns, results := len(th.Trace().Turns), len(th.Trace().Results)
	th.noteProvider(x)
	th.DeclareTools(x.Request.Tools)
	th.appendNew(x.Dialect, o, from)
	th.Declare(th.Declared(), true)
	th.boundLatencies(results, x.Time)
	th.SetTurnTimes(turns, x.Time)
	th.CloseRequest(x.Sent)
	if x.Request.Page {
		th.closePage(x.Request.HasMore)
	}
	th.serverHolds = false
	th.noteRequest(o, x.Request.Snapshot)
	ts.remember(th)
	return th
}

// boundLatencies times new results by their request: they came after the response that made their calls, and before this.
func (th *Thread) boundLatencies(from int, sent trace.Time) {
	if time.Duration(sent)%time.Second == 0 && sent != 0 {
		sent += trace.Time(time.Second) // The clock may count whole seconds.
	}
	for _, result := range th.Trace().Results[from:] {
		if call := result.Call; call != nil && call.Turn.Time != 0 && call.Turn.Time < sent && slices.Contains(th.replied, call) {
			th.Bound(result, field.TimeBetween(call.Turn.Time, sent))
		}
	}
}

// noteRequest keeps what the next request will be known by.
func (th *Thread) noteRequest(o outline, isSnapshot bool) {
	th.lastExchange = lastExchange{arguments: th.arguments}
	for _, m := range o.messages {
		th.history = m.hash
		if isSnapshot {
			th.prefixes = append(th.prefixes, m.hash)
		}
		th.sinceCall++
		if len(m.calls) > 0 {
			th.lastCallID, th.sinceCall = m.calls[len(m.calls)-1].ID, 0
		}
	}
	th.lastCallID = strings.Clone(th.lastCallID)
}

func (th *Thread) readReply(reply *message.Reply) {
	const remembered = 40
	t := th.Trace()
	calls, turns := len(t.Calls), len(t.Turns)
	th.key = ""
	th.markReasoned(&reply.Message)
	th.append(&reply.Message, th.count)
	th.count++
	th.SetTurnTimes(turns, reply.Time)
	th.replied = slices.Clone(t.Calls[calls:])
	th.replyID, th.replyText = strings.Clone(reply.ID), ""
	for _, p := range reply.Message.Parts {
		if text := strings.TrimSpace(p.Body.Text()); p.Kind == message.TextPart && text != "" {
			th.replyText = strings.Clone(text[:min(len(text), remembered)])
		}
	}
}
