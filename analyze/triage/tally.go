// Package triage groups the findings of many traces by cause. What it reports does not depend on the
// order in which traces are added, so an archive can be checked in shards. It serves the command line,
// and is not part of the supported Go API.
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
	totals  digest.Totals
	flagged int
	usage   digest.Usage
	spent   digest.Spent
	period  period
	causes  map[Key]*causeTally
	tools   map[string]*toolTally
}

type causeTally struct {
	severity                    digest.Severity
	traces, findings, reordered int
	// fingerprint is the same for two causes only if the same traces show them.
	fingerprint uint64
	period      period
	minutes     map[int64]int // traces, by when they showed it
	examples    []Example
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
func (t *Tally) Add(d *digest.Trace, calls iter.Seq[digest.Call]) {
	totals := d.Totals()
	totals.Notes = 0
	t.totals.Add(totals)
	t.usage.Add(d.Usage)
	if !d.Subagent { // Its time is that of its parent's call.
		t.spent.Add(d.Spent)
	}
	t.period.add(d.Time)
	t.addCalls(calls)
	var seen []Key
	for _, f := range d.Findings {
		if f.Severity == digest.Note {
			continue
		}
		key := Key{f.Rule, f.Tool, f.Pattern}
		if root, follows := rootOf(d, f); follows {
			entry(&t.causes, root).addConsequences(key)
			continue
		}
		cause := entry(&t.causes, key)
		cause.severity = f.Severity
		if cause.findings++; f.Reordered {
			cause.reordered++
		}
		if !slices.Contains(seen, key) {
			seen = append(seen, key)
			cause.addTrace(d, f)
			t.period.merge(cause.period)
		}
	}
	if seen != nil {
		t.flagged++
	}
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

func (c *causeTally) addTrace(d *digest.Trace, f digest.Finding) {
	hash := fnv.New64a()
	hash.Write([]byte(d.Source + "\x00" + strconv.Itoa(d.Line) + "\x00" + d.ID))
	c.traces, c.fingerprint = c.traces+1, c.fingerprint+hash.Sum64()
	at := f.Time
	if at.IsZero() {
		at = d.Time
	}
	if c.period.add(at); !at.IsZero() {
		c.addMinute(at.Unix()/60, 1)
	}
	c.addExamples(Example{cmp.Or(f.Source, d.Source), f.Line, d.ID, at, f.Message, f.Cause, f.Fix})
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
	slices.SortFunc(c.examples, func(a, b Example) int {
		return cmp.Or(a.Time.Compare(b.Time), strings.Compare(a.Source, b.Source), a.Line-b.Line, strings.Compare(a.Message, b.Message))
	})
	c.examples = c.examples[:min(len(c.examples), kept)]
}

// Merge adds what another tally has counted.
func (t *Tally) Merge(other *Tally) {
	t.totals.Add(other.totals)
	t.flagged += other.flagged
	t.usage.Add(other.usage)
	t.spent.Add(other.spent)
	t.period.merge(other.period)
	for key, theirs := range other.causes {
		c := entry(&t.causes, key)
		c.severity, c.fingerprint = theirs.severity, c.fingerprint+theirs.fingerprint
		c.traces, c.findings, c.reordered = c.traces+theirs.traces, c.findings+theirs.findings, c.reordered+theirs.reordered
		c.period.merge(theirs.period)
		c.addExamples(theirs.examples...)
		c.addConsequences(theirs.consequences...)
		for minute, traces := range theirs.minutes {
			c.addMinute(minute, traces)
		}
	}
	for name, theirs := range other.tools {
		entry(&t.tools, name).merge(theirs)
	}
}
