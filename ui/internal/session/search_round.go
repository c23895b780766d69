package session

import (
	"maps"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
)

// verdict is what a search made of one trace.
type verdict struct {
	trace   int
	state   searchState
	snippet Snippet
}

// round is a search's goroutine. It takes the lock only for moments, and reads and matches without it.
type round struct {
	*Search
	verdicts []verdict // that the search has not been told
	told     time.Time
}

// runRound searches the open traces that have changed, and then the new ones up to a count.
func (q *Search) runRound(count int) {
	const window = 1 << 14 // bounds the memory, and is long enough that interleaved traces are not read many times
	r := &round{Search: q}
	r.search(r.changedTraces())
	for more := true; more; {
		var wanted, next []int
		r.locked(func() {
			wanted, q.wanted = q.wanted, nil
			for len(q.states) < count && len(next) < window {
				next = append(next, len(q.states))
				q.states = append(q.states, unsearched)
			}
		})
		slices.Sort(wanted)
		r.search(wanted)
		r.search(next)
		more = len(next) > 0
	}
	q.session.Lock()
	defer q.session.Unlock()
	close(q.round)
	q.round = nil
}

// locked tells the search the verdicts so far and calls a function, unless the search has ended.
func (r *round) locked(call func()) {
	r.session.Lock()
	defer r.session.giveWay()
	if r.session.epoch != r.epoch {
		r.stop()
	}
	if r.ctx.Err() != nil {
		return
	}
	for _, v := range r.verdicts {
		r.record(v)
	}
	r.verdicts, r.told = r.verdicts[:0], time.Now()
	call()
}

// eachLocked visits some traces with the lock, and lets go of it now and then.
func (r *round) eachLocked(traces []int, visit func(i int)) {
	for len(traces) > 0 && r.ctx.Err() == nil {
		r.locked(func() {
			for ; len(traces) > 0 && r.mayHoldLock(); traces = traces[1:] {
				visit(traces[0])
			}
		})
	}
}

func (r *round) mayHoldLock() bool { return time.Since(r.told) < time.Millisecond }

func (r *round) conclude(v verdict) {
	const most, longest = 1024, 20 * time.Millisecond
	r.verdicts = append(r.verdicts, v)
	if len(r.verdicts) >= most || time.Since(r.told) > longest {
		r.locked(func() {})
	}
}

// changedTraces needs no lock to list the open traces, since only a round uses their bookmarks.
func (r *round) changedTraces() (changed []int) {
	r.eachLocked(slices.Sorted(maps.Keys(r.open)), func(i int) {
		if r.open[i].stage != r.session.stageOf(r.session.entries[i]) {
			changed = append(changed, i)
		}
	})
	return changed
}

// search looks through some traces: in memory if they are held, and otherwise in their logs.
func (r *round) search(traces []int) {
	type heldTrace struct {
		index   int
		judge   *analyze.Judge
		growing bool
	}
	var held []heldTrace
	var unheld stretches
	r.eachLocked(traces, func(i int) {
		e := r.session.entries[i]
		now := r.session.stageOf(e)
		r.mark(i, now)
		if e.judge != nil {
			held = append(held, heldTrace{i, e.judge, now.isOpen && !now.isAside})
			return
		}
		unheld.add(r.session, i)
	})
	for _, h := range held {
		switch {
		case r.ctx.Err() != nil:
		case h.growing:
			r.conclude(r.searchGrowing(h.index, h.judge))
		default:
			r.conclude(r.searchEnded(h.index, h.judge.Trace()))
		}
	}
	for _, s := range unheld.list {
		s.read(r.ctx, r.options, func(i int, t *trace.Trace) { r.conclude(r.searchEnded(i, t)) })
		for _, lost := range s.sought {
			r.conclude(verdict{trace: lost.index, state: unreadable})
		}
	}
	r.locked(func() {})
}

// mark notes the stage at which a trace is searched, so that it is searched again if it changes.
func (r *round) mark(i int, now stage) {
	switch {
	case !now.isOpen || r.Has(i):
		delete(r.open, i)
	case r.open[i] == nil:
		r.open[i] = &bookmark{stage: now}
	default:
		r.open[i].stage = now
	}
}

func (r *round) searchEnded(i int, t *trace.Trace) verdict {
	if snippet, found := firstMatch(t, r.folded); found {
		return verdict{i, matched, snippet}
	}
	if t.Err() != nil {
		return verdict{trace: i, state: unreadable}
	}
	return verdict{trace: i, state: unmatched}
}

// searchGrowing copies a few turns' texts at a time under the lock, going on from the first that may have changed.
func (r *round) searchGrowing(i int, judge *analyze.Judge) verdict {
	type copied struct {
		passage
		text string
	}
	t, mark := judge.Trace(), r.open[i]
	if mark == nil {
		mark = new(bookmark) // It has matched before, and only its snippet is wanted.
	}
	for next, more := mark.turn, true; more; {
		var texts []copied
		more = false
		r.locked(func() {
			if r.session.entries[i].judge != judge {
				return // It has ended or been put aside, and the next round will see that.
			}
			for ; next < len(t.Turns) && r.mayHoldLock(); next++ {
				for p := range passagesOf(t.Turns[next]) {
					texts = append(texts, copied{p, t.Text(p.span)})
				}
				if mark.turn == next && next < len(t.Turns)-1 && !slices.ContainsFunc(t.Turns[next].Calls, isUnanswered) {
					mark.turn++
				}
			}
			more = next < len(t.Turns)
		})
		for _, c := range texts {
			if snippet, found := c.match(c.text, r.folded); found {
				return verdict{i, matched, snippet}
			}
		}
	}
	return verdict{trace: i, state: unmatched}
}

func isUnanswered(call *trace.Call) bool { return call.Result == nil }
