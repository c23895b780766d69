package history

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// AddMessage adds a message that is a record of its own, or is all that its record holds.
func (ts *Threads) AddMessage(record, value tape.Value, d *message.Dialect, confidence message.Confidence) {
	key := ts.Log.KeyOf(record)
	th := ts.byKey[key]
	if key == "" && ts.latest.inMemory() != nil && ts.latest.hasOpenReply() {
		th = ts.latest
	}
	th = th.inMemory()
	if th == nil || key == "" && th.isRestartedBy(d, value) {
		th = ts.start(d, confidence, record)
		th.Describe(key, "")
		ts.byKey[th.Trace().ID] = th
	}
	th.settleDialect(d, confidence)
	if value != record {
		// An agent writes each result in an envelope of its own as it comes, and joins them when it sends them.
		th.Trace().Promises.OneMessage = false
	}
	th.Describe("", record.Get("model").Str())
	if confidence < message.Likely && th.dialect.Claims(value) != message.Foreign {
		d = th.dialect
	}
	m := th.decode(d, value)
	m.At = record
	if m.Time == 0 {
		m.Time = ts.Log.TimeOf(record)
	}
	th.append(m, th.count)
	th.count++
	th.awaiting = true
	ts.latest = th
}

// hasOpenReply reports whether the thread's last response made calls, and some call still waits.
func (th *Thread) hasOpenReply() bool { return len(th.replied) > 0 && th.HasOpenCall() }

// isRestartedBy reports whether a message repeats the instructions that opened the thread.
func (th *Thread) isRestartedBy(d *message.Dialect, value tape.Value) bool {
	t := th.Trace()
	if len(t.Turns) < 2 || t.Turns[0].Role != trace.System {
		return false
	}
	m := th.decode(d, value)
	return m.Role == trace.System && len(m.Parts) == 1 && m.Parts[0].Body.Text() == t.Text(t.Turns[0].Text)
}
