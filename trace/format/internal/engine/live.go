package engine

import (
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// restAfter is how long a live log is quiet before what it left half-said is taken as it stands.
const restAfter = 400 * time.Millisecond

// liveLog is what the passing of time will change in a log that is still being written.
type liveLog struct {
	isLive  bool
	awaited []awaited // by deadline
	restAt  time.Time
	// restsAgain gives a sink that holds back what the first rest ended a later pause, at which to let it go.
	restsAgain bool
}

// awaited is a call of a live log, and when its result is overdue.
type awaited struct {
	conversation *message.Conversation
	call         *trace.Call
	deadline     time.Time
}

func (l *liveLog) takeFirst() awaited {
	first := l.awaited[0]
	l.awaited[0] = awaited{}
	l.awaited = l.awaited[1:]
	return first
}

// alarm fires when time alone has changed something. It is nil when nothing is due, so that an idle reader sleeps.
func (l *liveLog) alarm() <-chan time.Time {
	for len(l.awaited) > 0 && l.awaited[0].call.Status() != trace.Pending {
		l.takeFirst()
	}
	due := l.restAt
	if len(l.awaited) > 0 && (due.IsZero() || l.awaited[0].deadline.Before(due)) {
		due = l.awaited[0].deadline
	}
	if due.IsZero() {
		return nil
	}
	return time.After(time.Until(due))
}

func (r *reader) arrival() trace.Time {
	if r.record == nil || r.record.Arrived.IsZero() {
		return 0
	}
	return trace.Time(r.record.Arrived.UnixNano())
}

// await starts the timeout of the calls that a conversation has made since it was last looked at.
func (r *reader) await(c *openConversation) {
	calls := c.Trace().Calls
	if r.config.Timeout == 0 || !r.live.isLive || c.awaited == len(calls) {
		return
	}
	deadline := time.Now().Add(r.config.Timeout)
	for _, call := range calls[c.awaited:] {
		if call.Status() == trace.Pending {
			r.live.awaited = append(r.live.awaited, awaited{c.Conversation, call, deadline})
		}
	}
	c.awaited = len(calls)
}

func (r *reader) passTime(now time.Time) {
	l := &r.live
	for len(l.awaited) > 0 && !l.awaited[0].deadline.After(now) {
		overdue := l.takeFirst()
		if canExpire(overdue.call) && !overdue.conversation.Trace().Ended {
			overdue.conversation.Expire(overdue.call, r.config.Timeout)
		}
	}
	if !l.restAt.IsZero() && !l.restAt.After(now) {
		l.restAt = time.Time{}
		if l.restsAgain {
			l.restAt, l.restsAgain = now.Add(restAfter), false
		}
		r.rest()
	}
}

// rest takes a log that has gone quiet as it stands.
func (r *reader) rest() {
	r.streams.FlushFinished()
	for _, j := range r.config.Journals {
		if holder, ok := r.journals.readers[j].(QuietFlusher); ok {
			holder.FlushFinished()
		}
	}
	r.announce()
	for place := r.open.aside.Front(); place != nil; {
		c := place.Value.(*openConversation)
		place = place.Next()
		if c.unrested {
			c.TakeUp()
		}
	}
	for _, c := range r.open.list {
		c.Rest()
	}
}

// expireByLog gives up on the calls that were still open long after they were issued, by the log's own clock.
func expireByLog(c *message.Conversation, timeout time.Duration) {
	if timeout == 0 {
		return
	}
	t := c.Trace()
	var latest trace.Time
	for _, turn := range t.Turns {
		latest = max(latest, turn.Time)
	}
	for _, result := range t.Results {
		latest = max(latest, result.Time)
	}
	for _, call := range t.Calls {
		if call.Time != 0 && field.TimeBetween(call.Time, latest) > timeout {
			c.Expire(call, timeout)
		}
	}
}
