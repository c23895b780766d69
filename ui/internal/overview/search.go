package overview

import (
	"fmt"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// search is what was typed after the slash. Names and IDs are matched first, and then the traces' texts.
type search struct {
	query *screen.Query
	// namesDone is set once every trace's names and IDs have been looked at.
	namesDone bool
	texts     *session.Search // nil until then, and if the query led straight to a call
	awaited   bool            // a message is on its way that will show its progress
}

func (s *search) has(i int) bool { return s != nil && s.texts != nil && s.texts.Has(i) }

// SearchAdvice says what Find looks at.
func (o *Overview) SearchAdvice() string {
	return "any text, a file, model, rule or tool; a call ID or a provider's whole error"
}

// Find narrows the traces to those that match.
func (o *Overview) Find(q *screen.Query) {
	o.endSearch()
	o.search = &search{query: q}
	t := textCriterion(o.Session, o.search)
	t.origin = o.focus
	o.narrow(t)
}

func (o *Overview) endSearch() {
	if o.search != nil && o.search.texts != nil {
		o.search.texts.Stop()
	}
	o.search = nil
}

// restartSearch begins again, as the traces have new numbers.
func (o *Overview) restartSearch() {
	if s := o.search; s != nil && s.texts != nil {
		s.texts.Stop()
		s.texts = o.Session.Search(s.query.Text)
	}
}

// takeHits gives a frame's share of the traces whose texts have matched.
func (o *Overview) takeHits() []int32 {
	if o.search == nil || o.search.texts == nil {
		return nil
	}
	hits, more := o.search.texts.TakeHits(tracesPerFrame)
	o.Unfinished = o.Unfinished || more
	return hits
}

// advanceSearch goes straight to a call whose ID was searched for, and otherwise keeps the search of the texts going.
func (o *Overview) advanceSearch() {
	s := o.search
	if s == nil {
		return
	}
	if !s.namesDone && o.index.isComplete() {
		s.namesDone = true
		if o.Top() == o && o.index.rows.Len() == 1 && o.namesCall(o.index.rows.At(0).Item()) {
			o.openSelected()
			return
		}
		s.texts = o.Session.Search(s.query.Text)
	}
	if s.texts == nil {
		return
	}
	if done := s.texts.Advance(); done != nil && !s.awaited {
		o.await(&s.awaited, done)
	}
}

// await asks for a frame when some work is done, or has gone on for a while.
func (o *Overview) await(awaited *bool, done <-chan struct{}) {
	const refreshInterval = 50 * time.Millisecond
	*awaited = true
	o.Run(func() tea.Msg {
		select {
		case <-done:
		case <-time.After(refreshInterval):
		}
		return screen.Callback(func() { *awaited, o.Unfinished = false, true })
	})
}

// namesCall reports whether the search has the ID of a call of a trace.
func (o *Overview) namesCall(i int) bool {
	return o.search != nil && namesCallOf(o.search.query, o.Session, i)
}

func namesCallOf(q *screen.Query, in *session.Session, i int) bool {
	return slices.ContainsFunc(q.IDs, func(id string) bool { return in.HasID(i, id) })
}

// searchProgress counts the traces that have been searched, and reports whether others are left.
func (o *Overview) searchProgress() (searched int, isRunning bool) {
	switch s := o.search; {
	case s == nil:
		return 0, false
	case s.texts == nil:
		return 0, !s.namesDone
	default:
		searched, _ = s.texts.Progress()
		return searched, searched < o.Session.Len()
	}
}

// searchRemark says how far the search has come, and owns up to what it could not read.
func (o *Overview) searchRemark() styled.Line {
	if searched, isRunning := o.searchProgress(); isRunning {
		return styled.Text(fmt.Sprintf("searching %d%% · ", 100*searched/max(1, o.Session.Len())), o.Theme.Accent)
	}
	if o.search != nil && o.search.texts != nil {
		if _, unread := o.search.texts.Progress(); unread > 0 {
			return styled.Text(fmt.Sprintf("%d could not be read again · ", unread), o.Theme.Bad)
		}
	}
	return nil
}

// snippetLine shows where the text was found in a trace, or is nil.
func (o *Overview) snippetLine(i, width int) styled.Line {
	if !o.search.has(i) {
		return nil
	}
	snippet, isDue := o.search.texts.Snippet(i)
	o.Unfinished = o.Unfinished || isDue
	if snippet.Match == "" {
		return nil
	}
	line := styled.Text(snippet.Where, o.Theme.Dim).Cut(width/3).Add(": ", o.Theme.Dim)
	match := styled.Text(plain.Line(snippet.Match), o.Theme.Match)
	// The match's own ends keep the spaces beside it from being trimmed.
	before, after := plain.Line(snippet.Before+"|"), plain.Line("|"+snippet.After)
	room := max(1, width-line.Width()-match.Width())
	lead := styled.Tail(before[:len(before)-1], styled.Style{}, max(1, room/3, room-len(after)))
	return styled.Join(line, lead, match).Add(after[1:], styled.Style{}).Cut(width)
}
