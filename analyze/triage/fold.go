package triage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// mostFailures is how many kinds of failure are told apart. Masking cannot bound them, since an error may be any text.
const mostFailures = 2000

// Folded is what a tally left out to keep its memory bounded.
type Folded struct {
	// Failures counts by tool the failed calls that are in no cause, as their error was among the rarest.
	Failures map[string]int `json:"rare_failures,omitempty"`
	// Labels are those that have too many values to compare.
	Labels []string `json:"labels_with_too_many_values,omitempty"`
	// MoreLabels reports that there were too many labels to count them all.
	MoreLabels bool `json:"too_many_labels,omitempty"`
}

// causeOf is where to count a cause.
func (t *Tally) causeOf(key Key) *causeTally {
	if key.Rule == FailingTool && t.causes[key] == nil {
		t.failureKinds++
	}
	return entry(&t.causes, key)
}

// foldFailures forgets the rarer half of too many failures, which leaves one that has just begun the time to prove common.
// A tally that lists runs takes memory for each anyway, and keeps them all.
func (t *Tally) foldFailures() {
	if t.failureKinds <= mostFailures || t.ListsRuns {
		return
	}
	var failures []Cause
	for key, c := range t.causes {
		if key.Rule == FailingTool {
			failures = append(failures, Cause{Key: key, Traces: c.traces, Findings: c.findings})
		}
	}
	slices.SortFunc(failures, Cause.compare)
	t.failureKinds = mostFailures / 2
	for _, rare := range failures[t.failureKinds:] {
		t.tools[rare.Tool].folded += rare.Findings
		delete(t.causes, rare.Key)
	}
	for _, label := range t.labels.byName {
		for _, v := range label.values {
			maps.DeleteFunc(v.causes, func(key Key, _ int) bool { return t.causes[key] == nil })
		}
	}
}

func (t *Tally) folded() Folded {
	f := Folded{MoreLabels: t.labels.tooMany}
	for name, tool := range t.tools {
		if tool.folded == 0 {
			continue
		}
		if f.Failures == nil {
			f.Failures = map[string]int{}
		}
		f.Failures[name] = tool.folded
	}
	for name, label := range t.labels.byName {
		if label.tooMany {
			f.Labels = append(f.Labels, name)
		}
	}
	slices.Sort(f.Labels)
	return f
}

// OfFailures says in a sentence which failures were folded, or is empty. It is safe to print.
func (f Folded) OfFailures() string {
	if len(f.Failures) == 0 {
		return ""
	}
	calls := 0
	for _, folded := range f.Failures {
		calls += folded
	}
	tools := slices.SortedFunc(maps.Keys(f.Failures), func(a, b string) int { return cmp.Or(f.Failures[b]-f.Failures[a], strings.Compare(a, b)) })
	return fmt.Sprintf("Folded, as errors are of over %d kinds: %s of %s.", mostFailures, plain.Count(calls, "rare failure"), few(tools))
}

// Sentences say all that was folded. They are safe to print.
func (f Folded) Sentences() (sentences []string) {
	if len(f.Failures) > 0 {
		sentences = append(sentences, f.OfFailures())
	}
	if len(f.Labels) > 0 {
		sentences = append(sentences, fmt.Sprintf("Labels with over %d values are not compared: %s.", MostValues, few(f.Labels)))
	}
	if f.MoreLabels {
		sentences = append(sentences, fmt.Sprintf("The logs have over %d labels, and the rest are not compared.", mostLabels))
	}
	return sentences
}

func few(names []string) string {
	const most, length = 4, 40
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, plain.Excerpt(name, length))
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprintf("%d more", len(names)-most))
	}
	return plain.List(shown)
}
