package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// readExchange adds a request, a response or both to the thread that they go on from.
func (r *reader) readExchange(x *exchange) {
	ts := &r.threads
	th := ts.latest
	if x.request.snapshot && ts.byKey[x.id].holds(outlineOf(x.dialect, x.request.history)) {
		return
	}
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
		x.reply.time = cmp.Or(x.reply.time, x.time)
		th.readReply(x.reply)
		ts.remember(th)
	}
	if ts.latest = th; (x.request.snapshot || x.request.held) && x.id != "" {
		ts.byKey[th.Trace().ID] = th
	}
}

// holds reports whether the thread has all of a history already. Lists of snapshots often start with the newest.
func (th *thread) holds(o outline) bool {
	n := len(o.messages)
	return th != nil && n <= len(th.prefixes) && (n == 0 || th.prefixes[n-1] == o.messages[n-1].hash)
}

func (r *reader) startThread(d *dialect, sure confidence, start tape.Value) *thread {
	if ts := &r.threads; ts.byKey == nil {
		ts.byHistory, ts.byCall, ts.byResponse, ts.byKey = map[uint64][]*thread{}, map[string]*thread{}, map[string]*thread{}, map[string]*thread{}
	}
	th := newThread(r.start(d.name, d.promises, start), d, sure)
	th.Observe(nil) // The arrival of a request tells of its whole batch, and of no one call.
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
	if th == nil && x.request.held && x.request.id != "" {
		// Unless it is a retry, a request to a stored conversation holds only what is new.
		if stored := ts.byKey[x.id]; stored != nil && !stored.awaiting {
			th = stored
		}
	}
	if th == nil {
		if th, from = ts.continuation(o, x.id); th != nil {
			th.compareResent(o.messages[:from])
		}
	}
	if th == nil {
		th = r.startThread(x.dialect, x.sure, x.record)
		th.held = x.request.held
		th.instruct(x.request.system)
	} else {
		th.Trace().Folded = true
	}
	ts.forget(th)
	th.learn(x.dialect, x.sure)
	th.key = ""
	turns := len(th.Trace().Turns)
	th.appendNews(x.dialect, o, from)
	th.date(turns, x.time)
	th.closeRequest(x.sent)
	if x.request.page {
		th.closePage(x.request.hasMore)
	}
	th.held = false
	th.folding = folding{arguments: th.arguments}
	for _, m := range o.messages {
		if th.history = m.hash; x.request.snapshot {
			th.prefixes = append(th.prefixes, m.hash)
		}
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
	th.date(turns, reply.time)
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
		same := ts.byHistory[th.history]
		ts.byHistory[th.history] = append(same[max(0, len(same)+1-alike):], th)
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
