package run

import (
	"cmp"
	"context"
	"errors"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// reading is the format.Sink of one input. It gathers items for the workers.
// The growing traces of a watched input bypass them, and are judged here under the sink's lock.
type reading[V any] struct {
	*run[V]
	ctx  context.Context
	from *Source
	// send hands a batch to the workers. It is nil in a worker, which keeps the items of its small file.
	send    func(*batch[V]) bool
	items   []item[V]
	sent    int64 // how many bytes of the input the batches so far stand for
	watched bool
	growing map[*trace.Trace]*analyze.Judge
	earlier map[string]*Source // the inputs that were read together with this one, whose traces may still be held
}

// read reports a followed file that was rewritten.
func (in *reading[V]) read() (rewritten bool) {
	joiner := &format.Joiner{Sink: in, Live: in.from.Live}
	defer joiner.Close()
	return in.readInto(joiner)
}

func (in *reading[V]) readInto(joiner *format.Joiner) (rewritten bool) {
	defer in.flush()
	log, problem := in.from.Open()
	if log == nil {
		in.Problem(problem)
		return false
	}
	in.from.Log = log
	if in.watched {
		in.sink.Lock()
		in.watcher.Opened(in.from)
		in.sink.Unlock()
	}
	if log.IsLive() {
		defer context.AfterFunc(in.ctx, log.Stop)()
	}
	rewritten = format.ReadInto(log, in.Options, joiner)
	if problem, changed := errors.AsType[source.Problem](log.Verify()); changed {
		in.Problem(problem)
	}
	return rewritten
}

func (in *reading[V]) Resume() {
	if in.watched {
		in.sink.Lock()
	}
}

func (in *reading[V]) Pause() bool {
	if in.watched {
		in.watcher.Settle()
		in.sink.Unlock()
	}
	in.flush()
	return in.from.Live || in.ctx.Err() == nil
}

// flush sends the items on. Many traces may end at once, so it cuts them into batches that the workers can share.
func (in *reading[V]) flush() {
	const batchWeight = 512 << 10
	if in.send == nil {
		return
	}
	items, start, weight := in.items, 0, 0
	for i, it := range items {
		if it.kind == endItem {
			weight += it.trace.Weight()
		}
		if weight >= batchWeight {
			in.send(&batch[V]{items: items[start : i+1]})
			start, weight = i+1, 0
		}
	}
	read := in.sent
	if in.from.Log != nil {
		read, _ = in.from.Log.Progress()
	}
	in.send(&batch[V]{items: items[start:], read: read - in.sent})
	in.items, in.sent = make([]item[V], 0, len(items)), read
}

func (in *reading[V]) sourceOf(t *trace.Trace) *Source {
	return cmp.Or(in.earlier[t.LogName()], in.from)
}

func (in *reading[V]) Whole(t *trace.Trace, extent format.Extent) {
	in.items = append(in.items, item[V]{kind: wholeItem, trace: t, from: in.sourceOf(t), extent: extent})
}

func (in *reading[V]) Begin(t *trace.Trace) {
	if !in.watched {
		in.items = append(in.items, item[V]{kind: beginItem, trace: t})
		return
	}
	if in.growing == nil {
		in.growing = map[*trace.Trace]*analyze.Judge{}
	}
	in.growing[t] = in.Judge(t)
	in.watcher.Grown(in.from, in.growing[t])
}

func (in *reading[V]) Grow(t *trace.Trace) {
	if in.watched {
		in.watcher.Grown(in.from, in.judged(t))
	}
}

// judged brings a watched trace's findings up to date. One that was put aside is judged anew.
func (in *reading[V]) judged(t *trace.Trace) *analyze.Judge {
	if in.growing[t] == nil {
		in.growing[t] = in.Judge(t)
	}
	in.growing[t].Update()
	return in.growing[t]
}

func (in *reading[V]) PutAside(t *trace.Trace, extent format.Extent) bool {
	judge := in.growing[t]
	if judge != nil && !in.watcher.PutAside(judge, extent) {
		return false
	}
	delete(in.growing, t)
	return true
}

func (in *reading[V]) End(t *trace.Trace, extent format.Extent) {
	if !in.watched {
		in.items = append(in.items, item[V]{kind: endItem, trace: t, from: in.sourceOf(t), extent: extent})
		return
	}
	judge := in.judged(t)
	delete(in.growing, t)
	if t.Absorbed {
		in.watcher.Absorbed(judge)
		return
	}
	in.sink.Take(in.sink.Summarise(Ended{Judge: judge, From: in.sourceOf(t), Extent: extent, Watched: true}))
	if problem := textProblem(t); problem != nil {
		in.Problem(*problem)
	}
}

func (in *reading[V]) Problem(p source.Problem) {
	in.items = append(in.items, item[V]{kind: problemItem, problem: new(in.from.Weigh(p))})
}

func (in *reading[V]) Report(line int, json string) bool {
	if in.merger == nil {
		return false
	}
	if err := in.merger.Merge(json); err != nil {
		in.Problem(source.Problem{Source: in.from.Name, Line: line, Cause: err.Error()})
	}
	return true
}

func (in *reading[V]) Other(line int, text string) {
	if in.watched {
		in.watcher.Other(in.from, line, text)
	}
}
