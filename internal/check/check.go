// Package check judges every trace of some inputs on all cores, and keeps none of them.
package check

import (
	"errors"
	"runtime"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Run is one pass over some inputs.
type Run struct {
	Options format.Options
	// Ended is given each trace when it has ended, on any goroutine, and may not keep it.
	// What it returns is called in the order in which the traces start.
	Ended   func(*analyze.Judge) (deliver func())
	Problem func(source.Problem)
	// Pause is called whenever all that has come in is delivered. Returning false stops the run.
	Pause func() bool
}

// Over reads the inputs.
func (r *Run) Over(list []inputs.Input) {
	for rest := list; len(rest) > 0; {
		small := 0
		for small < len(rest) && isSmall(rest[small]) {
			small++
		}
		var more bool
		if small > 1 {
			more, rest = r.sideBySide(rest[:small]), rest[small:]
		} else {
			more, rest = r.read(rest[0], func(step func()) { step() }, r.Pause), rest[1:]
		}
		if !more {
			return
		}
	}
}

// isSmall reports whether an input's reports can wait in memory. A larger one is itself read on all cores.
func isSmall(input inputs.Input) bool { return (input.IsFile || input.Found) && input.Size <= 1<<20 }

func (r *Run) sideBySide(list []inputs.Input) (more bool) {
	type job struct {
		input inputs.Input
		steps chan []func()
	}
	workers := runtime.GOMAXPROCS(0)
	work, ordered, stop := make(chan job, 16*workers), make(chan job, 16*workers), make(chan struct{})
	defer close(stop)
	for range workers {
		go func() {
			for j := range work {
				var steps []func()
				r.read(j.input, func(step func()) { steps = append(steps, step) }, func() bool { return true })
				j.steps <- steps
			}
		}()
	}
	go func() {
		defer close(work)
		defer close(ordered)
		for _, input := range list {
			j := job{input, make(chan []func(), 1)}
			select {
			case ordered <- j:
				work <- j
			case <-stop:
				return
			}
		}
	}()
	for j := range ordered {
		for _, step := range <-j.steps {
			step()
		}
		if !r.Pause() {
			return false
		}
	}
	return true
}

// read judges one input, and passes what it finds to emit in order.
func (r *Run) read(input inputs.Input, emit func(step func()), pause func() bool) (more bool) {
	report := func(p source.Problem) { emit(func() { r.Problem(input.Weigh(p)) }) }
	log, problem := input.Open()
	if log == nil {
		report(problem)
		return pause()
	}
	defer log.Close()
	waiting := queue{emit: emit, open: map[*trace.Trace]*slot{}}
	format.Read(log, r.Options, format.Hooks{
		Whole: func(t *trace.Trace, _ source.Record) func() {
			deliver := r.judge(t)
			return func() { waiting.add(deliver) }
		},
		Begin: waiting.reserve,
		End: func(t *trace.Trace) {
			waiting.fill(t, r.judge(t))
			if err := t.Err(); err != nil {
				report(source.Problem{Source: t.Source, Line: t.Line, Cause: errors.Unwrap(err).Error()})
			}
		},
		Problem: report,
		Pause: func() bool {
			more = pause()
			return more
		},
	})
	return more
}

func (r *Run) judge(t *trace.Trace) (deliver func()) {
	judge := analyze.NewJudge(t)
	judge.Update()
	return r.Ended(judge)
}
