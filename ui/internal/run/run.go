// Package run reads and judges many inputs on all cores, and gives what it finds to one Sink, in order.
//
// Reading an input makes items: a trace began, a trace ended, there was a problem. A pool of workers judges
// the traces in batches of items, and the batches are then delivered to the sink under its lock.
package run

import (
	"context"
	"iter"
	"runtime"

	"github.com/crosswire-tui/crosswire/internal/heap"
	"github.com/crosswire-tui/crosswire/internal/pool"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// run is one pass over a job's inputs.
type run[V any] struct {
	*Job
	sink    Sink[V]
	watcher Watcher // the sink, if it is one
	merger  Merger  // likewise
	stop    context.CancelFunc
}

// Do reads a job's inputs into a sink. When ctx ends, live inputs end where they stand.
func Do[V any](ctx context.Context, job Job, sink Sink[V]) {
	// Each collection walks the list of inputs, so a long one would make every file dearer.
	const manyInputs = 20_000
	if len(job.Inputs) > manyInputs {
		heap.Loosen()
	}
	r := &run[V]{Job: &job, sink: sink}
	r.watcher, _ = sink.(Watcher)
	r.merger, _ = sink.(Merger)
	ctx, r.stop = context.WithCancel(ctx)
	defer r.stop()
	go func() {
		select {
		case <-job.Until:
			r.stop()
		case <-ctx.Done():
		}
	}()
	switch {
	case r.Follow:
		follow(ctx, r.Job, r)
	case r.mixesShapes():
		r.readTogether(ctx)
	default:
		r.readInOrder(ctx, r.Inputs)
	}
}

func (r *run[V]) readInOrder(ctx context.Context, list []inputs.Input) {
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

// isSmall reports whether an input's summaries can wait in memory. A larger one is itself read on all cores.
func isSmall(input inputs.Input) bool {
	return (input.IsFile || input.Found) && !input.Live && input.Size <= 1<<20
}

// readSideBySide has the workers read small files as well as judge them.
func (r *run[V]) readSideBySide(ctx context.Context, list []inputs.Input) {
	r.pump(func(yield func(*batch[V]) bool) {
		// Handing files over one by one would take as long as reading them.
		const mostFiles, mostBytes = 32, 256 << 10
		for len(list) > 0 && ctx.Err() == nil {
			b, n := new(batch[V]), 0
			for ; n < min(len(list), mostFiles) && b.read < mostBytes; n++ {
				b.read += list[n].Size
			}
			b.files, list = list[:n], list[n:]
			yield(b)
		}
	})
}

// readAlone reads one input while the workers judge its traces. It reports a followed file that was rewritten.
func (r *run[V]) readAlone(ctx context.Context, input inputs.Input) (rewritten bool) {
	from := &Source{Input: input}
	r.pump(func(yield func(*batch[V]) bool) {
		in := &reading[V]{run: r, from: from, ctx: ctx, send: yield}
		in.watched = r.watcher != nil && r.watcher.Watches(input)
		rewritten = in.read()
	})
	from.close()
	return rewritten
}

// pump has the batches judged, and delivers every one.
func (r *run[V]) pump(batches iter.Seq[*batch[V]]) {
	waiting := newQueue(r.sink)
	defer waiting.close()
	for b := range pool.Ordered(context.Background(), runtime.GOMAXPROCS(0), batches, r.judge) {
		r.sink.Lock()
		for i := range b.items {
			waiting.add(&b.items[i])
		}
		if !r.sink.Pause(b.read) {
			r.stop()
		}
		r.sink.Unlock()
	}
}

func (r *run[V]) supersede(name string) {
	if r.watcher != nil {
		r.sink.Lock()
		defer r.sink.Unlock()
		r.watcher.Superseded(name)
	}
}
