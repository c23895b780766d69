package engine

import (
	"context"
	"errors"
	"iter"
	"runtime"
	"sync"
	"time"

	"github.com/crosswire-tui/crosswire/internal/pool"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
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
	record      source.Record
	journal     *Journal // that claims the record, if it is the first to
	whole       *message.Conversation
	written     trace.Time // the record's own RecordTime
	time        trace.Time // that it is ordered by
	fingerprint fingerprint
}

// blocks are used again for the sake of their parsed nodes, which would be most of what reading allocates.
var blocks = sync.Pool{New: func() any { return new(block) }}

// Read reads a log to its end. It reports a followed file that was rewritten, whose traces have not been ended.
func Read(log *source.Log, config Config, sink Sink) (rewritten bool) {
	r := newReader(log, config, sink)
	defer r.close()
	for b := range r.inOrder {
		isLast := b != nil && b.err != nil
		if isLast && errors.Is(b.err, source.ErrRewritten) {
			return true
		}
		sink.Resume()
		r.advance(b)
		r.refusals.pause()
		more := sink.Pause()
		if b != nil {
			b.recycle()
		}
		if !more || isLast {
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
		r.review(atRest)
		return
	}
	for i := range b.steps {
		s := &b.steps[i]
		r.order.asWritten = r.order.asWritten || startsCopy(s)
		switch {
		case r.isRepeat(s):
		case s.whole != nil:
			r.record, r.position = &s.record, extentOf(&s.record).End
			r.deliver(s.whole, extentOf(&s.record))
		default:
			r.order.read.add(s.time)
			r.stamped = s
			r.claimant = s.journal
			r.readRecord(&s.record)
		}
	}
	r.stamped = nil
	r.record = &source.Record{Offset: r.position} // The block is about to be reused.
	if r.live.isLive {
		r.live.restAt, r.live.restsAgain = time.Now().Add(restAfter), true
		r.passTime(time.Now())
	}
	r.reportGrowth()
	r.review(afterBlock)
	if b.err != nil {
		problem, failed := errors.AsType[source.Problem](b.err)
		if failed {
			r.sink.Problem(problem)
		}
		r.end()
		r.review(atEndOfLog)
		r.checkOrder()
		r.tellRepeats()
		r.tellDoubts()
		r.summarize(failed)
	}
}

// prepared yields the log's blocks in order, and nil when an alarm is due. The last has an error, io.EOF at best.
// Whoever takes a block recycles it.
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
			if !yield(r.prepare(b)) {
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
		case <-r.live.alarm():
			more = yield(nil)
		}
	}
}

// prepare parses a block's records, and finishes those that are whole traces. It touches no state of the reader.
func (r *reader) prepare(b *block) *block {
	var parsed []source.Record
	var last *Journal
	used := 0
	for _, scanned := range b.scanned {
		if used == len(b.docs) {
			b.docs = append(b.docs, new(tape.Doc))
		}
		parsed = scanned.Parse(parsed[:0], b.docs[used])
		needsDoc := false
		for i := range parsed {
			last = r.config.journalAfter(last, parsed[i].Value)
			s := step{record: parsed[i], journal: last}
			s.stamp()
			if s.journal == nil {
				s.whole = r.prepareWhole(&parsed[i])
			}
			b.steps = append(b.steps, s)
			needsDoc = needsDoc || s.whole == nil
		}
		if needsDoc {
			used++
		}
	}
	return b
}

func (r *reader) prepareWhole(record *source.Record) *message.Conversation {
	v := record.Value
	isBareJSON := record.Kind == source.JSON && record.Prefix == "" && record.Omission == nil
	mayBeHistory := v.Kind() != tape.Object || v.Has("messages") || v.Has("conversations")
	if !isBareJSON || !mayBeHistory || r.config.JournalsOnly {
		return nil
	}
	x, ok := r.detector.ExchangeOf(v)
	if !ok || x.Resends || r.historyRunsBackwards(&x) || r.isGuessed(&x) {
		return nil
	}
	c := r.whole(recordStore{record.Text, record.Offset, r.log}, &x)
	if doubtOfWhole(v, c).cause != "" {
		return nil
	}
	return c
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

// recordStore serves the texts of a trace that is one record, from memory.
type recordStore struct {
	text   string
	offset int64
	log    *source.Log
}

// Name tells a trace which log it is in.
func (s recordStore) Name() string { return s.log.Name() }

func (s recordStore) Read(offset int64, length int) (string, error) {
	if offset < s.offset {
		return s.log.Read(offset, length)
	}
	return s.text[offset-s.offset:][:length], nil
}
