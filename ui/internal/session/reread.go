package session

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// Fetch is a trace that was asked for. Unless the session holds it, call Read without the lock, and then Result with it.
type Fetch struct {
	// Source names the log that is to be read.
	Source string

	session *Session
	job     run.Job
	epoch   int
	entry   *entry // nil for a subagent that is not among the session's traces
	find    func(context.Context) (*trace.Trace, error)

	opened *source.Log // by Read, until the session takes it over
	judge  *analyze.Judge
	err    error
}

func (s *Session) newFetch(name string) *Fetch {
	return &Fetch{Source: name, session: s, job: s.job, epoch: s.epoch}
}

// IsHeld reports that there is nothing to read.
func (f *Fetch) IsHeld() bool { return f.find == nil }

// Read reads and judges the trace. It touches nothing that the lock guards.
func (f *Fetch) Read(ctx context.Context) {
	if f.IsHeld() {
		return
	}
	t, err := f.find(ctx)
	f.err = cmp.Or(ctx.Err(), err)
	if f.err == nil {
		f.judge = f.job.Judge(t)
	}
}

// Result is the trace with its findings, which the session keeps up to date. It must follow every Read, and may be called again.
func (f *Fetch) Result() (*analyze.Judge, error) {
	s, opened := f.session, f.opened
	f.opened = nil
	if s.WasRewritten(f.Source, f.epoch) {
		if opened != nil {
			opened.Close()
		}
		return nil, fmt.Errorf("%s was read anew in the meantime: open the trace again", plain.Line(f.Source))
	}
	if opened != nil {
		s.logs = append(s.logs, opened)
	}
	if opened != nil && f.entry != nil {
		f.entry.from.Log = opened
	}
	if f.err == nil && f.entry != nil && f.entry.judge == nil {
		s.holdReread(f.entry, f.judge)
	}
	return f.judge, f.err
}

// holdReread keeps the last few traces that were read again.
func (s *Session) holdReread(e *entry, judge *analyze.Judge) {
	const kept = 4
	e.judge = judge
	s.reopened = append(s.reopened, e)
	if len(s.reopened) > kept {
		s.reopened[0].judge = nil
		s.reopened = s.reopened[1:]
	}
}

// Judge is Fetch, Read and Result at once, for a caller that can wait.
func (s *Session) Judge(i int) (*analyze.Judge, error) {
	f := s.Fetch(i)
	f.Read(context.Background())
	return f.Result()
}

// Fetch asks for a trace that is to be opened.
func (s *Session) Fetch(i int) *Fetch {
	if g := s.growing[s.entries[i].judge]; g != nil {
		g.opened = true
	}
	return s.fetch(i, math.MaxInt64)
}

// Peek is Fetch for a preview, which is not worth reading a long trace for. That gives an error.
func (s *Session) Peek(i int) *Fetch {
	const quickToRead = 1 << 20
	if g := s.growing[s.entries[i].judge]; g != nil {
		g.previewed = true
	}
	return s.fetch(i, quickToRead)
}

func (s *Session) fetch(i int, mostBytes int64) *Fetch {
	e := s.entries[i]
	f := s.newFetch(e.from.Name)
	if e.judge != nil {
		f.judge = e.judge
		return f
	}
	wanted, from, nth := *e, *e.from, s.lookalikesBefore(i)
	f.entry = e
	f.find = func(ctx context.Context) (t *trace.Trace, err error) {
		log := from.Log
		if log == nil {
			log, _, err = f.readWhole(ctx, from.Input)
		}
		if err != nil {
			return nil, err
		}
		return f.reread(ctx, log, &wanted, nth, mostBytes)
	}
	return f
}

// lookalikesBefore counts the traces of the same record that nothing but their order tells from this one.
func (s *Session) lookalikesBefore(i int) (count int) {
	e := s.entries[i]
	for _, other := range slices.Backward(s.entries[:i]) {
		if other.from != e.from || other.start != e.start {
			break
		}
		if other.line == e.line && other.id() == e.id() {
			count++
		}
	}
	return count
}

// reread finds the nth of the traces that look like an entry.
func (f *Fetch) reread(ctx context.Context, log *source.Log, e *entry, nth int, mostBytes int64) (*trace.Trace, error) {
	// Spans and subagents may depend on records before their own, so the second try is from the start.
	for _, from := range []format.Extent{{Start: e.start, Line: int(e.startLine)}, {Line: 1}} {
		if e.end-from.Start > mostBytes {
			break
		}
		var found []*trace.Trace
		f.scan(ctx, log.Section(from.Start, from.Line, e.end), func(t *trace.Trace) {
			if t.Line == int(e.line) && len(found) < 1<<16 {
				found = append(found, t)
			}
		})
		found = slices.DeleteFunc(found, func(t *trace.Trace) bool { return t.ID != e.id() || t.Absorbed })
		if nth < len(found) && len(found[nth].Calls) == int(e.calls) {
			return found[nth], nil
		}
	}
	return nil, fmt.Errorf("%s has changed since it was read: R reads it again", plain.Line(f.Source))
}

func (f *Fetch) scan(ctx context.Context, log *source.Log, begin func(*trace.Trace)) {
	format.Read(log, f.job.Options, format.Hooks{
		Join:     true,
		Begin:    begin,
		PutAside: func(*trace.Trace, format.Extent) bool { return true },
		Pause:    func() bool { return ctx.Err() == nil },
	})
}

// readWhole reads a log that the session does not have open, and keeps it open if it is of use.
func (f *Fetch) readWhole(ctx context.Context, input inputs.Input) (log *source.Log, traces []*trace.Trace, err error) {
	log, problem := input.Open()
	if log == nil {
		return nil, nil, problem
	}
	f.scan(ctx, log, func(t *trace.Trace) { traces = append(traces, t) })
	traces = slices.DeleteFunc(traces, func(t *trace.Trace) bool { return t.Absorbed })
	if len(traces) == 0 || ctx.Err() != nil {
		log.Close()
	} else if !log.IsInMemory() {
		f.opened = log
	}
	return log, traces, ctx.Err()
}

// Subagent asks for the trace that a call started: one of the same log, of another input, or of a file that the log names.
func (s *Session) Subagent(parent *trace.Trace, call *trace.Call) *Fetch {
	f := s.newFetch(parent.Source)
	if child := parent.Subagent(call); child != nil {
		for judge, g := range s.growing {
			if judge.Trace() == child {
				g.opened, f.judge = true, judge
				return f
			}
		}
		f.find = func(context.Context) (*trace.Trace, error) { return child, nil }
		return f
	}
	referral := parent.Referral(call)
	at := slices.IndexFunc(s.entries, func(e *entry) bool {
		isParent := e.from.Name == parent.LogName() && int(e.line) == parent.Line && e.id() == parent.ID
		return referral.ID != "" && e.id() == referral.ID && !isParent
	})
	if at >= 0 {
		return s.Fetch(at)
	}
	parentPath := s.Path(parent)
	f.find = func(ctx context.Context) (*trace.Trace, error) { return f.readBeside(ctx, parentPath, referral) }
	return f
}

// readBeside opens only what lies beside or below the parent's file, since a log may name any path.
func (f *Fetch) readBeside(ctx context.Context, parentPath string, referral trace.Referral) (*trace.Trace, error) {
	directory := filepath.Dir(parentPath)
	var matches []string
	if parentPath != "" && filepath.IsLocal(referral.File) {
		matches, _ = fs.Glob(os.DirFS(directory), path.Clean(referral.File))
	}
	for _, match := range matches {
		input := inputs.Expand([]string{filepath.Join(directory, match)}, nil)[0]
		if !input.IsFile {
			continue
		}
		if _, traces, _ := f.readWhole(ctx, input); len(traces) > 0 {
			return traces[0], nil
		}
	}
	return nil, fmt.Errorf("the log of subagent %s is not beside this one: open both together", plain.Excerpt(referral.ID, 12))
}
