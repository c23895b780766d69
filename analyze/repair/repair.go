// Package repair turns findings into edits that make a provider accept a history again.
// It serves the command line, and is not part of the supported Go API.
package repair

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/trace/format/edit"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Options ask for more than the pairing to be put right.
type Options struct {
	Read   format.Options
	Order  bool // put results in call order
	Anchor bool // echo each call's arguments in its payload
	Open   bool // also answer the calls that the log ends on, or says were interrupted
}

// Remark is a change, or something that was left alone. Its text is safe to print.
type Remark struct {
	Line int
	Text string
}

// Outcome is a repaired log. The lines of Changes are those of the original, and the others those of Text.
type Outcome struct {
	Text    string
	Changes []Remark
	// Unrepaired lists the errors and warnings that are left, and Open the calls that were left open.
	Unrepaired, Open []Remark
	Problems         []source.Problem
}

// Log repairs every trace in a log. It fails only if there is none.
func Log(name, text string, o Options) (Outcome, error) {
	// One change can uncover another, as when a restored result turns out to be misplaced.
	const passes = 4
	outcome := Outcome{Text: text}
	for pass := 0; ; pass++ {
		traces, problems := read(name, outcome.Text, o.Read)
		if pass == 0 {
			outcome.Problems = problems
		}
		if len(traces) == 0 && pass == 0 && problems != nil {
			return outcome, problems[0]
		}
		editor, changes := edit.New(outcome.Text), []Remark(nil)
		outcome.Unrepaired, outcome.Open = nil, nil
		for _, t := range traces {
			p := newPlan(t, o, editor)
			p.carryOut()
			changes, outcome.Unrepaired, outcome.Open = append(changes, p.changes...), append(outcome.Unrepaired, p.left()...), append(outcome.Open, p.open...)
		}
		edited := editor.Text()
		if edited == outcome.Text || pass == passes {
			return outcome, nil
		}
		slices.SortStableFunc(changes, func(a, b Remark) int { return a.Line - b.Line })
		outcome.Text, outcome.Changes = edited, append(outcome.Changes, changes...)
	}
}

func read(name, text string, options format.Options) (traces []*trace.Trace, problems []source.Problem) {
	format.Read(source.FromString(name, text), options, format.Hooks{
		Begin:   func(t *trace.Trace) { traces = append(traces, t) },
		Problem: func(p source.Problem) { problems = append(problems, p) },
	})
	return traces, problems
}

// obstacle says why nothing in a trace can be changed, or is empty.
func obstacle(t *trace.Trace) string {
	switch {
	case !slices.Contains(edit.Formats(), t.Format):
		return fmt.Sprintf("repair writes %s, and this is %s", strings.Join(edit.Formats(), ", "), plain.Line(t.Format))
	case t.Folded:
		return "this is a log of several requests: save the last one alone, and repair that"
	}
	return ""
}

// left words the findings that no edit removes, each with the reason.
func (p *plan) left() []Remark {
	remarks := p.refused
	for _, f := range p.findings {
		if f.Rule.Severity == analyze.Note {
			continue
		}
		reason := cmp.Or(obstacle(p.trace), p.reasons[f.Turn], "it takes a change to what the assistant said")
		switch f.Rule.Name {
		case "uncorrelated-result":
			reason = "its call can only be guessed"
		case "swapped-result":
			reason = "only the harness can tell whose payload it is"
		}
		remarks = append(remarks, Remark{int(f.Place.Line), fmt.Sprintf("%s (%s) [%s]", f.Explain().Message, reason, f.Rule.Name)})
	}
	return remarks
}
