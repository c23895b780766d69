package ui

import (
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
)

// selection is what all panes point at: a turn's text, a call, or a result that is no call's first.
type selection struct {
	turn    *trace.Turn // nil when nothing is selected
	call    *trace.Call
	result  *trace.Result // an orphan or a duplicate
	finding *analyze.Finding
	// value is the part of the turn's text that is selected, if any.
	value *value
	// match is what a search found here.
	match string
}

func selectCall(call *trace.Call) selection { return selection{turn: call.Turn, call: call} }

func selectResult(turn *trace.Turn, result *trace.Result) selection {
	if result.Call != nil && !result.IsDuplicate() {
		return selectCall(result.Call)
	}
	return selection{turn: turn, call: result.Call, result: result}
}

func selectFinding(f *analyze.Finding) selection {
	s := selection{turn: f.Turn}
	switch {
	case f.Sentence != nil:
	case f.Result != nil && (f.Result.Call == nil || f.Result.IsDuplicate()):
		s = selectResult(f.Turn, f.Result)
	case f.Call != nil:
		s = selectCall(f.Call)
	case f.Result != nil:
		s = selectCall(f.Result.Call)
	}
	s.finding = f
	return s
}

// item is the row that a selection stands on, without what is being said of it.
func (s selection) item() selection { return selection{turn: s.turn, call: s.call, result: s.result} }

func (s selection) isText() bool { return s.call == nil && s.result == nil }

// wired is the call whose wire stands out: for a wrong sentence, the one that it speaks of.
func (s selection) wired() *trace.Call {
	switch {
	case !s.isText():
		return s.call
	case s.finding != nil:
		return s.finding.Call
	case s.value != nil:
		return s.value.source
	}
	return nil
}

// exchange is the call and result that the selection is, or that its value came from. Either may be nil.
func (s selection) exchange() (*trace.Call, *trace.Result) {
	switch {
	case s.result != nil:
		return s.call, s.result
	case s.call != nil:
		return s.call, s.call.Result
	case s.value != nil && s.value.result != nil:
		return s.value.source, s.value.result
	}
	return nil, nil
}

// place is where the selection stands in the log.
func (s selection) place() trace.Place {
	switch {
	case s.finding != nil:
		return s.finding.Place
	case s.result != nil:
		return s.result.Place
	case s.call != nil:
		return s.call.Place
	}
	return s.turn.Place
}

// findingsAt lists the findings of a turn. Only in a trace without turns is that nil.
func (s *scene) findingsAt(turn *trace.Turn) []*analyze.Finding {
	if turn == nil {
		return s.judge.Findings()
	}
	return s.judge.At(turn)
}

// standsAlone reports whether a finding points at no call, result or sentence, as when a contract misses a call.
func standsAlone(f *analyze.Finding) bool {
	return f.Call == nil && f.Result == nil && f.Sentence == nil
}

// worst is the most severe finding on the row of a selection, or nil.
func (s *scene) worst(on selection) *analyze.Finding {
	var worst *analyze.Finding
	for _, f := range s.judge.At(on.turn) {
		if !standsAlone(f) && selectFinding(f).item() == on.item() {
			worst = worse(worst, f)
		}
	}
	return worst
}

func worse(a, b *analyze.Finding) *analyze.Finding {
	if a == nil || b.Rule.Severity > a.Rule.Severity {
		return b
	}
	return a
}

// withFinding adds a row's error or warning to its selection. A note is not worth hiding the call for.
func (s *scene) withFinding(on selection) selection {
	if on.finding == nil {
		if f := s.worst(on); f != nil && f.Rule.Severity > analyze.Note {
			on.finding = f
		}
	}
	return on
}

// findingIndex is the place of the selection among the findings: its own, or that of the next one.
func (s *scene) findingIndex() (index int, exact bool) {
	selected, findings := s.selection, s.judge.Findings()
	if selected.turn == nil {
		at := slices.Index(findings, selected.finding)
		return max(0, at), at >= 0
	}
	turn := selected.turn
	if selected.finding != nil {
		turn = selected.finding.Turn
	}
	index = sort.Search(len(findings), func(i int) bool { return findings[i].Turn.Index >= turn.Index })
	own := s.judge.At(turn)
	if at := slices.Index(own, selected.finding); at >= 0 {
		return index + at, true
	}
	for _, f := range own {
		if selected.call == nil || f.Call == nil || f.Call.Issued >= selected.call.Issued {
			break
		}
		index++
	}
	return index, false
}

// opening is where a trace opens: on its first error or warning, or else its first note, or else its start.
func (s *scene) opening() selection {
	findings := s.judge.Findings()
	switch {
	case s.judge.Count(analyze.Note) < len(findings):
		return selectFinding(findings[slices.IndexFunc(findings, func(f *analyze.Finding) bool { return f.Rule.Severity > analyze.Note })])
	case len(findings) > 0:
		return selectFinding(findings[0])
	case len(s.trace.Calls) > 0:
		return selectCall(s.trace.Calls[0])
	case len(s.trace.Turns) > 0:
		return selection{turn: s.trace.Turns[0]}
	}
	return selection{}
}
