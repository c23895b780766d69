package session

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// Summary is what a list of traces shows of one.
type Summary struct {
	Source, ID, Format, Model string
	// Title is the start of the first thing that the user said, safe to print.
	Title                                string
	Line, Calls, Errors, Warnings, Notes int
	// Rules names the rules that fired, the most severe first.
	Rules    []string
	Subagent bool
}

func summarise(judge *analyze.Judge) Summary {
	t := judge.Trace()
	s := Summary{
		Source: t.Source, ID: t.ID, Format: t.Format, Model: t.Model, Title: title(t), Line: t.Line, Calls: len(t.Calls),
		Errors: judge.Count(analyze.Error), Warnings: judge.Count(analyze.Warning), Notes: judge.Count(analyze.Note),
		Subagent: t.Parent != nil,
	}
	var fired []*analyze.Rule
	for _, f := range judge.Findings() {
		if !slices.Contains(fired, f.Rule) {
			fired = append(fired, f.Rule)
		}
	}
	slices.SortStableFunc(fired, func(a, b *analyze.Rule) int { return int(b.Severity) - int(a.Severity) })
	for _, rule := range fired {
		s.Rules = append(s.Rules, rule.Name)
	}
	return s
}

func title(t *trace.Trace) string {
	const length, searched = 80, 20
	for _, turn := range t.Turns[:min(len(t.Turns), searched)] {
		if turn.Role == trace.User {
			return plain.Excerpt(t.Head(turn.Text, 8*length), length)
		}
	}
	return ""
}
