package ui

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// usher changes screens when the session calls for it: it opens the only conversation
// of a log, and opens a conversation again when its file has been rewritten.
type usher struct {
	*overview
	// settled is set once the first screen can no longer change.
	settled bool
	// latecomers reports that more conversations came while the first was being read.
	latecomers bool
	// seen is how many traces have been looked at, and mains how many of those are no subagent's.
	seen, mains int
	epoch       int
	lost        *lostTrace
}

// identity finds a trace again in a log that was rewritten.
type identity struct {
	source, id string
	line       int // only without an ID
	subagent   bool
}

func identify(source, id string, line int, subagent bool) identity {
	if id != "" {
		line = 0
	}
	return identity{source, id, line, subagent}
}

func identityOf(s session.Summary) identity { return identify(s.Source, s.ID, s.Line, s.Subagent) }

func identityOfTrace(t *trace.Trace) identity {
	return identify(t.Source, t.ID, t.Line, t.Parent != nil)
}

type lostTrace struct {
	identity
	mark   *bookmark
	listed bool
}

// withdraw leaves the choice of screen to the user, once there is anything to choose.
func (u *usher) withdraw() {
	u.settled, u.lost = u.settled || u.session.Len() > 0, nil
}

func (u *usher) sync() {
	if epoch := u.session.Epoch(); epoch != u.epoch {
		u.closeRewritten()
		u.epoch, u.seen, u.mains = epoch, 0, 0
	}
	first := -1
	for ; u.seen < u.session.Len() && (u.mains < 2 || u.lost != nil); u.seen++ {
		summary := u.session.Summary(u.seen)
		if u.lost != nil && u.lost.identity == identityOf(summary) {
			u.reopen(u.seen)
		}
		if !summary.Subagent {
			if u.mains++; u.mains == 1 {
				first = u.seen
			}
		}
	}
	u.chooseOpening(first)
}

// chooseOpening is given the first conversation if that has just come.
func (u *usher) chooseOpening(first int) {
	d, isOpen := u.top().(*debugger)
	switch {
	case u.mains > 1 && isOpen && !d.listed && (u.settled || u.session.Progress().Live && u.clock.now.Sub(d.opened) >= glance):
		u.settled, u.latecomers = true, true
	case u.settled:
	case u.mains > 1:
		u.settled = true
		if isOpen {
			u.pop()
		}
	case first >= 0 && u.top() == u.overview:
		u.lost = nil
		u.open(first)
	}
	u.latecomers = u.latecomers && u.top() != u.overview
}

// closeRewritten closes the screens whose traces are gone, and notes where the lowest of them stood.
func (u *usher) closeRewritten() {
	for depth, s := range u.stack {
		if d, ok := s.(*debugger); ok && u.session.WasRewritten(d.trace.Source, u.epoch) {
			u.lost = &lostTrace{identityOfTrace(d.trace), d.bookmark(), d.listed}
			for len(u.stack) > depth {
				u.pop()
			}
			// If the file now holds another conversation, that is the one to show.
			u.settled = u.settled && (d.listed || depth > 1)
			return
		}
	}
}

func (u *usher) reopen(i int) {
	if d := u.open(i); d != nil {
		d.listed, u.settled = u.lost.listed, true
		d.restore(u.lost.mark)
	}
	u.lost = nil
}
