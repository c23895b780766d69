package session

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// Recount tallies some of the ended traces on a goroutine of its own, which reads them again unless they are held.
// Its methods need the session's lock. It is of one epoch, and stops when that ends.
type Recount struct {
	session *Session
	epoch   int
	job     run.Job
	ctx     context.Context
	stop    context.CancelFunc

	isAdded         map[int]uint64 // a bit for each trace
	added           int
	queue           [][]int       // in short parts, so that adding to it never copies a long list
	round           chan struct{} // nil while the queue is empty
	tallies         tallies
	counted, unread atomic.Int64
}

// Recount prepares to tally the traces that it will be given.
func (s *Session) Recount() *Recount {
	r := &Recount{session: s, epoch: s.epoch, job: s.job, isAdded: map[int]uint64{}}
	r.ctx, r.stop = context.WithCancel(s.ctx)
	return r
}

// Stop ends the count without waiting for it.
func (r *Recount) Stop() { r.stop() }

// Add has some ended traces counted, once each. It gives a channel that is closed when all are, or nil if they are already.
func (r *Recount) Add(traces []int) <-chan struct{} {
	var fresh []int
	for _, i := range traces {
		if bit := uint64(1) << (i % 64); r.isAdded[i/64]&bit == 0 {
			r.isAdded[i/64] |= bit
			fresh = append(fresh, i)
		}
	}
	const perLock = 1 << 8
	r.queue = slices.AppendSeq(r.queue, slices.Chunk(fresh, perLock))
	r.added += len(fresh)
	if r.round == nil && len(r.queue) > 0 && r.ctx.Err() == nil {
		r.round = make(chan struct{})
		go r.run()
	}
	return r.round
}

// Progress counts the traces that are dealt with, those that were added, and those that could not be read again.
func (r *Recount) Progress() (done, added, unread int) {
	unread = int(r.unread.Load())
	return int(r.counted.Load()) + unread, r.added, unread
}

// Tally is a copy of the count so far, with some traces that have not ended. Its cost is that of Session.Tally.
func (r *Recount) Tally(open []int) *triage.Tally {
	var growing []*growth
	others := maps.Clone(r.session.growing)
	for _, i := range open {
		if judge := r.session.entries[i].judge; others[judge] != nil {
			growing = append(growing, others[judge])
			delete(others, judge)
		}
	}
	// The others are walked for their failures, which may make them wanted.
	new(tallies).with(slices.Collect(maps.Values(others)))
	return r.tallies.with(growing)
}

func (r *Recount) run() {
	// A window bounds the memory, and is long enough that interleaved traces are not read many times.
	const window = 1 << 13
	for {
		var held []*analyze.Judge
		var unheld stretches
		taken := 0
		for more := true; more && taken < window; {
			r.session.Lock()
			if r.session.epoch != r.epoch || r.ctx.Err() != nil {
				r.stop()
				r.queue = nil
			}
			var some []int
			if len(r.queue) > 0 {
				some, r.queue = r.queue[0], r.queue[1:]
			}
			for _, i := range some {
				if judge := r.session.entries[i].judge; judge != nil {
					held = append(held, judge)
				} else {
					unheld.add(r.session, i)
				}
			}
			taken, more = taken+len(some), len(some) > 0
			if taken == 0 {
				close(r.round)
				r.round, r.queue = nil, nil
			}
			r.session.giveWay()
		}
		if taken == 0 {
			return
		}
		r.countAll(held, unheld.list)
	}
}

func (r *Recount) countAll(held []*analyze.Judge, unheld []*stretch) {
	for _, judge := range held {
		r.count(judge)
	}
	for _, s := range unheld {
		s.read(r.ctx, r.job.Options, func(_ int, t *trace.Trace) { r.count(r.job.Judge(t)) })
		r.unread.Add(int64(len(s.sought)))
	}
}

func (r *Recount) count(judge *analyze.Judge) {
	if r.ctx.Err() == nil {
		r.tallies.add(judge)
		r.counted.Add(1)
	}
}
