package overview

import (
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// facet is what a criterion looks at. A criterion takes the place of another of its facet and subject.
type facet uint8

const (
	findingFacet facet = iota
	toolFacet
	labelFacet
	causeFacet
	scopeFacet
	formatFacet
	timeFacet
	textFacet
)

// criterion narrows the traces of the overview. Any of its functions may be nil.
type criterion struct {
	facet          facet
	subject, label string
	profile        func(*session.Profile) bool
	trace          func(i int, s session.Summary) bool
	// finding picks the one that a trace should open on.
	finding func(*analyze.Finding) bool
	// call gives the number of the call that it should open on, or zero.
	call func(*trace.Trace) int
	// from and to are the period of a criterion of time.
	from, to time.Time
	// origin is the section that the criterion was chosen in.
	origin section
}

func causeCriterion(in *session.Session, c triage.Cause) criterion {
	label := triage.Cause{Key: c.Key}.Headline()
	switch {
	case c.Severity == digest.Note:
		return ruleCriterion(c.Rule)
	case c.Rule == triage.FailingTool:
		t := failureCriterion(label, func(key triage.Key) bool { return key == c.Key })
		t.profile, t.trace = nil, func(i int, _ session.Summary) bool { return in.HasFailure(i, c.Key) }
		return t
	case c.Rule == triage.SlowTool:
		return slowCriterion(c)
	}
	keys := append([]triage.Key{c.Key}, c.Also...)
	return criterion{
		facet: causeFacet, subject: c.Rule + label, label: label,
		profile: func(p *session.Profile) bool {
			return slices.ContainsFunc(keys, func(key triage.Key) bool { return slices.Contains(p.Causes, key) })
		},
		finding: func(f *analyze.Finding) bool {
			return c.Key == triage.Key{Rule: f.Rule.Name, Tool: describe.ToolOf(f), Pattern: string(f.Pattern)}
		},
	}
}

func failureCriterion(label string, wanted func(triage.Key) bool) criterion {
	return criterion{
		facet: causeFacet, subject: label, label: label,
		profile: func(p *session.Profile) bool { return slices.ContainsFunc(p.Failures, wanted) },
		call: func(t *trace.Trace) int {
			for call := range describe.Calls(t) {
				if call.HasFailed() && wanted(triage.FailureKey(call)) {
					return call.Issued
				}
			}
			return 0
		},
	}
}

func toolErrorsCriterion(tool string) criterion {
	return failureCriterion("errors of "+plain.Line(tool), func(key triage.Key) bool { return key.Tool == tool })
}

// slowCriterion takes the traces that call a tool and ran while it was slow. They open on its slowest call.
func slowCriterion(c triage.Cause) criterion {
	label := plain.Line(c.Tool) + " while it was slow"
	return criterion{
		facet: causeFacet, subject: label, label: label, profile: toolCriterion(c.Tool).profile,
		trace: func(_ int, s session.Summary) bool {
			return !s.Time.After(c.Last) && !s.Time.Add(s.Lasted).Before(c.First)
		},
		call: func(t *trace.Trace) (number int) {
			var longest time.Duration
			for i, call := range t.Calls {
				if latency, _ := call.Latency(); call.Tool == c.Tool && latency > longest {
					number, longest = i+1, latency
				}
			}
			return number
		},
	}
}

// scopeCriterion stands for the scope of the session's view.
func scopeCriterion(scope triage.Scope) criterion {
	return criterion{facet: scopeFacet, label: scope.String(), trace: func(_ int, s session.Summary) bool { return s.InScope }}
}

func labelCriterion(in *session.Session, name, value string) criterion {
	return criterion{facet: labelFacet, subject: name, label: plain.Line(name + " " + value), trace: func(i int, _ session.Summary) bool { return in.HasLabel(i, name, value) }}
}

func flaggedCriterion() criterion {
	return criterion{facet: findingFacet, label: "errors or warnings", profile: func(p *session.Profile) bool { return len(p.Causes) > 0 }}
}

func ruleCriterion(rule string) criterion {
	return criterion{
		facet: findingFacet, label: "rule " + rule,
		profile: func(p *session.Profile) bool { return slices.Contains(p.Rules, rule) },
		finding: func(f *analyze.Finding) bool { return f.Rule.Name == rule },
	}
}

func toolCriterion(tool string) criterion {
	return criterion{facet: toolFacet, label: "tool " + tool, profile: func(p *session.Profile) bool { return slices.Contains(p.Tools, tool) }}
}

func modelCriterion(model string) criterion {
	return criterion{facet: labelFacet, subject: "model", label: "model " + model, profile: func(p *session.Profile) bool { return p.Model == model }}
}

func formatCriterion(format string) criterion {
	return criterion{facet: formatFacet, label: "format " + format, profile: func(p *session.Profile) bool { return p.Format == format }}
}

func timeCriterion(from, to time.Time, label string) criterion {
	return criterion{facet: timeFacet, label: label, from: from, to: to, trace: func(_ int, s session.Summary) bool { return !s.Time.Before(from) && s.Time.Before(to) }}
}

func textCriterion(in *session.Session, search *search) criterion {
	q := search.query
	verdicts := map[*session.Profile]bool{}
	return criterion{facet: textFacet, label: "/" + plain.Excerpt(q.Text, 30), trace: func(i int, s session.Summary) bool {
		shared, known := verdicts[s.Profile]
		if !known {
			shared = slices.ContainsFunc(slices.Concat([]string{s.Model, s.Format}, s.Rules, s.Tools), q.IsIn)
			verdicts[s.Profile] = shared
		}
		return shared || search.has(i) || q.IsIn(s.Source) || q.IsIn(s.ID) || q.IsIn(s.Title) || namesCallOf(q, in, i)
	}}
}

// traceCounts counts the traces that have each rule, tool, model and format.
type traceCounts struct {
	rules, tools, failingTools, models, formats map[string]int
	flagged, noted                              int // those with errors or warnings, and those with only notes
	failedCalls                                 int
}

func countTraces(profiles iter.Seq2[*session.Profile, int]) traceCounts {
	c := traceCounts{rules: map[string]int{}, tools: map[string]int{}, failingTools: map[string]int{}, models: map[string]int{}, formats: map[string]int{}}
	for p, traces := range profiles {
		for _, rule := range p.Rules {
			c.rules[rule] += traces
		}
		for _, tool := range p.Tools {
			c.tools[tool] += traces
			if slices.ContainsFunc(p.Failures, func(key triage.Key) bool { return key.Tool == tool }) {
				c.failingTools[tool] += traces
			}
		}
		c.formats[p.Format] += traces
		if p.Model != "" {
			c.models[p.Model] += traces
		}
		if len(p.Causes) > 0 {
			c.flagged += traces
		} else if len(p.Rules) > 0 {
			c.noted += traces
		}
	}
	return c
}

// chooseCriterion offers the criteria that would leave some trace.
func (o *Overview) chooseCriterion() {
	c, tally := countTraces(o.Session.Profiles()), o.Session.Tally()
	choices := []screen.Choice{{Label: "anything", Remark: plain.Count(o.Session.Len(), "trace"), Take: func() { o.filter(nil) }}}
	offer := func(t criterion, traces int) {
		t.origin = tracesSection
		if traces > 0 {
			choices = append(choices, screen.Choice{Label: t.label, Remark: plain.Count(traces, "trace"), Take: func() { o.narrow(t) }})
		}
	}
	offerEach := func(counts map[string]int, criterionOf func(string) criterion) {
		for _, name := range screen.CommonestFirst(counts) {
			offer(criterionOf(name), counts[name])
		}
	}
	offer(flaggedCriterion(), c.flagged)
	choices = append(choices, o.viewChoices(tally)...)
	offerEach(c.rules, ruleCriterion)
	offerEach(c.models, modelCriterion)
	offerPeriods(o.Session, offer)
	if len(c.formats) > 1 {
		offerEach(c.formats, formatCriterion)
	}
	offerEach(c.failingTools, toolErrorsCriterion)
	offerEach(c.tools, toolCriterion)
	for _, name := range tally.LabelNames() {
		for _, g := range tally.By(name) {
			if name != "model" && o.Session.KeepsLabel(name, g.Value) {
				offer(labelCriterion(o.Session, name, g.Value), g.Traces)
			}
		}
	}
	o.Choose("Show the traces with", choices)
}

// viewChoices lead to the panes on which a window or a label's value is chosen.
func (o *Overview) viewChoices(tally *triage.Tally) (choices []screen.Choice) {
	if o.hasChart() {
		choices = append(choices, screen.Choice{Label: "a window of time…", Remark: "on the chart", Take: func() { o.focusOn(chartSection) }})
	}
	return append(choices, o.labelChoices(tally)...)
}

func (o *Overview) chooseLabel() {
	if choices := o.labelChoices(o.tally); len(choices) > 0 {
		o.Choose("Group the traces", choices)
	} else {
		o.Notice = "No label tells these traces apart."
	}
}

func (o *Overview) labelChoices(tally *triage.Tally) (choices []screen.Choice) {
	for _, name := range tally.LabelNames() {
		if values := len(tally.By(name)); values > 1 {
			choices = append(choices, screen.Choice{Label: "by " + plain.Line(name) + "…", Remark: plain.Count(values, "value"), Take: func() { o.groupBy(name) }})
		}
	}
	return choices
}

// offerPeriods offers the hours, days or months in which traces start, whichever suit their span.
func offerPeriods(s *session.Session, offer func(criterion, int)) {
	const day = 24 * time.Hour
	hours, periods := map[int64]int{}, map[time.Time]int{}
	for i := range s.Len() {
		if at := s.Summary(i).Time; !at.IsZero() {
			hours[at.Unix()/3600]++
		}
	}
	if len(hours) == 0 {
		return
	}
	all := slices.Sorted(maps.Keys(hours))
	span := time.Duration(all[len(all)-1]-all[0]) * time.Hour
	layout, end := "2006-01", func(from time.Time) time.Time { return from.AddDate(0, 1, 0) }
	if span <= day {
		layout, end = "2006-01-02 15:00", func(from time.Time) time.Time { return from.Add(time.Hour) }
	} else if span <= 31*day {
		layout, end = time.DateOnly, func(from time.Time) time.Time { return from.Add(day) }
	}
	for hour, traces := range hours {
		// Spelling a time drops what the layout does not show.
		if from, err := time.Parse(layout, time.Unix(hour*3600, 0).UTC().Format(layout)); err == nil {
			periods[from] += traces
		}
	}
	for _, from := range slices.SortedFunc(maps.Keys(periods), time.Time.Compare) {
		offer(timeCriterion(from, end(from), "time "+from.Format(layout)), periods[from])
	}
}

func (o *Overview) chooseOrder() {
	var choices []screen.Choice
	for _, by := range orders {
		choices = append(choices, screen.Choice{Label: o.orderName(by), Current: by == o.index.order, Take: func() { o.relist(by, o.index.criteria) }})
	}
	o.Choose("Sort the traces", choices)
}
