package pane

import (
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/prose"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
)

// Selection is what all panes point at: a turn's text, a call, or a result that is no call's first.
type Selection struct {
	Turn    *trace.Turn // nil when nothing is selected
	Call    *trace.Call
	Result  *trace.Result // an orphan or a duplicate
	Finding *analyze.Finding
	// Value is the part of the turn's text that is selected, if any.
	Value *prose.Value
	// Match is what a search found here.
	Match string
}

// SelectCall selects a call.
func SelectCall(call *trace.Call) Selection { return Selection{Turn: call.Turn, Call: call} }

// SelectResult selects a result, or its call if it is that call's first.
func SelectResult(turn *trace.Turn, result *trace.Result) Selection {
	if result.Call != nil && !result.IsDuplicate() {
		return SelectCall(result.Call)
	}
	return Selection{Turn: turn, Call: result.Call, Result: result}
}

// SelectFinding selects a finding, on the row that it is about.
func SelectFinding(f *analyze.Finding) Selection {
	s := Selection{Turn: f.Turn}
	switch {
	case f.Sentence != nil:
	case f.Result != nil && (f.Result.Call == nil || f.Result.IsDuplicate()):
		s = SelectResult(f.Turn, f.Result)
	case f.Call != nil:
		s = SelectCall(f.Call)
	case f.Result != nil:
		s = SelectCall(f.Result.Call)
	}
	s.Finding = f
	return s
}

// Row is the row that a selection stands on, without what is being said of it.
func (s Selection) Row() Selection { return Selection{Turn: s.Turn, Call: s.Call, Result: s.Result} }

// IsText reports that neither a call nor a result is selected.
func (s Selection) IsText() bool { return s.Call == nil && s.Result == nil }

// IsAnswer reports that the text of an answer is selected.
func (s Selection) IsAnswer() bool { return s.Turn != nil && s.IsText() && s.Turn.IsAnswer() }

// Wired is the call whose wire stands out: for a wrong sentence, the one that it speaks of.
func (s Selection) Wired() *trace.Call {
	switch {
	case !s.IsText():
		return s.Call
	case s.Finding != nil:
		return s.Finding.Call
	case s.Value != nil:
		return s.Value.Source
	}
	return nil
}

// Exchange is the call and result that the selection is, or that its value came from. Either may be nil.
func (s Selection) Exchange() (*trace.Call, *trace.Result) {
	switch {
	case s.Result != nil:
		return s.Call, s.Result
	case s.Call != nil:
		return s.Call, s.Call.Result
	case s.Value != nil && s.Value.Result != nil:
		return s.Value.Source, s.Value.Result
	}
	return nil, nil
}

// Place is where the selection stands in the log.
func (s Selection) Place() trace.Place {
	switch {
	case s.Finding != nil:
		return s.Finding.Place
	case s.Result != nil:
		return s.Result.Place
	case s.Call != nil:
		return s.Call.Place
	}
	return s.Turn.Place
}

// findingsAt lists the findings of a turn. Only in a trace without turns is that nil.
func (v View) findingsAt(turn *trace.Turn) []*analyze.Finding {
	if turn == nil {
		return v.Judge.Findings()
	}
	return v.Judge.At(turn)
}

// StandsAlone reports whether a finding points at no call, result or sentence, as when a contract misses a call.
func StandsAlone(f *analyze.Finding) bool {
	return f.Call == nil && f.Result == nil && f.Sentence == nil
}

// worst is the most severe finding on the row of a selection, or nil.
func (v View) worst(on Selection) *analyze.Finding {
	var worst *analyze.Finding
	for _, f := range v.Judge.At(on.Turn) {
		if !StandsAlone(f) && SelectFinding(f).Row() == on.Row() {
			worst = Worse(worst, f)
		}
	}
	return worst
}

// Worse is the more severe of two findings. The first may be nil.
func Worse(a, b *analyze.Finding) *analyze.Finding {
	if a == nil || b.Rule.Severity > a.Rule.Severity {
		return b
	}
	return a
}

// WithFinding adds a row's error or warning to its selection. A note is not worth hiding the call for.
func (v View) WithFinding(on Selection) Selection {
	if on.Finding == nil {
		if f := v.worst(on); f != nil && f.Rule.Severity > analyze.Note {
			on.Finding = f
		}
	}
	return on
}

// FindingIndex is the place of the selection among the findings: its own, or that of the next one.
func (v View) FindingIndex() (index int, exact bool) {
	selected, findings := v.Selection(), v.Judge.Findings()
	if selected.Turn == nil {
		at := slices.Index(findings, selected.Finding)
		return max(0, at), at >= 0
	}
	turn := selected.Turn
	if selected.Finding != nil {
		turn = selected.Finding.Turn
	}
	index = sort.Search(len(findings), func(i int) bool { return findings[i].Turn.Index >= turn.Index })
	own := v.Judge.At(turn)
	if at := slices.Index(own, selected.Finding); at >= 0 {
		return index + at, true
	}
	for _, f := range own {
		if selected.Call == nil || f.Call == nil || f.Call.Issued >= selected.Call.Issued {
			break
		}
		index++
	}
	return index, false
}

// Opening is where a trace opens: on its first error or warning, or else at its start.
func (v View) Opening() Selection {
	findings := v.Judge.Findings()
	switch {
	case v.HasErrorsOrWarnings():
		at := slices.IndexFunc(findings, func(f *analyze.Finding) bool { return f.Rule.Severity > analyze.Note })
		return SelectFinding(findings[at])
	case len(v.Trace.Calls) > 0 && v.Trace.Calls[0].Turn.Index == 0:
		return SelectCall(v.Trace.Calls[0])
	case v.IsLong():
		// The system's prompt would fill the inspector, and leave less room for the requests.
		first := slices.IndexFunc(v.Trace.Turns, func(turn *trace.Turn) bool { return turn.Role != trace.System })
		if turn := v.Trace.Turns[max(0, first)]; turn.Role == trace.User {
			return Selection{Turn: turn}
		}
		fallthrough
	case len(v.Trace.Turns) > 0:
		return Selection{Turn: v.Trace.Turns[0]}
	case len(findings) > 0:
		return SelectFinding(findings[0])
	}
	return Selection{}
}

// Cursor is the place among the shown calls of the selected one, or of the last before the selection.
func (v View) Cursor() int {
	calls, on := v.ShownCalls(), v.Selection()
	if call := on.Wired(); call != nil {
		at, _ := IndexOf(calls, call)
		return layout.Clamp(at, 0, len(calls)-1)
	}
	return max(0, CallsBefore(calls, int(on.Turn.Index)+1)-1)
}

// ShownCall is the shown call nearest to an index. Where none is shown, it is the selection as it stands.
func (v View) ShownCall(index int) Selection {
	calls := v.ShownCalls()
	if len(calls) == 0 {
		return v.Selection()
	}
	return v.WithFinding(SelectCall(calls[layout.Clamp(index, 0, len(calls)-1)]))
}
