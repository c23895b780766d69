package session

import (
	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

func (s *Session) load(list []inputs.Input) {
	defer close(s.changed)
	s.Lock()
	for _, input := range list {
		s.progress.Total += input.Size
	}
	s.Unlock()
	for _, input := range list {
		s.loadInput(input)
	}
	s.Lock()
	defer s.Unlock()
	s.progress.Done = true
}

func (s *Session) loadInput(input inputs.Input) {
	log, problem := input.Open()
	s.Lock()
	if log == nil {
		s.problems = append(s.problems, problem)
		s.Unlock()
		return
	}
	s.logs, s.paths[input.Name] = append(s.logs, log), input.IsFile
	before := s.progress.Read
	s.Unlock()
	growing := map[*trace.Trace]*entry{}
	format.Read(log, s.options, format.Hooks{
		Lock: s,
		Whole: func(t *trace.Trace, _ source.Record) func() {
			e := &entry{judge: analyze.NewJudge(t)}
			e.judge.Update()
			return func() { s.entries = append(s.entries, e) }
		},
		Begin: func(t *trace.Trace) {
			growing[t] = &entry{judge: analyze.NewJudge(t)}
			s.entries = append(s.entries, growing[t])
		},
		Grow: func(t *trace.Trace) { growing[t].judge.Update() },
		End: func(t *trace.Trace) {
			growing[t].judge.Update()
			delete(growing, t)
		},
		Problem: func(p source.Problem) { s.problems = append(s.problems, input.Weigh(p)) },
		Pause: func() bool {
			read, _ := log.Progress()
			s.progress.Read = before + read
			s.signal()
			return !s.closed
		},
	})
}
