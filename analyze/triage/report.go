package triage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Report is what a tally comes to.
type Report struct {
	Totals digest.Totals `json:"summary"`
	// Flagged counts the traces with an error or a warning.
	Flagged int          `json:"flagged_traces"`
	Failed  int          `json:"traces_with_failures"`
	Usage   digest.Usage `json:"usage,omitzero"`
	Spent   digest.Spent `json:"spent_ms,omitzero"`
	First   time.Time    `json:"first,omitzero"`
	Last    time.Time    `json:"last,omitzero"`
	Causes  []Cause      `json:"causes"` // the most widespread first
	// Failures are the failed calls by tool and error, and Slowdowns the tools whose latency stepped up. Neither are findings.
	Failures  []Cause `json:"failures"`
	Slowdowns []Cause `json:"slowdowns"`
	Tools     []Tool  `json:"tools"` // the most called first
	Folded    Folded  `json:"folded,omitzero"`
}

// Cause is the findings that share a rule, a tool and a pattern.
type Cause struct {
	Key
	Severity digest.Severity `json:"severity"`
	// Also lists other findings that follow from it, or that exactly the same traces show for the tool: one fault often breaks two rules.
	Also   []Key `json:"also,omitempty"`
	Traces int   `json:"traces"`
	// Eligible counts the traces that could have shown it: they call the tool, more than once if the rule needs siblings.
	Eligible int `json:"eligible_traces"`
	Findings int `json:"findings"`
	// Reordered counts the findings whose batch completed out of call order.
	Reordered int       `json:"findings_after_reordering"`
	First     time.Time `json:"first_seen,omitzero"`
	Last      time.Time `json:"last_seen,omitzero"`
	// Timeline counts its traces in equal parts of the time from the report's First to its Last.
	Timeline []int     `json:"timeline,omitempty"`
	Examples []Example `json:"examples"`
	Shared   *Shared   `json:"shared,omitempty"`
	// Runs is all of its traces, the earliest first, if the tally lists them.
	Runs []Run `json:"runs,omitempty"`
}

// Example is one finding of a cause.
type Example struct {
	Source  string    `json:"source"`
	Line    int       `json:"line"`
	ID      string    `json:"id,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Message string    `json:"message"`
	Cause   string    `json:"cause,omitempty"`
	Fix     string    `json:"fix,omitempty"`
	Scene   Scene     `json:"-"`
}

// Scene is what a page draws an example from, if the tally keeps scenes.
type Scene struct {
	Trace *digest.Trace
	// Finding stands for the call, in a failure.
	Finding *digest.Finding
}

// Run is where a trace shows a cause.
type Run struct {
	Source string    `json:"source"`
	Line   int       `json:"line"`
	ID     string    `json:"id,omitempty"`
	Time   time.Time `json:"time,omitzero"`
}

func (r Run) compare(other Run) int {
	return cmp.Or(r.Time.Compare(other.Time), strings.Compare(r.Source, other.Source), r.Line-other.Line, strings.Compare(r.ID, other.ID))
}

func (e Example) run() Run { return Run{e.Source, e.Line, e.ID, e.Time} }

func (e Example) compare(other Example) int {
	return cmp.Or(e.run().compare(other.run()), strings.Compare(e.Message, other.Message))
}

// needsSiblings takes a name, as that is all that a saved report has of its rule.
func needsSiblings(name string) bool {
	return slices.ContainsFunc(analyze.Rules(), func(rule *analyze.Rule) bool { return rule.Name == name && rule.NeedsSiblings })
}

// Report sums the tally up.
func (t *Tally) Report() Report {
	r := Report{
		Totals: t.totals, Flagged: t.flagged, Failed: t.failed, Usage: t.usage, Spent: t.spent, First: t.period.first, Last: t.period.last,
		Failures: []Cause{}, Slowdowns: []Cause{}, Tools: []Tool{}, Folded: t.folded(),
	}
	for name, tool := range t.tools {
		r.Tools = append(r.Tools, tool.report(name))
		if slowdown, found := t.slowdown(name, tool); found {
			r.Slowdowns = append(r.Slowdowns, slowdown)
		}
	}
	slices.SortFunc(r.Tools, func(a, b Tool) int { return cmp.Or(b.Calls-a.Calls, strings.Compare(a.Name, b.Name)) })
	strata := strataOf(t.times)
	for key, c := range t.causes {
		cause := t.cause(key, c)
		cause.Shared = t.sharedBy(key, strata)
		if key.Rule == FailingTool {
			r.Failures = append(r.Failures, cause)
		} else {
			r.Causes = append(r.Causes, cause)
		}
	}
	for _, causes := range [][]Cause{r.Causes, r.Failures, r.Slowdowns} {
		slices.SortFunc(causes, Cause.compare)
	}
	r.Causes = t.joined(r.Causes)
	return r
}

// All lists the causes, the failures and the slowdowns together, the most widespread first.
func (r Report) All() []Cause {
	return slices.SortedFunc(slices.Values(slices.Concat(r.Causes, r.Failures, r.Slowdowns)), Cause.compare)
}

func (c Cause) compare(other Cause) int {
	return cmp.Or(other.Traces-c.Traces, int(other.Severity)-int(c.Severity), c.Key.compare(other.Key))
}

// IsFinding is false for failures and slowdowns.
func (k Key) IsFinding() bool { return k.Rule != FailingTool && k.Rule != SlowTool }

func (t *Tally) cause(key Key, c *causeTally) Cause {
	return Cause{
		Key: key, Severity: c.severity, Traces: c.traces, Eligible: t.eligible(key, c.traces), Findings: c.findings, Reordered: c.reordered,
		First: c.period.first, Last: c.period.last, Timeline: t.timeline(c), Examples: slices.Clone(c.examples), Also: slices.Clone(c.consequences),
		Runs: slices.SortedFunc(slices.Values(c.runs), Run.compare),
	}
}

// joined makes one of the causes that the same traces show for the same tool.
func (t *Tally) joined(causes []Cause) []Cause {
	joined := []Cause{}
	type company struct {
		fingerprint uint64
		tool        string
	}
	listed := map[company]int{}
	for _, cause := range causes {
		same := company{t.causes[cause.Key].fingerprint, cause.Tool}
		if at, known := listed[same]; known {
			joined[at].Also = slices.Concat(joined[at].Also, []Key{cause.Key}, cause.Also)
		} else {
			listed[same], joined = len(joined), append(joined, cause)
		}
	}
	return joined
}

func (t *Tally) eligible(key Key, shown int) int {
	tool := t.tools[key.Tool]
	switch {
	case tool == nil || key.Tool == "" || tool.traces < shown:
		return t.totals.Traces
	case needsSiblings(key.Rule) && tool.fanOuts >= shown:
		return tool.fanOuts
	}
	return tool.traces
}

func (t *Tally) timeline(c *causeTally) []int {
	const parts = 24
	first, last := t.period.first.Unix()/60, t.period.last.Unix()/60
	if len(c.minutes) == 0 || last-first < parts {
		return nil
	}
	counts := make([]int, parts)
	for minute, traces := range c.minutes {
		counts[(minute-first)*parts/(last-first+1)] += traces
	}
	return counts
}

// Headline says what happened, as in "get_weather: paired by position, all after reversed completion". It is safe to print.
func (c Cause) Headline() string {
	text := cmp.Or(c.Pattern, strings.ReplaceAll(c.Rule, "-", " "))
	if c.Tool != "" {
		text = plain.Excerpt(c.Tool, 60) + ": " + text
	}
	if c.Reordered == c.Findings && c.Traces > 1 {
		text += ", all after out-of-order completion"
	}
	return plain.Line(text)
}

// Rules names the rules that it breaks. It is safe to print.
func (c Cause) Rules() string {
	rules := []string{c.Rule}
	for _, key := range c.Also {
		if !slices.Contains(rules, key.Rule) {
			rules = append(rules, key.Rule)
		}
	}
	return plain.Line(strings.Join(rules, ", "))
}

// Share is the percentage of the eligible traces that show it.
func (c Cause) Share() float64 { return 100 * float64(c.Traces) / float64(max(1, c.Eligible)) }

// Clock spells a time of the report in UTC, without its date if the report covers less than a day.
func (r Report) Clock(at time.Time) string {
	if r.Last.Sub(r.First) < 24*time.Hour {
		return at.UTC().Format("15:04")
	}
	return at.UTC().Format("2006-01-02 15:04")
}

// Sparkline draws the timeline, a character for each part.
func (c Cause) Sparkline() string {
	bars := []rune("▁▂▃▄▅▆▇█")
	var line []rune
	for _, traces := range c.Timeline {
		if traces == 0 {
			line = append(line, '·')
		} else {
			line = append(line, bars[(traces*len(bars)-1)/slices.Max(c.Timeline)])
		}
	}
	return string(line)
}
