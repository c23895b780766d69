package overview

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// AutoOpener changes screens when the session calls for it: it opens the only conversation
// of a log, and opens a conversation again when its file has been rewritten.
type AutoOpener struct {
	*screen.Host
	// MoreCame reports that more conversations came while the first was being read.
	MoreCame bool

	overview *Overview
	// decided is set once the first screen can no longer change.
	decided bool
	// seen is how many traces have been looked at, and conversations how many of those are no subagent's.
	seen, conversations int
	epoch               int
	lost                *lostTrace
}

// NewAutoOpener leaves several inputs, and a view that was asked for, on the overview.
func NewAutoOpener(o *Overview) *AutoOpener {
	return &AutoOpener{Host: o.Host, overview: o, decided: o.recent || !o.Session.IsOneLog() || o.by != "" || o.isNarrowed()}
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
	mark   *debugger.Bookmark
	listed bool
}

// LeaveToUser leaves the choice of screen to the user, once there is anything to choose.
func (a *AutoOpener) LeaveToUser() {
	a.decided = a.decided || a.Session.Len() > 0
	a.lost = nil
}

// Sync looks at the traces that have come or gone.
func (a *AutoOpener) Sync() {
	if epoch := a.Session.Epoch(); epoch != a.epoch {
		a.closeRewritten()
		a.epoch, a.seen, a.conversations = epoch, 0, 0
	}
	first := -1
	for ; a.seen < a.Session.Len() && (a.conversations < 2 || a.lost != nil); a.seen++ {
		summary := a.Session.Summary(a.seen)
		if a.lost != nil && a.lost.identity == identityOf(summary) {
			a.reopen(a.seen)
		}
		if summary.Subagent {
			continue
		}
		a.conversations++
		if a.conversations == 1 {
			first = a.seen
		}
	}
	a.chooseFirstScreen(first)
}

// chooseFirstScreen is given the first conversation if that has just come.
func (a *AutoOpener) chooseFirstScreen(first int) {
	d, isOpen := a.Top().(*debugger.Debugger)
	switch several := a.conversations > 1; {
	case several && isOpen && a.isBeingRead(d):
		a.decided, a.MoreCame = true, true
	case a.decided:
	case several:
		a.decided = true
		if isOpen || a.IsLoading() {
			a.Pop()
		}
	case first >= 0 && a.Top() == a.overview:
		a.lost = nil
		a.overview.open(first, func(*debugger.Debugger) {})
	}
	a.MoreCame = a.MoreCame && a.Top() != a.overview
}

// isBeingRead reports whether the user has taken to a trace that was opened for them.
func (a *AutoOpener) isBeingRead(d *debugger.Debugger) bool {
	hasWatched := a.Session.Progress().Live && a.Clock.Now.Sub(d.Opened) >= debugger.Glance
	return !d.Listed && (a.decided || hasWatched)
}

// closeRewritten closes the screens whose traces are gone, and notes where the lowest of them stood.
func (a *AutoOpener) closeRewritten() {
	for depth, s := range a.Stack() {
		if d, ok := s.(*debugger.Debugger); ok && a.Session.WasRewritten(d.Trace.Source, a.epoch) {
			a.lost = &lostTrace{identityOfTrace(d.Trace), d.Bookmark(), d.Listed}
			for len(a.Stack()) > depth {
				a.Pop()
			}
			// If the file now holds another conversation, that is the one to show.
			a.decided = a.decided && (d.Listed || depth > 1)
			return
		}
	}
}

func (a *AutoOpener) reopen(i int) {
	lost := a.lost
	a.lost, a.decided = nil, true
	a.overview.open(i, func(d *debugger.Debugger) {
		d.Listed = lost.listed
		d.Restore(lost.mark)
	})
}
