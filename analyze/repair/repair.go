// Package repair turns findings into edits that make a provider accept a history again.
// It serves the command line, and is not part of the supported Go API.
package repair

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/provider"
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
	// IDsFor names a provider: the IDs that it refuses are rewritten.
	IDsFor string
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
	// Unrepaired lists the errors, warnings and refusals that are left, and Open the calls that were left open.
	Unrepaired, Open []Remark
	Problems         []source.Problem
}

// Log repairs every trace in a log. It fails only if there is none.
// A trace whose copy would have a fault that it did not have is left as it is.
func Log(name, text string, o Options) (Outcome, error) {
	o.Read.AsWritten = true // A provider is sent the records as they stand.
	to := provider.Named(o.IDsFor)
	if to == nil && o.IDsFor != "" {
		return Outcome{Text: text}, fmt.Errorf("no provider is named %q: choose from %s", o.IDsFor, strings.Join(provider.Names(), ", "))
	}
	outcome, err := mendPairing(name, text, o)
	if err != nil || to == nil {
		return outcome, err
	}
	// Pairing comes first, so that a result whose ID was mangled is renamed with its call.
	renamed, changes, refused := rewriteIDs(read(name, outcome.Text, o.Read), to)
	if changes != nil {
		earlier := outcome.Changes
		outcome, err = mendPairing(name, renamed, o)
		outcome.Changes = slices.Concat(earlier, changes, outcome.Changes)
	}
	outcome.Unrepaired = append(outcome.Unrepaired, refused...)
	return outcome, err
}

func mendPairing(name, text string, o Options) (Outcome, error) {
	original := read(name, text, o.Read)
	if original.isTable {
		return Outcome{Text: text}, source.Problem{Source: name, Cause: "repair does not write CSV or a cassette: repair the log that this came from, or one request's body"}
	}
	if len(original.traces) == 0 && original.problems != nil {
		return Outcome{Text: text, Problems: original.problems}, original.problems[0]
	}
	withheld := make([]error, len(original.traces))
	for {
		outcome, copied := mend(original, o, withheld)
		if copied == original || !withholdHarm(original, copied, withheld) {
			return outcome, nil
		}
	}
}

// version is the text of a log, original or edited, and what is found in it.
type version struct {
	name, text string
	traces     []*trace.Trace
	findings   [][]*analyze.Finding // by trace
	problems   []source.Problem
	isTable    bool
}

func read(name, text string, options format.Options) *version {
	v := &version{name: name, text: text}
	log := source.FromString(name, text)
	format.Read(log, options, format.Hooks{
		Begin:   func(t *trace.Trace) { v.traces = append(v.traces, t) },
		Problem: func(p source.Problem) { v.problems = append(v.problems, p) },
	})
	v.isTable = log.IsTable()
	for _, t := range v.traces {
		v.findings = append(v.findings, analyze.Check(t))
	}
	return v
}

func (v *version) editor() *edit.Editor { return edit.NewWithTraces(v.text, v.traces) }

// mend edits the traces that have no reason to be withheld, and returns the last version that it made.
func mend(v *version, o Options, withheld []error) (Outcome, *version) {
	// One change can uncover another, as when a restored result turns out to be misplaced.
	const passes = 4
	outcome := Outcome{Text: v.text, Problems: v.problems}
	for pass := 0; len(v.traces) == len(withheld); pass++ {
		editor := v.editor()
		var plans []*plan
		var changes []Remark
		for i, t := range v.traces {
			p := newPlan(t, v.findings[i], o, editor)
			p.carryOut(withheld[i])
			plans, changes = append(plans, p), append(changes, p.changes...)
		}
		if changes == nil || pass == passes {
			for _, p := range plans {
				outcome.Unrepaired = append(outcome.Unrepaired, p.left()...)
				outcome.Open = append(outcome.Open, p.stillOpen()...)
			}
			break
		}
		slices.SortStableFunc(changes, func(a, b Remark) int { return a.Line - b.Line })
		outcome.Text, outcome.Changes = editor.Text(), append(outcome.Changes, changes...)
		v = read(v.name, outcome.Text, o.Read)
	}
	return outcome, v
}
