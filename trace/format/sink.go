package format

import (
	"sync"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Sink receives what a log holds, in the log's order: each trace, whole or as it grows, and each problem.
type Sink = engine.Sink

// Extent is the part of a log that a trace was read from: the offsets Start and End, and the Line of Start.
type Extent = engine.Extent

// Hooks are a Sink made of functions, for a caller that wants only a few. Any may be nil.
// They are called one at a time, in the log's order, with Lock held.
type Hooks struct {
	// Whole is given a trace that one record holds, and what it returns is called next. Without it, Begin and End are.
	Whole       func(*trace.Trace, Extent) (deliver func())
	Begin, Grow func(*trace.Trace)
	End         func(*trace.Trace, Extent)
	Problem     func(source.Problem)
	Report      func(line int, json string)
	Other       func(line int, text string)
	Pause       func() bool
	// Lock is held while traces change.
	Lock sync.Locker
}

// Read is ReadInto for Hooks.
func Read(log *source.Log, options Options, hooks Hooks) (rewritten bool) {
	return ReadInto(log, options, hookSink{hooks})
}

type hookSink struct{ hooks Hooks }

func (s hookSink) Resume() {
	if s.hooks.Lock != nil {
		s.hooks.Lock.Lock()
	}
}

func (s hookSink) Whole(t *trace.Trace, extent Extent) {
	if s.hooks.Whole != nil {
		s.hooks.Whole(t, extent)()
		return
	}
	s.Begin(t)
	s.End(t, extent)
}

func (s hookSink) Begin(t *trace.Trace) {
	if s.hooks.Begin != nil {
		s.hooks.Begin(t)
	}
}

func (s hookSink) Grow(t *trace.Trace) {
	if s.hooks.Grow != nil {
		s.hooks.Grow(t)
	}
}

func (s hookSink) End(t *trace.Trace, extent Extent) {
	if s.hooks.End != nil {
		s.hooks.End(t, extent)
	}
}

func (s hookSink) Problem(p source.Problem) {
	if s.hooks.Problem != nil {
		s.hooks.Problem(p)
	}
}

func (s hookSink) Report(line int, json string) bool {
	if s.hooks.Report != nil {
		s.hooks.Report(line, json)
	}
	return s.hooks.Report != nil
}

func (s hookSink) Other(line int, text string) {
	if s.hooks.Other != nil {
		s.hooks.Other(line, text)
	}
}

func (s hookSink) Pause() bool {
	if s.hooks.Lock != nil {
		defer s.hooks.Lock.Unlock()
	}
	return s.hooks.Pause == nil || s.hooks.Pause()
}
