package session

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// Ended traces are kept while they weigh no more than this together. The rest are read again when they are opened.
const heldBudget = 32 << 20

// Problems and other lines are kept up to these counts.
const (
	mostProblems = 100_000
	mostOthers   = 10_000
)

func (s *Session) load(ctx context.Context, changed chan<- struct{}) {
	defer close(changed)
	pass := run.Run{
		Job: s.job, Lock: s, Ended: s.conclude, Grown: s.noteGrowth, Superseded: s.forget, Other: s.noteOther,
		Watch: func(inputs.Input) bool { return true },
		Opened: func(from *run.Source) {
			if from.Kept = ctx.Err() == nil; from.Kept {
				s.logs = append(s.logs, from.Log)
			}
		},
		Problem: func(p source.Problem) {
			if p.NotALog && p.Minor {
				s.skipped = append(s.skipped, p)
			} else if len(s.problems) < mostProblems {
				s.problems = append(s.problems, p)
			}
		},
		Pause: func(read int64) bool {
			s.progress.Read += read
			s.version++
			select {
			case changed <- struct{}{}:
			default:
			}
			return ctx.Err() == nil
		},
	}
	pass.Do(ctx)
	s.Lock()
	defer s.Unlock()
	s.progress.Done = true
	s.version++
}

func (s *Session) noteGrowth(from *run.Source, judge *analyze.Judge) {
	if s.growing[judge] == nil {
		e := &entry{from: from, judge: judge}
		s.entries, s.growing[judge] = append(s.entries, e), &growth{entry: e, version: -1}
	}
}

// conclude does what it can of the work without the lock.
func (s *Session) conclude(ended run.Ended) run.Outcome {
	s.tallies.add(ended.Judge)
	described, hashes := summarise(ended.Judge, new(toolSet)), hashIDs(ended.Trace())
	return run.Outcome{Then: func() {
		e, keep := &entry{from: ended.From}, len(s.entries) == 0
		if g := s.growing[ended.Judge]; g != nil {
			delete(s.growing, ended.Judge)
			weight := ended.Trace().Weight()
			if e, keep = g.entry, g.opened || s.held+weight <= heldBudget; keep {
				s.held += weight
			}
		} else {
			s.entries = append(s.entries, e)
		}
		e.take(described, hashes, &s.profiles)
		e.start, e.end, e.startLine = ended.Extent.Start, ended.Extent.End, int32(ended.Extent.Line)
		if e.judge = nil; keep && ended.From.Kept {
			e.judge = ended.Judge
		}
	}}
}

func (s *Session) noteOther(from *run.Source, line int, text string) {
	const kept = 1000
	if len(s.others) == 2*mostOthers {
		s.others, s.dropped = slices.Clone(s.others[mostOthers:]), s.dropped+mostOthers
	}
	s.others = append(s.others, Line{from.Name, line, strings.Clone(text[:min(len(text), kept)])})
}

// forget drops what a file held, before it is read again.
func (s *Session) forget(name string) {
	s.epoch++
	s.version++
	s.rewritten[name] = s.epoch
	s.entries = slices.DeleteFunc(s.entries, func(e *entry) bool {
		if e.from.Name == name {
			e.leaveProfile()
		}
		return e.from.Name == name
	})
	maps.DeleteFunc(s.growing, func(_ *analyze.Judge, g *growth) bool { return g.entry.from.Name == name })
	isOfFile := func(p source.Problem) bool { return p.Source == name }
	s.problems, s.skipped = slices.DeleteFunc(slices.Clone(s.problems), isOfFile), slices.DeleteFunc(slices.Clone(s.skipped), isOfFile)
	s.others = slices.DeleteFunc(slices.Clone(s.others), func(l Line) bool { return l.Source == name })
	s.logs = slices.DeleteFunc(s.logs, func(log *source.Log) bool {
		if log.Name() == name {
			log.Close()
		}
		return log.Name() == name
	})
	s.tallies.forget(name)
}
