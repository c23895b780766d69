package pane

import (
	"fmt"
	"time"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// Waited is how long an open call of a live trace has run. Asking keeps its clock ticking.
func (v View) Waited(call *trace.Call) (waited time.Duration, running bool) {
	// A time outside these is on another clock, such as one that counts from the start of a run.
	const skew, longest = 5 * time.Second, 30 * 24 * time.Hour
	waited = v.state.clock.Now.Sub(time.Unix(0, int64(call.Time)))
	isAwaited := call.Status() == trace.Pending && !call.Has(trace.ProviderRun|trace.Deferred)
	isOnOurClock := -skew <= waited && waited <= longest
	if !v.IsLive() || !isAwaited || !isOnOurClock {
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
	v.state.clock.WakeAt(v.state.clock.Now.Truncate(step).Add(step))
	return waited, true
}

// SpellClock spells a time that is running.
func SpellClock(waited time.Duration) string {
	if waited < time.Second {
		return fmt.Sprintf("%.1f s", waited.Seconds())
	}
	return plain.Duration(waited)
}

// SpellWait follows the status of a call without a result. It is empty when there is nothing to add.
func (v View) SpellWait(call *trace.Call) string {
	if waited, running := v.Waited(call); running {
		return SpellClock(waited)
	}
	if call.Has(trace.Expired) {
		return "after " + plain.Duration(v.Trace.Patience)
	}
	return ""
}

// ObservedMark goes before a latency that was taken from the arrival of a live log's lines.
const ObservedMark = "~"

// IsObserved reports whether a result has such a latency.
func IsObserved(result *trace.Result) bool {
	_, known := result.Latency()
	return known && result.Call != nil && result.Call.Has(trace.Observed)
}

// SpellLatency takes a result that may be nil.
func SpellLatency(result *trace.Result, unknown string) string {
	if result == nil {
		return unknown
	}
	switch latency, known := result.Latency(); {
	case !known:
		return unknown
	case result.AtMost:
		return "≤" + plain.Duration(latency)
	case IsObserved(result):
		return ObservedMark + plain.Duration(latency)
	default:
		return plain.Duration(latency)
	}
}
