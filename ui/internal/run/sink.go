package run

import (
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// Sink receives what a run finds. V is what it keeps of a trace, besides some text.
// The run holds the sink's lock around every call, except that of Summarise for a trace that is not watched.
type Sink[V any] interface {
	sync.Locker
	// Summarise reduces a trace that has ended. It is called on any goroutine, for several traces at once.
	Summarise(Ended) Summary[V]
	// Take is given the summaries in the order in which their traces start. A watched trace's comes when it ends.
	Take(Summary[V])
	Problem(source.Problem)
	// Pause is told how many more bytes have been read, whenever all that has come in is delivered. Returning false stops the run.
	Pause(read int64) (more bool)
}

// Watcher is a Sink that also follows traces while they grow.
type Watcher interface {
	// Watches chooses the inputs whose traces go to Grown. It needs no lock, and is not asked of one of many small files.
	Watches(inputs.Input) bool
	// Opened is told of a watched input that is about to be read.
	Opened(*Source)
	// Grown is given a trace whenever it has changed. It changes only while the lock is held.
	Grown(*Source, *analyze.Judge)
	// Absorbed is given a trace that went to Grown, and has become part of others. It will not be summarised.
	Absorbed(*analyze.Judge)
	// Settle ends a round of the calls above, before the lock is released.
	Settle()
	// PutAside asks whether a quiet trace may wait on disk. If so its judge is void, and the trace comes back with another.
	PutAside(*analyze.Judge, format.Extent) (allowed bool)
	// Other is given each line of a watched input that is part of no trace.
	Other(from *Source, line int, text string)
	// Superseded is told the name of a followed file that will be read again from its start.
	Superseded(name string)
}

// Merger is a Sink that also takes saved reports.
type Merger interface {
	// Merge is given each line of check's jsonl output. Like Summarise, it is called without the lock.
	Merge(json string) error
}

// Summary is what is left of a trace. Its text may wait on disk until the earlier traces have ended.
type Summary[V any] struct {
	Text  []byte
	Value V
}

// Source is an input that is being read.
type Source struct {
	inputs.Input
	Log *source.Log
	// Kept is set by a Watcher that will close the Log itself.
	Kept bool
	// Together reports that its traces may have been joined with those of other inputs.
	Together bool
}

func (s *Source) close() {
	if s.Log != nil && !s.Kept {
		s.Log.Close()
	}
}

// Ended is a trace that has ended.
type Ended struct {
	*analyze.Judge
	From   *Source
	Extent format.Extent
	// Watched reports that it went to Watcher.Grown.
	Watched bool
}
