package run

import (
	"context"
	"errors"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/source"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
)

// batch is a worker's job: some items of a large input, or some small files that are still to be read.
type batch[V any] struct {
	files []inputs.Input
	items []item[V]
	read  int64 // how many bytes of input it stands for
}

// item is one thing that reading found.
type item[V any] struct {
	kind    itemKind
	trace   *trace.Trace
	from    *Source
	extent  format.Extent
	summary Summary[V]
	problem *source.Problem // of the input, or of reading the trace's texts
}

type itemKind uint8

const (
	problemItem itemKind = iota
	beginItem            // holds the trace's place in the order
	endItem
	wholeItem // begins and ends at once
)

// judge is a worker's whole task.
func (r *run[V]) judge(b *batch[V]) *batch[V] {
	r.summarise(b.items)
	for _, input := range b.files {
		from, before := &Source{Input: input}, len(b.items)
		in := &reading[V]{run: r, from: from, ctx: context.Background(), items: b.items}
		in.read()
		b.items = in.items
		r.summarise(b.items[before:])
		if from.Log != nil {
			from.Log.Close()
			from.Log = nil
		}
	}
	return b
}

func (r *run[V]) summarise(items []item[V]) {
	for i := range items {
		it := &items[i]
		if it.kind != endItem && it.kind != wholeItem || it.trace.Absorbed {
			continue
		}
		it.summary = r.sink.Summarise(Ended{Judge: r.Judge(it.trace), From: it.from, Extent: it.extent})
		it.problem = textProblem(it.trace)
		if it.kind == wholeItem {
			it.trace = nil // It would keep its whole record in memory.
		}
	}
}

// textProblem tells of a trace that was judged without some of its texts.
func textProblem(t *trace.Trace) *source.Problem {
	if t.Err() == nil {
		return nil
	}
	return &source.Problem{Source: t.Source, Line: t.Line, Cause: errors.Unwrap(t.Err()).Error()}
}
