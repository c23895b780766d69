package format

import (
	"errors"
	"runtime"
	"sync"
	"time"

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
	journal *journal // that claims the record, if it is the first to
	deliver func()
}

var blocks = sync.Pool{New: func() any { return &block{ready: make(chan struct{}, 1)} }}

// Read reads a log to its end, and tells the hooks what it holds. Saved and live
// logs take this same path. The log must stay open while its traces are used.
// It reports a followed file that was rewritten: its traces are superseded, and have not been ended.
func Read(log *source.Log, options Options, hooks Hooks) (rewritten bool) {
	hooks = hooks.withDefaults()
	d, err := options.detector()
	if err != nil {
		hooks.Problem(source.Problem{Source: log.Name(), Cause: err.Error()})
		return false
	}
	r := newReader(d, log, options, hooks)
	for b := range r.prepared(log) {
		if b != nil && errors.Is(b.err, source.ErrRewritten) {
			return true
		}
		hooks.Lock.Lock()
		more := r.advance(b)
		hooks.Lock.Unlock()
		if !more {
			break
		}
	}
	return false
}

// advance reads a block, or without one lets time pass.
func (r *reader) advance(b *block) (more bool) {
	if b == nil {
		r.passTime(time.Now())
		r.reportGrowth()
		return r.hooks.Pause()
	}
	for i := range b.steps {
		if s := &b.steps[i]; s.deliver != nil {
			r.deliver(s.deliver)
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
			r.hooks.Problem(problem)
		}
		r.end(failed)
		r.store.recent.Store(nil)
	}
	return r.hooks.Pause() && b.err == nil
}

// prepared yields the log's blocks in order, and nil when an alarm is due. The last has an error, io.EOF at best.
func (r *reader) prepared(log *source.Log) func(func(*block) bool) {
	scan := func() *block {
		b := blocks.Get().(*block)
		b.scanned, b.err = log.Next(b.scanned[:0])
		return b
	}
	return func(yield func(*block) bool) {
		// Small files come in thousands, and are read side by side instead.
		const small = 1 << 20
		if _, size := log.Progress(); log.IsLive() || size > small {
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
	workers := min(runtime.GOMAXPROCS(0), 8)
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
		select {
		case b := <-ordered:
			<-b.ready
			more = yield(b)
			b.recycle()
		case <-r.alarm():
			more = yield(nil)
		}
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
		for i := range parsed {
			if claimant := r.journalOf(parsed[i].Value); claimant != nil {
				b.steps, kept = append(b.steps, step{record: parsed[i], journal: claimant}), true
			} else if deliver := r.prepareWhole(&parsed[i]); deliver != nil {
				b.steps = append(b.steps, step{deliver: deliver})
			} else {
				b.steps, kept = append(b.steps, step{record: parsed[i]}), true
			}
		}
		if kept {
			used++
		}
	}
}

func (r *reader) prepareWhole(record *source.Record) (deliver func()) {
	v := record.Value
	if record.Kind != source.JSON || record.Prefix != "" || r.journalsOnly ||
		v.Kind() == tape.Object && !v.Has("messages") && !v.Has("conversations") {
		return nil
	}
	x, ok := r.exchangeOf(v)
	if !ok || x.resends {
		return nil
	}
	return r.digest(whole(recordStore{record.Text, record.Offset}, r.name, &x), record)
}

// digest hands a finished trace to the hooks. What it returns is for the reader's goroutine.
func (r *reader) digest(c *conversation, record *source.Record) func() {
	deliver, strangers := r.hooks.Whole(c.Trace(), extentOf(record)), c.strangers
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
