package format

import (
	"time"

	"github.com/crosswire-tui/crosswire/trace"
)

// restAfter is how long a live log is quiet before what it left half-said is taken as it stands.
const restAfter = 400 * time.Millisecond

// rester is a journalReader that can let go of some of what it holds back when a live log goes quiet.
type rester interface {
	rest()
}

// awaited is a call of a live log, and when its result is overdue.
type awaited struct {
	conversation *conversation
	call         *trace.Call
	deadline     time.Time
}

func (r *reader) arrival() trace.Time {
	if r.record == nil || r.record.Arrived.IsZero() {
		return 0
	}
	return trace.Time(r.record.Arrived.UnixNano())
}

// await starts the clock of the calls that a conversation has made since it was last looked at.
func (r *reader) await(c *conversation) {
	calls := c.Trace().Calls
	if r.timeout == 0 || !r.live || c.awaited == len(calls) {
		return
	}
	deadline := time.Now().Add(r.timeout)
	for _, call := range calls[c.awaited:] {
		if call.Status() == trace.Pending {
			r.awaited = append(r.awaited, awaited{c, call, deadline})
		}
	}
	c.awaited = len(calls)
}

// alarm fires when time alone has changed something. It is nil when nothing is due, so that an idle reader sleeps.
func (r *reader) alarm() <-chan time.Time {
	for len(r.awaited) > 0 && r.awaited[0].call.Status() != trace.Pending {
		r.awaited[0], r.awaited = awaited{}, r.awaited[1:]
	}
	due := r.restAt
	if len(r.awaited) > 0 && (due.IsZero() || r.awaited[0].deadline.Before(due)) {
		due = r.awaited[0].deadline
	}
	if due.IsZero() {
		return nil
	}
	return time.After(time.Until(due))
}

func (r *reader) passTime(now time.Time) {
	for len(r.awaited) > 0 && !r.awaited[0].deadline.After(now) {
		if overdue := r.awaited[0]; !overdue.conversation.Trace().Ended {
			overdue.conversation.Expire(overdue.call, r.timeout)
		}
		r.awaited[0], r.awaited = awaited{}, r.awaited[1:]
	}
	if r.restAt.IsZero() || r.restAt.After(now) {
		return
	}
	r.restAt = time.Time{}
	r.flushStreamsWhere(func(s *streamed) bool { return s.finished })
	for _, j := range r.journals {
		if holder, ok := r.journalReaders[j].(rester); ok {
			holder.rest()
		}
	}
	r.announce()
	for _, c := range r.open {
		c.Rest()
	}
}

// expireByLog gives up on the calls that were still open long after they were issued, by the log's own clock.
func (r *reader) expireByLog(c *conversation) {
	t := c.Trace()
	if r.timeout == 0 {
		return
	}
	var latest trace.Time
	for _, turn := range t.Turns {
		latest = max(latest, turn.Time)
	}
	for _, result := range t.Results {
		latest = max(latest, result.Time)
	}
	for _, call := range t.Calls {
		if call.Time != 0 && timeBetween(call.Time, latest) > r.timeout {
			c.Expire(call, r.timeout)
		}
	}
}
