package triage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/digest"
)

// MostValues is how many values a label may have. One with more, such as a request's ID, is not counted.
const MostValues = 256

const mostLabels = 64

// labelTallies count the traces of each value of each label.
type labelTallies struct {
	byName  map[string]*labelTally
	names   []string // in the order of compareNames
	tooMany bool
}

type labelTally struct {
	values  map[string]*valueTally
	tooMany bool
}

type valueTally struct {
	traces, flagged, failed int
	times                   series[count]
	causes                  map[Key]int
}

// value is where to count a value, or nil if it is not counted. Of too many labels, those that sort first are kept, in whatever order they come.
func (ls *labelTallies) value(name, value string) *valueTally {
	label := ls.label(name)
	if label == nil || label.tooMany {
		return nil
	}
	if label.values[value] == nil && len(label.values) == MostValues {
		*label = labelTally{tooMany: true}
		return nil
	}
	return entry(&label.values, value)
}

func (ls *labelTallies) label(name string) *labelTally {
	if label := ls.byName[name]; label != nil {
		return label
	}
	at, _ := slices.BinarySearchFunc(ls.names, name, compareNames)
	if len(ls.names) == mostLabels {
		ls.tooMany = true
		if at == mostLabels {
			return nil
		}
		delete(ls.byName, ls.names[mostLabels-1])
		ls.names = ls.names[:mostLabels-1]
	}
	ls.names = slices.Insert(ls.names, at, name)
	return entry(&ls.byName, name)
}

// compareNames puts the model first, and names with a digit last: a log that makes up a name for each run numbers them.
func compareNames(a, b string) int {
	rank := func(name string) int {
		switch {
		case name == "model":
			return 0
		case strings.ContainsAny(name, "0123456789"):
			return 2
		}
		return 1
	}
	return cmp.Or(rank(a)-rank(b), strings.Compare(a, b))
}

func (ls *labelTallies) add(d *digest.Trace, causes []Key) {
	isFailure := func(key Key) bool { return key.Rule == FailingTool }
	for name, value := range d.Labels {
		v := ls.value(name, value)
		if v == nil {
			continue
		}
		v.traces++
		v.times.add(d.Time, 1)
		for _, key := range causes {
			v.addCause(key, 1)
		}
		if slices.ContainsFunc(causes, isFailure) {
			v.failed++
		}
		if slices.ContainsFunc(causes, func(key Key) bool { return !isFailure(key) }) {
			v.flagged++
		}
	}
}

func (v *valueTally) addCause(key Key, traces int) {
	if v.causes == nil {
		v.causes = map[Key]int{}
	}
	v.causes[key] += traces
}

func (ls *labelTallies) merge(others labelTallies) {
	ls.tooMany = ls.tooMany || others.tooMany
	for name, theirs := range others.byName {
		if label := ls.label(name); label != nil && theirs.tooMany {
			*label = labelTally{tooMany: true}
		}
		for value, counted := range theirs.values {
			if v := ls.value(name, value); v != nil {
				v.merge(counted)
			}
		}
	}
}

func (v *valueTally) merge(other *valueTally) {
	v.traces += other.traces
	v.flagged += other.flagged
	v.failed += other.failed
	v.times.merge(other.times)
	for key, traces := range other.causes {
		v.addCause(key, traces)
	}
}

// Group is the traces that have one value of a label.
type Group struct {
	Value   string `json:"value"`
	Traces  int    `json:"traces"`
	Flagged int    `json:"flagged_traces"`
	Failed  int    `json:"traces_with_failures"`
	// Causes counts the traces of each cause and failure that any of them shows.
	Causes []GroupCause `json:"causes"`
}

// GroupCause is how many traces of a group show a cause.
type GroupCause struct {
	Key
	Traces int `json:"traces"`
}

// Showing counts the traces that show a cause.
func (g Group) Showing(key Key) int {
	if at := slices.IndexFunc(g.Causes, func(c GroupCause) bool { return c.Key == key }); at >= 0 {
		return g.Causes[at].Traces
	}
	return 0
}

// LabelNames lists the labels that By can group by.
func (t *Tally) LabelNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(t.labels.byName)), func(name string) bool { return t.labels.byName[name].tooMany })
}

// By groups the traces that have a label by its value, the largest group first. It is empty unless LabelNames has the label.
func (t *Tally) By(label string) (groups []Group) {
	if t.labels.byName[label] == nil {
		return nil
	}
	for value, v := range t.labels.byName[label].values {
		g := Group{Value: value, Traces: v.traces, Flagged: v.flagged, Failed: v.failed, Causes: []GroupCause{}}
		for _, key := range slices.SortedFunc(maps.Keys(v.causes), Key.compare) {
			g.Causes = append(g.Causes, GroupCause{key, v.causes[key]})
		}
		groups = append(groups, g)
	}
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Traces-a.Traces, strings.Compare(a.Value, b.Value)) })
	return groups
}
