package format

import (
	"errors"
	"os"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Options say how to read a log. The zero value detects the format.
type Options struct {
	From string // a name from List
	Map  *Map   // the fields of a format of the user's own
	Maps *Maps  // more formats to detect
	// Timeout is how long a call may wait for its result. Zero is for ever.
	Timeout time.Duration
	// AsWritten reads every record where it stands, even if the log runs newest first or repeats it.
	AsWritten bool
}

// Validate reports an option that no log could be read with.
func (o Options) Validate() error {
	_, err := o.config()
	return err
}

// ReadInto reads a log to its end, and tells the sink what it holds. Saved and live
// logs take this same path. The log must stay open while its traces are used.
// It reports a followed file that was rewritten: its traces are superseded, and have not been ended.
func ReadInto(log *source.Log, options Options, sink Sink) (rewritten bool) {
	config, err := options.config()
	if err != nil {
		sink.Resume()
		sink.Problem(source.Problem{Source: log.Name(), Cause: err.Error()})
		sink.Pause()
		return false
	}
	return engine.Read(log, config, engineSink{sink})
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
		Join:  true,
		Begin: func(t *trace.Trace) { traces = append(traces, t) },
		Problem: func(p source.Problem) {
			if !p.Minor {
				problems = append(problems, p)
			}
		},
	})
	traces = slices.DeleteFunc(traces, func(t *trace.Trace) bool { return t.Absorbed })
	return traces, errors.Join(problems...)
}
