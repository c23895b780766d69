package join

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

// absorb gives up the calls of a tool log that transcripts hold. A log that says what they do not stays whole, so that all is judged.
func (s *side) absorb() (rest *trace.Trace) {
	// The transcript would hide that the tool answered twice.
	twice := map[*trace.Call]bool{}
	for _, result := range s.Results {
		if result.IsDuplicate() {
			twice[result.Call] = true
		}
	}
	rest = s.Without(func(call *trace.Call) bool { return s.links[call] != nil && !twice[call] })
	isEmpty := len(rest.Calls)+len(rest.Results) == 0
	if len(rest.Calls) == len(s.Calls) || s.hasMessages() && (!isEmpty || !s.handOverMessages()) {
		return nil
	}
	s.Absorbed = true
	if isEmpty {
		return nil
	}
	return rest
}

func (s *side) hasMessages() bool {
	return slices.ContainsFunc(s.Turns, func(turn *trace.Turn) bool { return !turn.Text.IsEmpty() })
}

// IsRedundant reports a tool log whose calls and messages are all in transcripts that are still open.
func (l *Ledger) IsRedundant(t *trace.Trace) bool {
	s := l.sides[t]
	if s == nil || !s.isLog {
		return false
	}
	mayWait := func(call *trace.Call) bool { return s.links[call] == nil || s.links[call].said.Ended }
	if slices.ContainsFunc(s.Calls, mayWait) {
		return false
	}
	last := s.Calls[len(s.Calls)-1]
	return !s.hasMessages() || len(s.missingFrom(s.links[last].said.side)) == 0
}

// missingFrom lists the tool log's turns whose text a transcript lacks.
func (s *side) missingFrom(transcript *side) []*trace.Turn {
	said := map[string]bool{}
	for _, turn := range transcript.Turns {
		said[strings.TrimSpace(transcript.Text(turn.Text))] = true
	}
	return slices.DeleteFunc(slices.Clone(s.Turns), func(turn *trace.Turn) bool {
		return turn.Text.IsEmpty() || said[strings.TrimSpace(s.Text(turn.Text))]
	})
}

// handOverMessages reports whether the transcript has all that the tool log says. It gives it the
// turns after the last call, as a request that holds the results was sent before their answer came.
func (s *side) handOverMessages() bool {
	last := s.Calls[len(s.Calls)-1]
	transcript := s.links[last].said.side
	missing := s.missingFrom(transcript)
	if len(missing) == 0 {
		return true
	}
	canContinue := transcript.Ended && !transcript.removed && transcript.LogName() == s.LogName() && len(transcript.Calls) == len(s.Calls)
	if !canContinue || missing[0].Index <= last.Turn.Index {
		return false
	}
	for _, turn := range missing {
		transcript.Continue(s.Trace, turn)
	}
	return true
}
