package format

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// readExchange adds a request, a response or both to the thread that they go on from.
func (r *reader) readExchange(x *exchange) {
	ts := &r.threads
	th := ts.latest
	if x.request.history.Exists() {
		th = r.readRequest(x)
	} else if th == nil || !th.awaiting {
		th = r.startThread(x.dialect, x.sure, x.record)
	}
	th.learn(x.dialect, x.sure)
	th.describe(x.id, x.model)
	th.awaiting = x.reply == nil
	if x.reply != nil {
		th.closeRequest(true)
		ts.forget(th)
		th.readReply(x.reply)
		ts.remember(th)
	}
	ts.latest = th
}

func (r *reader) startThread(d *dialect, sure bool, start tape.Value) *thread {
	th := newThread(r.start(d.name, d.promises, start), d, sure)
	th.release = func() {
		if r.threads.forget(th); r.threads.latest == th {
			r.threads.latest = nil
		}
		if key := th.Trace().ID; r.threads.byKey[key] == th {
			delete(r.threads.byKey, key)
		}
	}
	return th
}

func (r *reader) readRequest(x *exchange) *thread {
	ts, o := &r.threads, outlineOf(x.dialect, x.request.history)
	th, from := ts.byResponse[x.request.previous], 0
	if th == nil {
		if th, from = ts.continuation(o, x.id); th != nil {
			th.compareResent(o.messages[:from])
			from = th.skipEcho(o, from)
		}
	}
	if th == nil {
		th = r.startThread(x.dialect, x.sure, x.record)
		th.held = x.request.held
		th.instruct(x.request.system)
	}
	ts.forget(th)
	th.learn(x.dialect, x.sure)
	th.key = ""
	th.appendHistory(x.request.history, from)
	th.closeRequest(x.sent)
	th.held = false
	th.folding = folding{arguments: th.arguments}
	for _, m := range o.messages {
		th.history = m.hash
		if th.sinceCall++; len(m.calls) > 0 {
			th.anchor, th.sinceCall = m.calls[len(m.calls)-1].id, 0
		}
	}
	th.anchor = strings.Clone(th.anchor)
	ts.remember(th)
	return th
}

func (th *thread) readReply(reply *reply) {
	const remembered = 40
	t := th.Trace()
	calls, turns := len(t.Calls), len(t.Turns)
	th.key = ""
	th.append(&reply.message, th.count)
	th.count++
	// A response's time is when it began, in whole seconds: it dates the turn, but times no call.
	for _, turn := range t.Turns[turns:] {
		if turn.Time == 0 {
			turn.Time = reply.time
		}
	}
	th.replied, th.replyID, th.replyText = slices.Clone(t.Calls[calls:]), strings.Clone(reply.id), ""
	for _, p := range reply.message.parts {
		if text := strings.TrimSpace(p.body.text()); p.kind == textPart && text != "" {
			th.replyText = strings.Clone(text[:min(len(text), remembered)])
		}
	}
}

func (th *thread) knownIDs(yield func(string) bool) {
	if isUniqueID(th.anchor) && !yield(th.anchor) {
		return
	}
	for _, call := range th.replied {
		if isUniqueID(call.ID) && !yield(call.ID) {
			return
		}
	}
}

func (ts *threads) remember(th *thread) {
	// Many runs may open with one prompt. Each is then known by its IDs, or is among the latest.
	const alike = 64
	if th.history != 0 {
		same := append(ts.byHistory[th.history], th)
		ts.byHistory[th.history] = same[max(0, len(same)-alike):]
	}
	for id := range th.knownIDs {
		ts.byCall[id] = th
	}
	if th.replyID != "" {
		ts.byResponse[th.replyID] = th
	}
}

func (ts *threads) forget(th *thread) {
	if same := slices.DeleteFunc(ts.byHistory[th.history], func(other *thread) bool { return other == th }); len(same) > 0 {
		ts.byHistory[th.history] = same
	} else {
		delete(ts.byHistory, th.history)
	}
	for id := range th.knownIDs {
		if ts.byCall[id] == th {
			delete(ts.byCall, id)
		}
	}
	if ts.byResponse[th.replyID] == th {
		delete(ts.byResponse, th.replyID)
	}
}

// readMessage adds a message that is a record of its own, bare or under a "message" key.
func (r *reader) readMessage(record tape.Value) bool {
	value := record
	d, sure := r.dialectOf(value)
	if d == nil {
		value = record.Get("message")
		if d, sure = r.dialectOf(value); d == nil {
			return false
		}
	}
	ts, key := &r.threads, conversationKey(record)
	th := ts.byKey[key]
	if key == "" && ts.latest != nil && len(ts.latest.replied) > 0 && ts.latest.hasOpenCall() {
		th = ts.latest
	}
	if th == nil || r.record.Item == 1 || key == "" && th.isRestartedBy(value) {
		th = r.startThread(d, sure == certain, record)
		th.describe(key, "")
		ts.byKey[th.Trace().ID] = th
	}
	th.learn(d, sure == certain)
	th.describe("", record.Get("model").Str())
	m := th.decode(value)
	if m.at = record; m.time == 0 {
		m.time = r.timeOf(record)
	}
	th.append(m, th.count)
	th.count++
	th.awaiting, ts.latest = true, th
	return true
}

// isRestartedBy reports whether a message repeats the instructions that opened the thread.
func (th *thread) isRestartedBy(value tape.Value) bool {
	t := th.Trace()
	if len(t.Turns) < 2 || t.Turns[0].Role != trace.System {
		return false
	}
	m := th.decode(value)
	return m.role == trace.System && len(m.parts) == 1 && m.parts[0].body.text() == t.Text(t.Turns[0].Text)
}
