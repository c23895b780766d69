package format

import (
	"sync"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Sink receives what a log holds, in the log's order, on the goroutine of ReadInto.
// Traces change, and its other methods are called, only between a Resume and the next Pause.
type Sink interface {
	Resume()
	// Whole is given a trace that one record holds. It has ended.
	Whole(*trace.Trace, Extent)
	// Begin, Grow and End follow a trace that many records build.
	Begin(*trace.Trace)
	Grow(*trace.Trace)
	End(*trace.Trace, Extent)
	Problem(source.Problem)
	// Report is offered each line of check's own jsonl output. One that it does not take is not a log.
	Report(line int, json string) (taken bool)
	// Other is given each line or record that is part of no trace.
	Other(line int, text string)
	// Pause is called whenever all that has come in is read. Returning false stops the reading.
	Pause() (more bool)
}

// AsideSink is a Sink that lets the quiet traces of a busy log wait on disk. For any other they stay in memory.
type AsideSink interface {
	Sink
	// PutAside is asked of a trace that has begun, and whose growth has been told. If it is allowed, the trace has no
	// turns, calls or results until its next Grow or End, and then has new copies of them: drop what points to the old.
	// It may be asked again before either.
	PutAside(*trace.Trace, Extent) (allowed bool)
}

// Extent is the part of a log that a trace was read from.
type Extent struct {
	Start, End int64
	Line       int // of Start
}

// engineSink gives a Sink this package's Extent, which as an alias would be another type than the one released.
type engineSink struct{ Sink }

func (s engineSink) Whole(t *trace.Trace, extent engine.Extent) { s.Sink.Whole(t, Extent(extent)) }
func (s engineSink) End(t *trace.Trace, extent engine.Extent)   { s.Sink.End(t, Extent(extent)) }

func (s engineSink) PutAside(t *trace.Trace, extent engine.Extent) bool {
	sink, isAsked := s.Sink.(AsideSink)
	return isAsked && sink.PutAside(t, Extent(extent))
}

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
	// Join reads the log through a Joiner. Begin and End may then be given a trace that ends Absorbed.
	Join bool
	// PutAside is as in AsideSink. Without it, that is allowed unless Grow, Pause or Lock lets a trace be seen before it ends.
	PutAside func(*trace.Trace, Extent) (allowed bool)
}

// Read is ReadInto for Hooks.
func Read(log *source.Log, options Options, hooks Hooks) (rewritten bool) {
	if !hooks.Join {
		return ReadInto(log, options, hookSink{hooks})
	}
	joiner := &Joiner{Sink: hookSink{hooks}, Live: log.IsLive()}
	defer joiner.Close()
	return ReadInto(log, options, joiner)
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

func (s hookSink) PutAside(t *trace.Trace, extent Extent) bool {
	if s.hooks.PutAside != nil {
		return s.hooks.PutAside(t, extent)
	}
	return s.hooks.Grow == nil && s.hooks.Pause == nil && s.hooks.Lock == nil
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
