package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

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
	r.flushStreams()
	ts, key := &r.threads, r.keyOf(record)
	th := ts.byKey[key]
	if key == "" && ts.latest != nil && len(ts.latest.replied) > 0 && ts.latest.hasOpenCall() {
		th = ts.latest
	}
	if th == nil || key == "" && th.isRestartedBy(d, value) {
		th = r.startThread(d, sure, record)
		if th.describe(key, ""); r.live {
			th.Observe(r.arrival)
		}
		ts.byKey[th.Trace().ID] = th
	}
	th.learn(d, sure)
	th.describe("", record.Get("model").Str())
	if sure < likely && th.dialect.claims(value) != foreign {
		d = th.dialect
	}
	m := th.decode(d, value)
	if m.at = record; m.time == 0 {
		m.time = r.timeOf(record)
	}
	th.append(m, th.count)
	th.count++
	th.awaiting, ts.latest = true, th
	return true
}

// isRestartedBy reports whether a message repeats the instructions that opened the thread.
func (th *thread) isRestartedBy(d *dialect, value tape.Value) bool {
	t := th.Trace()
	if len(t.Turns) < 2 || t.Turns[0].Role != trace.System {
		return false
	}
	m := th.decode(d, value)
	return m.role == trace.System && len(m.parts) == 1 && m.parts[0].body.text() == t.Text(t.Turns[0].Text)
}
