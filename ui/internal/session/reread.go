package session

import (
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
)

// Judge is a trace with its findings, which the session keeps up to date. It may have to read the log again.
func (s *Session) Judge(i int) (*analyze.Judge, error) {
	if g := s.growing[s.entries[i].judge]; g != nil {
		g.opened = true
	}
	return s.judge(i, math.MaxInt64)
}

// Peek is Judge for a preview. It gives nil rather than keep the user waiting.
func (s *Session) Peek(i int) *analyze.Judge {
	const quickToRead = 1 << 20
	judge, _ := s.judge(i, quickToRead) // Opening the trace tells of a failure.
	return judge
}

func (s *Session) judge(i int, mostBytes int64) (*analyze.Judge, error) {
	const kept = 4
	e := s.entries[i]
	if e.judge != nil {
		return e.judge, nil
	}
	t, err := s.reread(i, mostBytes)
	if err != nil {
		return nil, err
	}
	if e.judge, s.reopened = s.job.Judge(t), append(s.reopened, e); len(s.reopened) > kept {
		s.reopened[0].judge, s.reopened = nil, s.reopened[1:]
	}
	return e.judge, nil
}

func (s *Session) reread(i int, mostBytes int64) (*trace.Trace, error) {
	e := s.entries[i]
	log := e.from.Log
	if log == nil {
		var err error
		if log, _, err = s.readWhole(e.from.Input); err != nil {
			return nil, err
		}
		if !log.IsInMemory() {
			e.from.Log = log
		}
	}
	// One record may hold several traces that nothing but their order tells apart.
	twins := 0
	for before := i - 1; before >= 0 && s.entries[before].from == e.from && s.entries[before].start == e.start; before-- {
		if other := s.entries[before]; other.line == e.line && other.id() == e.id() {
			twins++
		}
	}
	// Spans and subagents may lean on records before their own.
	for _, from := range []format.Extent{{Start: e.start, Line: int(e.startLine)}, {Line: 1}} {
		if e.end-from.Start > mostBytes {
			break
		}
		var found []*trace.Trace
		format.Read(log.Section(from.Start, from.Line, e.end), s.job.Options, format.Hooks{Begin: func(t *trace.Trace) {
			if t.Line == int(e.line) && len(found) < 1<<16 {
				found = append(found, t)
			}
		}})
		found = slices.DeleteFunc(found, func(t *trace.Trace) bool { return t.ID != e.id() })
		if twins < len(found) && len(found[twins].Calls) == int(e.calls) {
			return found[twins], nil
		}
	}
	return nil, fmt.Errorf("%s has changed since it was read: R reads it again", plain.Line(e.from.Name))
}

// readWhole reads a log that the session does not have open, and keeps it open.
func (s *Session) readWhole(input inputs.Input) (log *source.Log, traces []*trace.Trace, err error) {
	log, problem := input.Open()
	if log == nil {
		return nil, nil, problem
	}
	format.Read(log, s.job.Options, format.Hooks{Begin: func(t *trace.Trace) { traces = append(traces, t) }})
	if !log.IsInMemory() {
		s.logs = append(s.logs, log)
	}
	return log, traces, nil
}

// Subagent is the trace that a call started: one of the same log, of another input, or of a file that the log names.
func (s *Session) Subagent(parent *trace.Trace, call *trace.Call) (*analyze.Judge, error) {
	if child := parent.Subagent(call); child != nil {
		for judge, g := range s.growing {
			if judge.Trace() == child {
				g.opened = true
				return judge, nil
			}
		}
		return s.job.Judge(child), nil
	}
	referral := parent.Referral(call)
	for i, e := range s.entries {
		if referral.ID != "" && e.id() == referral.ID && (e.from.Name != parent.Source || int(e.line) != parent.Line || parent.ID != referral.ID) {
			return s.Judge(i)
		}
	}
	// A log may name any path, so only what lies beside or below it is opened.
	if directory := filepath.Dir(parent.Source); s.Path(parent) != "" && filepath.IsLocal(referral.File) {
		matches, _ := fs.Glob(os.DirFS(directory), path.Clean(referral.File))
		for _, match := range matches {
			if input := inputs.Expand([]string{filepath.Join(directory, match)}, nil)[0]; input.IsFile {
				if _, traces, _ := s.readWhole(input); len(traces) > 0 {
					return s.job.Judge(traces[0]), nil
				}
			}
		}
	}
	return nil, fmt.Errorf("the log of subagent %s is not beside this one: open both together", plain.Excerpt(referral.ID, 12))
}
