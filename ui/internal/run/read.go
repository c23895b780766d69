package run

import (
	"context"
	"errors"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// reading is one input on its way through a run.
type reading struct {
	*Run
	from    *Source
	emit    func(Outcome)
	queue   queue
	growing map[*trace.Trace]*analyze.Judge // of a watched input
}

func (r *Run) newReading(input inputs.Input, emit func(Outcome)) *reading {
	in := &reading{Run: r, from: &Source{Input: input}, emit: emit}
	in.queue = queue{emit: emit, fail: in.fail, open: map[*trace.Trace]*slot{}}
	return in
}

func (in *reading) report(p source.Problem) {
	if in.Problem != nil {
		in.emit(Outcome{Then: func() { in.Problem(in.from.Weigh(p)) }})
	}
}

func (in *reading) fail(err error) {
	in.report(source.Problem{Source: in.from.Name, Cause: err.Error()})
}

// conclude judges a trace, unless judge has kept up with it.
func (in *reading) conclude(t *trace.Trace, judge *analyze.Judge, extent format.Extent) Outcome {
	grown := judge != nil
	if !grown {
		judge = in.Judge(t)
	}
	judge.Update()
	outcome := in.Ended(Ended{judge, in.from, extent, grown})
	if err, then := t.Err(), outcome.Then; err != nil && in.Problem != nil {
		problem := source.Problem{Source: t.Source, Line: t.Line, Cause: errors.Unwrap(err).Error()}
		outcome.Then = func() {
			if in.Problem(problem); then != nil {
				then()
			}
		}
	}
	return outcome
}

func (in *reading) hooks() format.Hooks {
	hooks := format.Hooks{
		Whole: func(t *trace.Trace, extent format.Extent) func() {
			outcome := in.conclude(t, nil, extent)
			return func() { in.queue.add(outcome) }
		},
		Begin:   in.queue.reserve,
		End:     func(t *trace.Trace, extent format.Extent) { in.queue.fill(t, in.conclude(t, nil, extent)) },
		Problem: in.report,
	}
	if in.Report != nil {
		hooks.Report = func(line int, json string) {
			if err := in.Report(json); err != nil {
				in.report(source.Problem{Source: in.from.Name, Line: line, Cause: err.Error()})
			}
		}
	}
	return hooks
}

func (r *Run) readSmall(input inputs.Input, outcomes []Outcome) []Outcome {
	in := r.newReading(input, func(outcome Outcome) { outcomes = append(outcomes, outcome) })
	log, problem := input.Open()
	if log == nil {
		in.report(problem)
		return outcomes
	}
	defer log.Close()
	defer in.queue.close()
	format.Read(log, r.Options, in.hooks())
	return outcomes
}

// readAlone reads an input on all cores, and reports a followed file that was rewritten.
func (r *Run) readAlone(ctx context.Context, input inputs.Input) (rewritten bool) {
	in := r.newReading(input, r.use)
	log, problem := input.Open()
	if !in.open(log, problem) {
		return false
	}
	defer in.queue.close()
	defer context.AfterFunc(ctx, log.Stop)()
	hooks, judges, before := in.hooks(), newJudges(in), int64(0)
	hooks.Lock, hooks.End = r.Lock, judges.add
	if r.Watch != nil && r.Watch(input) {
		in.watch(&hooks)
	}
	if r.Other != nil {
		hooks.Other = func(line int, text string) { r.Other(in.from, line, text) }
	}
	hooks.Pause = func() bool {
		judges.collect(input.Live)
		read, _ := log.Progress()
		more := r.pause(read - before)
		before = read
		return more && (input.Live || ctx.Err() == nil)
	}
	rewritten = format.Read(log, r.Options, hooks)
	r.Lock.Lock()
	defer r.Lock.Unlock()
	judges.collect(true)
	if problem, changed := errors.AsType[source.Problem](log.Verify()); changed {
		in.report(problem)
	}
	r.pause(0)
	if !in.from.Kept {
		log.Close()
	}
	return rewritten
}

func (in *reading) open(log *source.Log, problem source.Problem) bool {
	in.Lock.Lock()
	defer in.Lock.Unlock()
	if log == nil {
		in.report(problem)
		in.pause(0)
		return false
	}
	in.from.Log = log
	if in.Opened != nil {
		in.Opened(in.from)
	}
	return true
}

func (in *reading) watch(hooks *format.Hooks) {
	in.growing = map[*trace.Trace]*analyze.Judge{}
	hooks.Begin = func(t *trace.Trace) {
		in.growing[t] = in.Judge(t)
		in.Grown(in.from, in.growing[t])
	}
	hooks.Grow = func(t *trace.Trace) {
		in.growing[t].Update()
		in.Grown(in.from, in.growing[t])
	}
	hooks.End = func(t *trace.Trace, extent format.Extent) {
		in.emit(in.conclude(t, in.growing[t], extent))
		delete(in.growing, t)
	}
}
