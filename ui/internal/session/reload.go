package session

import (
	"slices"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// HasChanged reports whether a file has changed since it was read. If it did more than grow, its
// traces give no more text, which would be shifted fragments. A followed file is kept up with instead.
func (s *Session) HasChanged(name string) bool {
	if s.job.Follow {
		return false
	}
	for _, log := range s.logs {
		if log.Name() == name && log.Verify() != nil {
			return true
		}
	}
	at := slices.IndexFunc(s.job.Inputs, func(in inputs.Input) bool { return in.Name == name })
	return at >= 0 && s.job.Inputs[at].HasChanged()
}

// CanReload reports whether the inputs are all read, and can be read a second time.
func (s *Session) CanReload() bool { return s.progress.Done && !s.progress.Live }

// Reload takes every trace away, and begins to read the inputs again. It needs CanReload.
func (s *Session) Reload() {
	s.stop()
	for _, log := range s.logs {
		log.Close()
	}
	s.entries, s.reopened, s.logs, s.held = nil, nil, nil, 0
	s.problems, s.skipped, s.others, s.dropped = nil, nil, nil, 0
	s.profiles, s.labels = profiles{}, labelCodes{}
	s.tallies.forget("")
	s.epoch++
	s.version++
	s.reloaded = s.epoch
	s.job.Inputs = slices.Clone(s.job.Inputs)
	for i, input := range s.job.Inputs {
		s.job.Inputs[i] = input.Relisted()
	}
	s.begin()
}
