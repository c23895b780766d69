// Package run judges every trace of some inputs on all cores, and keeps none of them.
package run

import (
	"context"
	"io"
	"runtime"
	"sync"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// Job is what to read, and how to judge it.
type Job struct {
	Inputs  []inputs.Input
	Options format.Options
	// Follow reads files on as they grow, and takes up new files below Directories.
	Follow      bool
	Directories []string
	// NewJudge stands in for analyze.NewJudge, if it is set.
	NewJudge func(*trace.Trace) *analyze.Judge
	// Rules are the ones to run, unless it is nil.
	Rules []*analyze.Rule
}

// Awaited lists the followed files that did not exist at the start.
func (j *Job) Awaited() (names []string) {
	for _, input := range j.Inputs {
		if input.Awaited && j.Follow {
			names = append(names, input.Name)
		}
	}
	return names
}

// Judge judges a trace as far as it goes.
func (j *Job) Judge(t *trace.Trace) *analyze.Judge {
	newJudge := j.NewJudge
	if newJudge == nil {
		newJudge = analyze.NewJudge
	}
	judge := newJudge(t)
	if j.Rules != nil {
		judge.Only(j.Rules)
	}
	judge.Update()
	return judge
}

// Source is an input that is being read.
type Source struct {
	inputs.Input
	Log *source.Log
	// Kept is set by whoever will close the Log.
	Kept bool
}

// Ended is a trace that has ended.
type Ended struct {
	*analyze.Judge
	From   *Source
	Extent format.Extent
	// Watched reports that it went to Run.Grown.
	Watched bool
}

// Outcome is what is left of a trace. Either part may be nil.
type Outcome struct {
	Text []byte // for Run.Out
	Then func()
}

// Run is one pass over a job's inputs. Its functions may be nil. All but Ended and Report are called with Lock held.
type Run struct {
	Job
	Lock sync.Locker
	Out  io.Writer
	// Ended is given each trace, on any goroutine. The outcomes are used in the order in which the traces start.
	Ended func(Ended) Outcome
	// Watch chooses the inputs whose traces go to Grown whenever they have changed. Their outcomes are used as they end.
	Watch func(inputs.Input) bool
	Grown func(*Source, *analyze.Judge)
	// Opened is told of an input that is about to be read, unless it is one of many small files.
	Opened func(*Source)
	// Superseded is told the name of a followed file that will be read again from its start.
	Superseded func(name string)
	Problem    func(source.Problem)
	Other      func(from *Source, line int, text string)
	// Report is given each line of a saved jsonl report, on any goroutine.
	Report func(json string) error
	// Pause is told how many more bytes have been read, whenever all that has come in is delivered. Returning false stops the run.
	Pause func(read int64) bool

	stop context.CancelFunc
}

// Do reads the inputs. When ctx ends, live ones end where they stand.
func (r *Run) Do(ctx context.Context) {
	if r.Lock == nil {
		r.Lock = new(sync.Mutex)
	}
	ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()
	if r.Follow {
		r.follow(ctx)
	} else {
		r.readInOrder(ctx, r.Inputs)
	}
}

func (r *Run) pause(read int64) (more bool) {
	if more = r.Pause == nil || r.Pause(read); !more {
		r.stop()
	}
	return more
}

func (r *Run) use(outcome Outcome) {
	if len(outcome.Text) > 0 {
		_, _ = r.Out.Write(outcome.Text) // Pause finds out that the output has failed.
	}
	if outcome.Then != nil {
		outcome.Then()
	}
}

func (r *Run) readInOrder(ctx context.Context, list []inputs.Input) {
	// A few files are better kept open than read again.
	const many = 16
	for rest := list; len(rest) > 0 && ctx.Err() == nil; {
		small := 0
		for len(list) > many && small < len(rest) && isSmall(rest[small]) {
			small++
		}
		if small > 0 {
			r.readSideBySide(ctx, rest[:small])
		} else {
			r.readAlone(ctx, rest[0])
		}
		rest = rest[max(small, 1):]
	}
}

// isSmall reports whether an input's outcomes can wait in memory. A larger one is itself read on all cores.
func isSmall(input inputs.Input) bool {
	return (input.IsFile || input.Found) && !input.Live && input.Size <= 1<<20
}

func (r *Run) readSideBySide(ctx context.Context, list []inputs.Input) {
	type batch struct {
		inputs   []inputs.Input
		size     int64
		outcomes chan []Outcome
	}
	workers := runtime.GOMAXPROCS(0)
	work, ordered := make(chan batch, 2*workers), make(chan batch, 2*workers)
	for range workers {
		go func() {
			for b := range work {
				var outcomes []Outcome
				for _, input := range b.inputs {
					outcomes = r.readSmall(input, outcomes)
				}
				b.outcomes <- outcomes
			}
		}()
	}
	go func() {
		defer close(work)
		defer close(ordered)
		for len(list) > 0 && ctx.Err() == nil {
			// Handing files over one by one would take as long as reading them.
			const mostFiles, mostBytes = 32, 256 << 10
			b, n := batch{outcomes: make(chan []Outcome, 1)}, 0
			for ; n < min(len(list), mostFiles) && b.size < mostBytes; n++ {
				b.size += list[n].Size
			}
			b.inputs, list = list[:n], list[n:]
			ordered <- b
			work <- b
		}
	}()
	for b := range ordered {
		outcomes := <-b.outcomes
		r.Lock.Lock()
		for _, outcome := range outcomes {
			r.use(outcome)
		}
		r.pause(b.size)
		r.Lock.Unlock()
	}
}
