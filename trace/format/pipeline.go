package format

import (
	"errors"
	"runtime"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// block is a run of records on its way from the scanner, through a worker, to the reader.
type block struct {
	scanned []source.Record
	steps   []step
	docs    []*tape.Doc
	err     error
	ready   chan struct{}
}

// step is a parsed record for the reader, or the delivery of a trace that a worker finished.
type step struct {
	record  source.Record
	deliver func()
}

var blocks = sync.Pool{New: func() any { return &block{ready: make(chan struct{}, 1)} }}

// Read reads a log to its end, and tells the hooks what it holds. Saved and live
// logs take this same path. The log must stay open while its traces are used.
func Read(log *source.Log, options Options, hooks Hooks) {
	hooks = hooks.withDefaults()
	d, err := options.detector()
	if err != nil {
		hooks.Problem(source.Problem{Source: log.Name(), Cause: err.Error()})
		return
	}
	r := newReader(d, log, hooks)
	for b := range r.prepared(log) {
		hooks.Lock.Lock()
		more := r.readBlock(b, options.From)
		hooks.Lock.Unlock()
		if !more {
			return
		}
	}
}

func (r *reader) readBlock(b *block, forced string) (more bool) {
	for i := range b.steps {
		if s := &b.steps[i]; s.deliver != nil {
			r.deliver(s.deliver)
		} else {
			r.readRecord(&s.record)
		}
	}
	r.reportGrowth()
	if b.err != nil {
		var problem source.Problem
		failed := errors.As(b.err, &problem)
		if failed {
			r.hooks.Problem(problem)
		}
		r.end(forced, failed)
		r.store.recent.Store(nil)
	}
	return r.hooks.Pause() && b.err == nil
}

// prepared yields the log's blocks in order. The last has an error, io.EOF at best.
func (r *reader) prepared(log *source.Log) func(func(*block) bool) {
	scan := func() *block {
		b := blocks.Get().(*block)
		b.scanned, b.err = log.Next(b.scanned[:0])
		return b
	}
	return func(yield func(*block) bool) {
		// Small files come in thousands, and are read side by side instead.
		const small = 1 << 20
		if _, size := log.Progress(); size == 0 || size > small {
			r.prepareInParallel(scan, yield)
			return
		}
		for more := true; more; {
			b := scan()
			r.prepare(b)
			more = yield(b)
			b.recycle()
		}
	}
}

func (r *reader) prepareInParallel(scan func() *block, yield func(*block) bool) {
	workers := min(runtime.GOMAXPROCS(0), 16)
	work, ordered, stop := make(chan *block, workers), make(chan *block, 2*workers), make(chan struct{})
	defer close(stop)
	for range workers {
		go func() {
			for b := range work {
				r.prepare(b)
				b.ready <- struct{}{}
			}
		}()
	}
	go func() {
		defer close(work)
		for last := false; !last; {
			b := scan()
			last = b.err != nil
			select {
			case ordered <- b:
				work <- b
			case <-stop:
				return
			}
		}
	}()
	for more := true; more; {
		b := <-ordered
		<-b.ready
		more = yield(b)
		b.recycle()
	}
}

// prepare parses a block's records, and finishes those that are whole traces. It touches no state of the reader.
func (r *reader) prepare(b *block) {
	var parsed []source.Record
	used := 0
	for _, scanned := range b.scanned {
		if used == len(b.docs) {
			b.docs = append(b.docs, new(tape.Doc))
		}
		parsed = scanned.Parse(parsed[:0], b.docs[used])
		kept := false
		for _, record := range parsed {
			if deliver := r.prepareWhole(record); deliver != nil {
				b.steps = append(b.steps, step{deliver: deliver})
			} else {
				b.steps, kept = append(b.steps, step{record: record}), true
			}
		}
		if kept {
			used++
		}
	}
}

func (r *reader) prepareWhole(record source.Record) (deliver func()) {
	v := record.Value
	if record.Kind != source.JSON || v.Kind() == tape.Object && !v.Has("messages") && !v.Has("conversations") || r.journalOf(v) != nil {
		return nil
	}
	x, ok := r.exchangeOf(v)
	if !ok || x.resends || record.Prefix != "" {
		return nil
	}
	return r.digest(whole(recordStore{record.Text, record.Offset}, r.name, &x), record)
}

// digest hands a finished trace to the hooks. What it returns is for the reader's goroutine.
func (r *reader) digest(c *conversation, record source.Record) func() {
	deliver, strangers := r.hooks.Whole(c.Trace(), record), c.strangers
	if strangers == nil {
		return deliver
	}
	return func() {
		for _, problem := range strangers {
			r.hooks.Problem(problem)
		}
		deliver()
	}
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
