package session

import (
	"context"
	"strings"

	"github.com/crosswire-tui/crosswire/trace/format"
)

// Search looks for a text in the arguments, results and messages of every trace, on a goroutine of its own.
// Its methods need the session's lock. It is of one epoch, and stops when that ends.
type Search struct {
	session *Session
	epoch   int
	options format.Options
	folded  string
	ctx     context.Context
	stop    context.CancelFunc

	states   []searchState // of the traces that have been taken up
	searched int
	unread   int
	hits     []int32 // that TakeHits has not given
	snippets map[int]Snippet
	wanted   []int // the hits whose snippets were not kept, and are on the screen
	open     map[int]*bookmark

	version int           // of the session, when the last round began
	round   chan struct{} // nil between rounds
}

type searchState uint8

const (
	unsearched searchState = iota
	unmatched
	matched
	unreadable
)

// bookmark is how far a trace that has not ended was searched.
type bookmark struct {
	stage stage
	turn  int // the first that may still change
}

// stage differs whenever an open trace has changed.
type stage struct {
	isOpen, isAside bool
	version         int
	end             int64
}

func (s *Session) stageOf(e *entry) stage {
	if s.growing[e.judge] != nil {
		return stage{isOpen: true, version: e.judge.Trace().Version()}
	}
	return stage{isOpen: e.aside, isAside: e.aside, end: e.end}
}

// Snippets are kept for this many hits. Those of the others are found again when they are asked for.
const mostSnippets = 10_000

// Search prepares to look for a text, whatever its case. Advance sets it going.
func (s *Session) Search(text string) *Search {
	q := &Search{session: s, epoch: s.epoch, options: s.job.Options, folded: strings.ToLower(text), version: -1, snippets: map[int]Snippet{}, open: map[int]*bookmark{}}
	q.ctx, q.stop = context.WithCancel(s.ctx)
	return q
}

// Stop ends the search without waiting for it.
func (q *Search) Stop() { q.stop() }

// Advance takes up whatever is new. It gives a channel that is closed when that is done, or nil if there is nothing to do.
func (q *Search) Advance() <-chan struct{} {
	isBehind := q.version != q.session.version || len(q.wanted) > 0
	if q.round == nil && isBehind && q.ctx.Err() == nil {
		q.version, q.round = q.session.version, make(chan struct{})
		go q.runRound(q.session.Len())
	}
	return q.round
}

// Progress counts the traces that have been searched, and those of them that could not be read again.
func (q *Search) Progress() (searched, unread int) { return q.searched, q.unread }

// Has reports whether the text has been found in a trace.
func (q *Search) Has(i int) bool { return i < len(q.states) && q.states[i] == matched }

// TakeHits gives some of the traces that have matched since it was last called, and reports whether more wait.
func (q *Search) TakeHits(most int) (hits []int32, more bool) {
	count := min(most, len(q.hits))
	hits, q.hits = q.hits[:count], q.hits[count:]
	return hits, len(q.hits) > 0
}

// Snippet is the match of a hit. If that has to be found again it is empty for now, and Advance is due.
func (q *Search) Snippet(i int) (snippet Snippet, isDue bool) {
	snippet, known := q.snippets[i]
	if known || !q.Has(i) {
		return snippet, false
	}
	if len(q.snippets) >= 2*mostSnippets {
		clear(q.snippets)
	}
	q.snippets[i] = Snippet{}
	q.wanted = append(q.wanted, i)
	return Snippet{}, true
}

// record takes what became of a trace.
func (q *Search) record(v verdict) {
	old := q.states[v.trace]
	if _, asked := q.snippets[v.trace]; v.state == matched && (asked || len(q.snippets) < mostSnippets) {
		q.snippets[v.trace] = v.snippet
	}
	switch old {
	case matched:
		return
	case unsearched:
		q.searched++
	case unreadable:
		q.unread--
	}
	q.states[v.trace] = v.state
	switch v.state {
	case matched:
		q.hits = append(q.hits, int32(v.trace))
		delete(q.open, v.trace)
	case unreadable:
		q.unread++
	}
}
