package session

import (
	"context"
	"maps"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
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

// loader is the session as the sink of one run.
type loader struct {
	*Session
	ctx     context.Context
	changed chan<- struct{}
}

func (s *Session) load(ctx context.Context, changed chan<- struct{}) {
	defer close(changed)
	run.Do(ctx, s.job, loader{s, ctx, changed})
	s.Lock()
	defer s.Unlock()
	s.progress.Done = true
	s.version++
}

func (loader) Watches(inputs.Input) bool { return true }

func (l loader) Opened(from *run.Source) {
	from.Kept = l.ctx.Err() == nil
	if from.Kept {
		l.logs = append(l.logs, from.Log)
	}
}

func (l loader) Grown(from *run.Source, judge *analyze.Judge) {
	l.takeUp(judge)
	if l.growing[judge] == nil {
		e := &entry{from: from, judge: judge}
		l.entries = append(l.entries, e)
		l.unseen++
		l.growing[judge] = &growth{entry: e, version: -1}
	}
}

// Absorbed takes a trace away as a rewrite of its file does, so that a screen that shows it gives way to the joined one.
func (l loader) Absorbed(judge *analyze.Judge) {
	l.takeUp(judge)
	g := l.growing[judge]
	delete(l.growing, judge)
	g.entry.leaveProfile()
	if l.absorbed == nil {
		l.absorbed = map[*entry]bool{}
	}
	l.absorbed[g.entry] = true
	if g.opened {
		l.rewritten[g.entry.from.Name] = l.epoch + 1
	}
}

// Settle takes the absorbed traces out. If no screen can have seen them, the others keep their numbers.
func (l loader) Settle() {
	if l.absorbed != nil {
		isAbsorbed := func(e *entry) bool { return l.absorbed[e] }
		if slices.ContainsFunc(l.entries[:len(l.entries)-l.unseen], isAbsorbed) {
			l.epoch++
		}
		l.entries = slices.DeleteFunc(l.entries, isAbsorbed)
	}
	l.absorbed, l.unseen = nil, 0
}

// ended is a trace, with what could be worked out of it without the lock.
type ended struct {
	run.Ended
	summary described
	hashes  string
}

func (l loader) Summarise(e run.Ended) run.Summary[*ended] {
	failures := l.tallies.add(e.Judge)
	return run.Summary[*ended]{Value: &ended{e, summarise(e.Judge, new(callTally), failures), hashIDs(e.Trace())}}
}

func (l loader) Take(summary run.Summary[*ended]) {
	done := summary.Value
	e, keep := l.entryFor(done.Ended)
	l.take(e, done.summary, done.hashes)
	e.start, e.end, e.startLine = done.Extent.Start, done.Extent.End, int32(done.Extent.Line)
	e.judge = nil
	// A trace that several files make cannot be read again from one.
	keep = keep || done.From.Together && done.Trace().Joined
	if keep && done.From.Kept {
		e.judge = done.Judge
	}
}

// entryFor also says whether the trace is worth holding: it is the first, or on the screen, or there is room.
func (l loader) entryFor(done run.Ended) (e *entry, keep bool) {
	l.takeUp(done.Judge)
	g := l.growing[done.Judge]
	if g == nil {
		e = &entry{from: done.From}
		l.entries = append(l.entries, e)
		return e, len(l.entries) == 1
	}
	delete(l.growing, done.Judge)
	weight := done.Trace().Weight()
	keep = g.opened || l.held+weight <= heldBudget
	if keep {
		l.held += weight
	}
	return g.entry, keep
}

func (l loader) Problem(p source.Problem) {
	if p.NotALog && p.Minor {
		l.skipped = append(l.skipped, p)
	} else if len(l.problems) < mostProblems {
		l.problems = append(l.problems, p)
	}
}

func (l loader) Pause(read int64) bool {
	l.progress.Read += read
	l.version++
	select {
	case l.changed <- struct{}{}:
	default:
	}
	return l.ctx.Err() == nil
}

func (l loader) Other(from *run.Source, line int, text string) {
	l.keepOther(Line{from.Name, line, text})
}

func (l loader) Superseded(name string) { l.forget(name) }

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
	maps.DeleteFunc(s.aside, func(_ *trace.Trace, e *entry) bool { return e.from.Name == name })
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
