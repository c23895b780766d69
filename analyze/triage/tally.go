// Package triage groups the findings of many traces by cause. Unless failures have to be folded, what it reports
// does not depend on the order in which traces are added, so an archive can be checked in shards. It serves the
// command line, and is not part of the supported Go API.
package triage

import (
	"cmp"
	"hash/fnv"
	"iter"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/digest"
)

// Key is what the findings of one cause share.
type Key struct {
	Rule    string `json:"rule"`
	Tool    string `json:"tool"`
	Pattern string `json:"pattern"`
}

func (k Key) compare(other Key) int {
	return cmp.Or(strings.Compare(k.Rule, other.Rule), strings.Compare(k.Tool, other.Tool), strings.Compare(k.Pattern, other.Pattern))
}

// Tally counts traces. The zero Tally is empty.
type Tally struct {
	// ListsRuns has each cause name all of its traces, which takes memory for each.
	ListsRuns bool
	// KeepsScenes has examples hold their traces, which must list their calls.
	KeepsScenes bool

	totals          digest.Totals
	flagged, failed int
	usage           digest.Usage
	spent           digest.Spent
	period          period
	times           series[count]
	causes          map[Key]*causeTally
	failureKinds    int // among the causes
	tools           map[string]*toolTally
	labels          labelTallies
}

type causeTally struct {
	severity                    digest.Severity
	traces, findings, reordered int
	// fingerprint is the same for two causes only if the same traces show them.
	fingerprint uint64
	period      period
	minutes     map[int64]int // traces, by when they showed it
	times       series[count] // traces, by when they began
	examples    []Example
	runs        []Run
	// consequences are the breaches of contracts that followed from it.
	consequences []Key
}

// period is the span of some times. The zero period holds none.
type period struct{ first, last time.Time }

func (p *period) add(at time.Time) {
	if !at.IsZero() && (p.first.IsZero() || at.Before(p.first)) {
		p.first = at
	}
	if at.After(p.last) {
		p.last = at
	}
}

func (p *period) merge(other period) {
	p.add(other.first)
	p.add(other.last)
}

func entry[K ~string | Key, V any](table *map[K]*V, key K) *V {
	if *table == nil {
		*table = map[K]*V{}
	}
	if (*table)[key] == nil {
		(*table)[key] = new(V)
	}
	return (*table)[key]
}

// Add counts a trace, whose calls come apart from it so that they need not be held. Notes are no causes.
// It returns the keys of the causes and failures that the trace shows.
func (t *Tally) Add(d *digest.Trace, calls iter.Seq[digest.Call]) []Key {
	totals := d.Totals()
	totals.Notes = 0
	t.totals.Add(totals)
	t.usage.Add(d.Usage)
	if !d.Subagent { // Its time is that of its parent's call.
		t.spent.Add(d.Spent)
	}
	t.period.add(d.Time)
	t.times.add(d.Time, 1)
	one := adding{Tally: t, trace: d}
	one.addFindings()
	ofFindings := len(one.shown)
	one.addCalls(calls)
	t.flagged += min(1, ofFindings)
	t.failed += min(1, len(one.shown)-ofFindings)
	t.labels.add(d, one.shown)
	t.foldFailures()
	return one.shown
}

// adding is one trace on its way into a tally.
type adding struct {
	*Tally
	trace *digest.Trace
	shown []Key
	seen  map[Key]bool
}

func (a *adding) addFindings() {
	d := a.trace
	for _, f := range d.Findings {
		if f.Severity == digest.Note {
			continue
		}
		key := Key{f.Rule, f.Tool, f.Pattern}
		if root, follows := rootOf(d, f); follows {
			entry(&a.causes, root).addConsequences(key)
			continue
		}
		cause := a.addCase(key, f)
		if f.Reordered {
			cause.reordered++
		}
	}
}

// addCase counts a finding or a failed call. The trace's first of each cause is its example.
func (a *adding) addCase(key Key, f digest.Finding) *causeTally {
	c, d := a.causeOf(key), a.trace
	c.severity = f.Severity
	c.findings++
	if a.seen[key] {
		return c
	}
	if a.seen == nil {
		a.seen = map[Key]bool{}
	}
	a.seen[key] = true
	a.shown = append(a.shown, key)
	e := Example{Source: cmp.Or(f.Source, d.Source), Line: f.Line, ID: d.ID, Time: cmp.Or(f.Time, d.Time), Message: f.Message, Cause: f.Cause, Fix: f.Fix}
	if a.KeepsScenes {
		e.Scene = Scene{d, new(f)}
	}
	hash := fnv.New64a()
	hash.Write([]byte(d.Source + "\x00" + strconv.Itoa(d.Line) + "\x00" + d.ID))
	c.fingerprint += hash.Sum64()
	c.traces++
	c.times.add(d.Time, 1)
	c.period.add(e.Time)
	a.period.add(e.Time)
	if !e.Time.IsZero() {
		c.addMinute(e.Time.Unix()/60, 1)
	}
	c.addExamples(e)
	if a.ListsRuns {
		c.runs = append(c.runs, e.run())
	}
	return c
}

// rootOf finds the missing result that a finding follows from, unless that was filtered out.
func rootOf(d *digest.Trace, f digest.Finding) (Key, bool) {
	if f.FollowsFrom == "" {
		return Key{}, false
	}
	for _, root := range d.Findings {
		if root.Rule == "missing-result" && root.Tool == f.FollowsFrom {
			return Key{root.Rule, root.Tool, root.Pattern}, true
		}
	}
	return Key{}, false
}

func (c *causeTally) addConsequences(more ...Key) {
	c.consequences = append(c.consequences, more...)
	slices.SortFunc(c.consequences, Key.compare)
	c.consequences = slices.Compact(c.consequences)
}

func (c *causeTally) addMinute(minute int64, traces int) {
	if c.minutes == nil {
		c.minutes = map[int64]int{}
	}
	c.minutes[minute] += traces
}

// addExamples keeps the earliest.
func (c *causeTally) addExamples(more ...Example) {
	const kept = 3
	c.examples = append(c.examples, more...)
	slices.SortFunc(c.examples, Example.compare)
	c.examples = c.examples[:min(len(c.examples), kept)]
}

// Merge adds what another tally has counted.
func (t *Tally) Merge(other *Tally) {
	t.totals.Add(other.totals)
	t.flagged += other.flagged
	t.failed += other.failed
	t.times.merge(other.times)
	t.labels.merge(other.labels)
	t.usage.Add(other.usage)
	t.spent.Add(other.spent)
	t.period.merge(other.period)
	for key, theirs := range other.causes {
		c := t.causeOf(key)
		c.severity, c.fingerprint = theirs.severity, c.fingerprint+theirs.fingerprint
		c.traces, c.findings, c.reordered = c.traces+theirs.traces, c.findings+theirs.findings, c.reordered+theirs.reordered
		c.period.merge(theirs.period)
		c.times.merge(theirs.times)
		c.runs = append(c.runs, theirs.runs...)
		c.addExamples(theirs.examples...)
		c.addConsequences(theirs.consequences...)
		for minute, traces := range theirs.minutes {
			c.addMinute(minute, traces)
		}
	}
	for name, theirs := range other.tools {
		entry(&t.tools, name).merge(theirs)
	}
	t.foldFailures()
}
