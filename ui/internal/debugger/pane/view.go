package pane

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// View is what a pane may know. It can read the selection and the filter, and cannot change them.
type View struct {
	Trace *trace.Trace
	Judge Judge
	Theme *theme.Theme

	state *State
}

// Judge is the part of an analyze.Judge that changes nothing.
type Judge interface {
	Findings() []*analyze.Finding
	At(*trace.Turn) []*analyze.Finding
	Count(analyze.Severity) int
	Origins(*trace.Turn) []analyze.Origin
}

// Selection is what all panes point at.
func (v View) Selection() Selection { return v.state.Selection }

// IsFollowing reports that the selection and the view stay at the end of a live trace.
func (v View) IsFollowing() bool { return v.state.Following }

// IsRaw reports that the log's own records are wanted in place of their texts.
func (v View) IsRaw() bool { return v.state.Raw }

// IsLive reports that the trace may still grow while it is watched.
func (v View) IsLive() bool { return v.state.clock.Live && !v.Trace.Ended }

// HasErrorsOrWarnings reports that some finding is more than a note.
func (v View) HasErrorsOrWarnings() bool {
	return v.Judge.Count(analyze.Note) < len(v.Judge.Findings())
}

// KeyOf is the key that shows a pane.
func (v View) KeyOf(name Name) string { return keys.ShowPane(slices.Index(v.state.tabs, name)).Key() }

// State is what lies behind a View. Only the debugger holds it.
type State struct {
	Selection      Selection
	Following, Raw bool

	judge     *analyze.Judge
	theme     *theme.Theme
	clock     *screen.Clock
	tabs      []Name
	shown     shown
	failures  []*trace.Call
	profiling profiling
	labels    layout.Cache[int, labelGroup]
	coverage  *analyze.Coverage // of the trace as it is now, once asked for
	seen      extent
}

// extent is how much of a growing trace has been taken in.
type extent struct{ version, turns, revisions int }

func extentOf(judge *analyze.Judge) extent {
	t := judge.Trace()
	return extent{t.Version(), len(t.Turns), len(judge.Revisions())}
}

// NewState begins with nothing selected.
func NewState(judge *analyze.Judge, look *theme.Theme, clock *screen.Clock, tabs []Name) *State {
	s := &State{judge: judge, theme: look, clock: clock, tabs: tabs, seen: extentOf(judge)}
	s.findFailures(0)
	return s
}

// StateOf begins the state of another trace, which is shown within this one.
func (v View) StateOf(judge *analyze.Judge) *State {
	return NewState(judge, v.Theme, v.state.clock, v.state.tabs)
}

// View is the state as panes get it.
func (s *State) View() View { return View{s.judge.Trace(), s.judge, s.theme, s} }

// CatchUp takes in what the trace has gained, and gives the first turn that may have changed.
func (s *State) CatchUp() (from int, changed bool) {
	t := s.judge.Trace()
	if t.Version() == s.seen.version {
		return 0, false
	}
	s.judge.Update()
	from = max(0, s.seen.turns-1)
	for _, turn := range s.judge.Revisions()[s.seen.revisions:] {
		from = min(from, int(turn.Index))
	}
	s.seen, s.coverage, s.labels = extentOf(s.judge), nil, nil
	s.shown.rescan(s.judge, from)
	s.findFailures(from)
	if old := s.Selection.Finding; old != nil {
		s.Selection.Finding = s.View().successor(old)
	}
	return from, true
}

// successor is the finding that stands for old since its turn was judged again, or nil.
func (v View) successor(old *analyze.Finding) *analyze.Finding {
	candidates := v.findingsAt(old.Turn)
	if slices.Contains(candidates, old) {
		return old
	}
	for _, f := range candidates {
		sameKind := f.Rule == old.Rule && f.Pattern == old.Pattern
		sameRow := f.Call == old.Call && f.Result == old.Result
		otherSentence := f.Sentence != nil && old.Sentence != nil && f.Sentence.Start != old.Sentence.Start
		if sameKind && sameRow && !otherSentence {
			return f
		}
	}
	return nil
}
