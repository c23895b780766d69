package ui

import (
	"fmt"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// clock is the time of the frame being made. Nothing ticks unless what is drawn asks for it.
type clock struct {
	now  time.Time
	live bool      // more input may come
	due  time.Time // when the next frame is wanted, or zero
}

func (c *clock) wakeAt(at time.Time) {
	if c.due.IsZero() || at.Before(c.due) {
		c.due = at
	}
}

func (s *scene) isLive() bool { return s.clock.live && !s.trace.Ended }

// waited is how long an open call of a live trace has run. Asking keeps its clock ticking.
func (s *scene) waited(call *trace.Call) (waited time.Duration, running bool) {
	// A time outside these is on another clock, such as one that counts from the start of a run.
	const skew, longest = 5 * time.Second, 30 * 24 * time.Hour
	waited = s.clock.now.Sub(time.Unix(0, int64(call.Time)))
	if !s.isLive() || call.Status() != trace.Pending || call.Has(trace.ProviderRun|trace.Deferred) || waited < -skew || waited > longest {
		return 0, false
	}
	waited = max(0, waited)
	step := time.Minute
	switch {
	case waited < time.Minute:
		step = time.Second / 10
	case waited < time.Hour:
		step = time.Second
	}
	s.clock.wakeAt(s.clock.now.Truncate(step).Add(step))
	return waited, true
}

func spellClock(waited time.Duration) string {
	if waited < time.Second {
		return fmt.Sprintf("%.1f s", waited.Seconds())
	}
	return plain.Duration(waited)
}

// spellWait follows the status of a call without a result. It is empty when there is nothing to add.
func (s *scene) spellWait(call *trace.Call) string {
	if waited, running := s.waited(call); running {
		return spellClock(waited)
	}
	if call.Has(trace.Expired) {
		return "after " + plain.Duration(s.trace.Patience)
	}
	return ""
}

// observedMark goes before a latency that was taken from the arrival of a live log's lines.
const observedMark = "~"

func isObserved(result *trace.Result) bool {
	_, known := result.Latency()
	return known && result.Call != nil && result.Call.Has(trace.Observed)
}

// spellLatency takes a result that may be nil.
func spellLatency(result *trace.Result, unknown string) string {
	if result == nil {
		return unknown
	}
	switch latency, known := result.Latency(); {
	case !known:
		return unknown
	case isObserved(result):
		return observedMark + plain.Duration(latency)
	default:
		return plain.Duration(latency)
	}
}
