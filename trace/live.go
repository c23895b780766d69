package trace

import "time"

// Observe gives the builder a clock that tells when the record being read arrived, or zero.
// Calls without a time of their own are then timed by it.
func (b *Builder) Observe(arrival func() Time) { b.arrival = arrival }

func (b *Builder) observeCall(call *Call) {
	if b.arrival == nil || call.Time != 0 || b.trace.Promises.Times {
		return
	}
	if call.Time = b.arrival(); call.Time != 0 {
		call.Traits |= Observed
	}
}

func (b *Builder) observeResult(call *Call, result *Result) {
	// Records that come closer together than this may have been waiting in a pipe.
	const resolution = 10 * time.Millisecond
	switch waited := time.Duration(b.arrival() - call.Time); {
	case result.duration.isKnown() && call.Result == nil:
		call.Traits &^= Observed
	case !result.duration.isKnown() && waited >= resolution:
		result.duration = state(waited)
	}
}

// Expire gives up on a call that has waited for its result for so long. A result may still come.
func (b *Builder) Expire(call *Call, after time.Duration) {
	if call.Status() == Pending && !call.Has(ProviderRun) {
		call.Traits |= Expired
		b.trace.Patience = after
		b.Settle(call, Timeout)
	}
}

// Rest says that a live log has gone quiet, so its last turn can be judged as it stands.
func (b *Builder) Rest() {
	if last := b.lastTurn(); last != nil && !last.Rested && len(last.Results) > 0 {
		last.Rested = true
		b.touch(last)
	}
}
