package format

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/internal/pool"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// block is a run of records on its way from the scanner, through a worker, to the reader.
type block struct {
	scanned []source.Record
	steps   []step
	docs    []*tape.Doc
	err     error
}

// step is a parsed record for the reader, or the trace that a worker made of it.
type step struct {
	record  source.Record
	journal *journal // that claims the record, if it is the first to
	whole   *conversation
}

var blocks = sync.Pool{New: func() any { return new(block) }}

// ReadInto reads a log to its end, and tells the sink what it holds. Saved and live
// logs take this same path. The log must stay open while its traces are used.
// It reports a followed file that was rewritten: its traces are superseded, and have not been ended.
func ReadInto(log *source.Log, options Options, sink Sink) (rewritten bool) {
	d, err := options.detector()
	if err != nil {
		sink.Resume()
		sink.Problem(source.Problem{Source: log.Name(), Cause: err.Error()})
		sink.Pause()
		return false
	}
	r := newReader(d, log, options, sink)
	for b := range r.prepared(log) {
		if b != nil && errors.Is(b.err, source.ErrRewritten) {
			return true
		}
		sink.Resume()
		r.advance(b)
		if !sink.Pause() || b != nil && b.err != nil {
			break
		}
	}
	return false
}

// advance reads a block, or without one lets time pass.
func (r *reader) advance(b *block) {
	if b == nil {
		r.passTime(time.Now())
		r.reportGrowth()
		return
	}
	for i := range b.steps {
		if s := &b.steps[i]; s.whole != nil {
			r.deliver(s.whole, extentOf(&s.record))
		} else {
			r.claimant = s.journal
			r.readRecord(&s.record)
		}
	}
	r.record = &source.Record{Offset: r.position} // The block is about to be reused.
	if r.live {
		r.restAt = time.Now().Add(restAfter)
		r.passTime(time.Now())
	}
	r.reportGrowth()
	if b.err != nil {
		problem, failed := errors.AsType[source.Problem](b.err)
		if failed {
			r.sink.Problem(problem)
		}
		r.end(failed)
		r.store.recent.Store(nil)
	}
}

// prepared yields the log's blocks in order, and nil when an alarm is due. The last has an error, io.EOF at best.
func (r *reader) prepared(log *source.Log) func(func(*block) bool) {
	scanned := func(yield func(*block) bool) {
		for last := false; !last; {
			b := blocks.Get().(*block)
			b.scanned, b.err = log.Next(b.scanned[:0])
			last = b.err != nil
			if !yield(b) {
				return
			}
		}
	}
	return func(yield func(*block) bool) {
		// Small files come in thousands, and are read side by side instead.
		const small = 1 << 20
		if _, size := log.Progress(); log.IsLive() || size > small {
			r.prepareInParallel(scanned, yield)
			return
		}
		for b := range scanned {
			more := yield(r.prepare(b))
			b.recycle()
			if !more {
				return
			}
		}
	}
}

func (r *reader) prepareInParallel(scanned iter.Seq[*block], yield func(*block) bool) {
	const mostWorkers = 8
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	prepared := pool.Ordered(ctx, min(runtime.GOMAXPROCS(0), mostWorkers), scanned, r.prepare)
	for more := true; more; {
		select {
		case b := <-prepared:
			more = yield(b)
			b.recycle()
		case <-r.alarm():
			more = yield(nil)
		}
	}
}

// prepare parses a block's records, and finishes those that are whole traces. It touches no state of the reader.
func (r *reader) prepare(b *block) *block {
	var parsed []source.Record
	used := 0
	for _, scanned := range b.scanned {
		if used == len(b.docs) {
			b.docs = append(b.docs, new(tape.Doc))
		}
		parsed = scanned.Parse(parsed[:0], b.docs[used])
		kept := false
		for i := range parsed {
			if claimant := r.journalOf(parsed[i].Value); claimant != nil {
				b.steps, kept = append(b.steps, step{record: parsed[i], journal: claimant}), true
			} else if c := r.prepareWhole(&parsed[i]); c != nil {
				b.steps = append(b.steps, step{record: parsed[i], whole: c})
			} else {
				b.steps, kept = append(b.steps, step{record: parsed[i]}), true
			}
		}
		if kept {
			used++
		}
	}
	return b
}

func (r *reader) prepareWhole(record *source.Record) *conversation {
	v := record.Value
	if record.Kind != source.JSON || record.Prefix != "" || r.journalsOnly ||
		v.Kind() == tape.Object && !v.Has("messages") && !v.Has("conversations") {
		return nil
	}
	x, ok := r.exchangeOf(v)
	if !ok || x.resends {
		return nil
	}
	return whole(recordStore{record.Text, record.Offset}, r.name, &x)
}

func (b *block) recycle() {
	clear(b.scanned)
	clear(b.steps)
	for _, doc := range b.docs {
		doc.Release()
	}
	b.steps = b.steps[:0]
	blocks.Put(b)
}
