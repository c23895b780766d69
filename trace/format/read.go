package format

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Options say how to read a log. The zero value detects the format.
type Options struct {
	From string // a name from List
	Map  *Map   // the fields of a format of the user's own
	// Timeout is how long a call may wait for its result. Zero is for ever.
	Timeout time.Duration
}

// Validate reports an option that no log could be read with.
func (o Options) Validate() error {
	_, err := o.detector()
	return err
}

// Extent is the part of a log that a trace was read from.
type Extent struct {
	Start, End int64
	Line       int // of Start
}

func extentOf(record *source.Record) Extent {
	return Extent{record.Offset - int64(len(record.Prefix)), record.Offset + int64(len(record.Text)), record.Line}
}

// Hooks receive what Read finds. Any may be nil. All but Whole are called one
// at a time, in the log's order, with Lock held.
type Hooks struct {
	// Whole is given a trace that one record holds, on any goroutine, so that traces
	// can be judged on all cores. What it returns is called in the log's order.
	Whole func(*trace.Trace, Extent) (deliver func())
	// Begin, Grow and End follow a trace that many records build.
	Begin, Grow func(*trace.Trace)
	End         func(*trace.Trace, Extent)
	Problem     func(source.Problem)
	// Report is given each line of check's own jsonl output. Without it, such a line is not a log.
	Report func(line int, json string)
	// Other is given each line or record that is part of no trace.
	Other func(line int, text string)
	// Pause is called whenever all that has come in is read. Returning false stops the reading.
	Pause func() bool
	// Lock is held while traces change.
	Lock sync.Locker
}

func (h Hooks) withDefaults() Hooks {
	for _, hook := range []*func(*trace.Trace){&h.Begin, &h.Grow} {
		if *hook == nil {
			*hook = func(*trace.Trace) {}
		}
	}
	if h.End == nil {
		h.End = func(*trace.Trace, Extent) {}
	}
	if h.Whole == nil {
		h.Whole = func(t *trace.Trace, extent Extent) func() { return func() { h.Begin(t); h.End(t, extent) } }
	}
	if h.Problem == nil {
		h.Problem = func(source.Problem) {}
	}
	if h.Other == nil {
		h.Other = func(int, string) {}
	}
	if h.Pause == nil {
		h.Pause = func() bool { return true }
	}
	if h.Lock == nil {
		h.Lock = new(sync.Mutex)
	}
	return h
}

// ReadFile reads every trace of a file, which it keeps in memory. With an error
// that names the records that could not be read, it still returns the rest.
func ReadFile(path string) ([]*trace.Trace, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return ReadString(path, string(text))
}

// ReadString is ReadFile for a log in memory.
func ReadString(name, text string) ([]*trace.Trace, error) {
	var traces []*trace.Trace
	var problems []error
	Read(source.FromString(name, text), Options{}, Hooks{
		Begin: func(t *trace.Trace) { traces = append(traces, t) },
		Problem: func(p source.Problem) {
			if !p.Minor {
				problems = append(problems, p)
			}
		},
	})
	return traces, errors.Join(problems...)
}
