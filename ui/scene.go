package ui

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// scene is what the panes of one trace share.
type scene struct {
	judge *analyze.Judge
	trace *trace.Trace
	theme *theme
	clock *clock
	// following keeps the selection and the view at the end of a live trace.
	following bool
	selection selection
	filter    filter
	documents map[documentKey][]styled.Line
	coverage  *analyze.Coverage // of the trace as it is now, once asked for
	seen      watermark
}

// watermark is how much of a growing trace has been taken in.
type watermark struct{ version, turns, revisions int }

func newScene(judge *analyze.Judge, look *theme, now *clock) *scene {
	t := judge.Trace()
	return &scene{judge: judge, trace: t, theme: look, clock: now, seen: watermark{t.Version(), len(t.Turns), len(t.Revisions())}}
}

// catchUp takes in what the trace has gained, and gives the first turn that may have changed.
func (s *scene) catchUp() (from int, changed bool) {
	t := s.trace
	if t.Version() == s.seen.version {
		return 0, false
	}
	s.judge.Update()
	from = max(0, s.seen.turns-1)
	for _, turn := range t.Revisions()[s.seen.revisions:] {
		from = min(from, int(turn.Index))
	}
	s.seen, s.coverage = watermark{t.Version(), len(t.Turns), len(t.Revisions())}, nil
	s.filter.rescan(s.judge, from)
	if old := s.selection.finding; old != nil {
		s.selection.finding = s.successor(old)
	}
	return from, true
}

// successor is the finding that stands for old since its turn was judged again, or nil.
func (s *scene) successor(old *analyze.Finding) *analyze.Finding {
	candidates := s.findingsAt(old.Turn)
	if slices.Contains(candidates, old) {
		return old
	}
	for _, f := range candidates {
		if f.Rule == old.Rule && f.Call == old.Call && f.Result == old.Result && f.Pattern == old.Pattern &&
			(f.Sentence == nil || old.Sentence == nil || f.Sentence.Start == old.Sentence.Start) {
			return f
		}
	}
	return nil
}

func (s *scene) heading(width int) styled.Line {
	t, look := s.trace, s.theme
	calls := plain.Count(len(t.Calls), "call")
	counts := look.counts(s.judge.Count(analyze.Error), s.judge.Count(analyze.Warning), s.judge.Count(analyze.Note))
	if len(t.Calls) == 0 {
		if calls = "no tool calls"; len(s.judge.Findings()) == 0 {
			counts = nil
		}
	}
	name := filepath.Base(t.Source)
	if t.Parent != nil {
		name = "↳ subagent in " + name
	}
	line := styled.Text(" "+name, look.strong)
	facts := styled.Join(styled.Text(" · "+calls, look.dim), counts)
	for _, extra := range []string{t.Format, t.Model} {
		if part := styled.Text(" · "+extra, look.dim); extra != "" && line.Width()+part.Width()+facts.Width() < width {
			line = append(line, part...)
		}
	}
	const shortestName = 12
	return styled.Join(line.Cut(max(shortestName, width-facts.Width()-1)), facts)
}

// verdict says what was and was not judged, so that silence is not read as proof.
func (s *scene) verdict(width int) []styled.Line {
	var rows []styled.Line
	for _, sentence := range s.limits() {
		rows = append(rows, paragraph(styled.Blank(marginWidth-1), styled.Text(sentence, s.theme.dim), width)...)
	}
	return rows
}

func (s *scene) limits() []string {
	// Coverage walks the whole trace, which is too much to do at every change of a long one.
	const quickToCover = 200
	t := s.trace
	switch {
	case len(t.Calls)+len(t.Results)+len(s.judge.Findings()) == 0 && t.Ended:
		return []string{"This conversation has no tool calls, so there is nothing to judge."}
	case !t.Ended && len(t.Turns)+len(t.Calls) > quickToCover:
		return []string{"More may come. What could be judged is counted when the trace ends."}
	case s.coverage == nil:
		s.coverage = new(s.judge.Coverage())
	}
	c := s.coverage
	answers := fmt.Sprintf("Values traced in %d of %s.", c.Traced, plain.Count(c.Answers, "answer"))
	if c.Answers == 0 {
		answers = "There is no answer to trace."
	}
	timing := fmt.Sprintf("Latency known for %d of %s.", c.Timed, plain.Count(len(t.Calls), "call"))
	switch {
	case c.Timed == 0:
		timing = "Latency unknown."
	case t.Calls[len(t.Calls)-1].Has(trace.Observed):
		timing += " " + observedMark + " is observed: timed by arrival."
	case t.Promises.ApprovalInTimes:
		timing += " It may include waiting for approval."
	}
	if !t.Promises.CompletionOrder {
		timing += " The log does not promise the order of completion."
	}
	limits := []string{"Pairing judged for " + plain.Count(len(t.Calls), "call") + ". " + answers, timing}
	if c.Excused > 0 {
		limits = append(limits, fmt.Sprintf("Not judged: %s or results whose other half may be in an unreadable record.", plain.Count(c.Excused, "call")))
	}
	return limits
}
