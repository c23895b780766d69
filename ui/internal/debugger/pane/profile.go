package pane

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
)

// profiling keeps the latest whole profile on the screen while the next is made.
type profiling struct {
	whole, next *profile.Profile
	version     int // of the trace when next was begun
}

// AdvanceProfile does one frame's share of the counting, and reports whether more is left.
func (s *State) AdvanceProfile(timesOnly bool) (unfinished bool) {
	const itemsPerFrame, timesPerFrame = 1 << 12, 1 << 16
	p, t, items := &s.profiling, s.judge.Trace(), itemsPerFrame
	// Each count starts afresh, so a long trace of a saved log is left until it is all loaded.
	if !t.Ended && !s.clock.Live && len(t.Turns)+len(t.Calls) > itemsPerFrame {
		p.whole, p.next = nil, nil
		return false
	}
	serves := func(made *profile.Profile) bool { return made != nil && (timesOnly || !made.TimesOnly) }
	if !serves(p.next) {
		if p.next == nil && serves(p.whole) && p.version == t.Version() {
			return false
		}
		p.next, p.version = &profile.Profile{TimesOnly: timesOnly}, t.Version()
	}
	if p.next.TimesOnly {
		items = timesPerFrame
	}
	if p.next.Advance(t, items) {
		p.whole, p.next = p.next, nil
	}
	return p.next != nil || p.version != t.Version()
}

// Profile is nil until a long trace has been counted, and may lag behind one that grows. It has only times until more is asked for.
func (v View) Profile() *profile.Profile { return v.state.profiling.whole }

// Failures are the calls that failed, in issue order.
func (v View) Failures() []*trace.Call { return v.state.failures }

// findFailures lists the failed calls again, from one turn on.
func (s *State) findFailures(from int) {
	calls := s.judge.Trace().Calls
	s.failures = s.failures[:CallsBefore(s.failures, from)]
	for _, call := range calls[CallsBefore(calls, from):] {
		if profile.HasFailed(call) {
			s.failures = append(s.failures, call)
		}
	}
}

// Lead is where a line of an Index leads.
type Lead struct {
	Pane   Name
	Filter Filter
	// To is what to select there. If it is empty, that is the first call that the filter shows.
	To Selection
}

// Index is a pane whose lines lead to calls in other panes.
type Index interface {
	Lead() (Lead, bool)
}
