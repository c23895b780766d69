package overview

import (
	"maps"
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/describe"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// facet is what a criterion looks at. A criterion takes the place of another of its facet.
type facet uint8

const (
	findingFacet facet = iota
	toolFacet
	modelFacet
	formatFacet
	timeFacet
	textFacet
)

// criterion narrows the traces of the overview. Any of its functions may be nil.
type criterion struct {
	facet   facet
	label   string
	profile func(*session.Profile) bool
	trace   func(i int, s session.Summary) bool
	// finding picks the one that a trace should open on.
	finding func(*analyze.Finding) bool
	// origin is the section that the criterion was chosen in.
	origin section
}

func causeCriterion(c triage.Cause) criterion {
	if c.Severity == digest.Note {
		return ruleCriterion(c.Rule)
	}
	keys := append([]triage.Key{c.Key}, c.Also...)
	return criterion{
		facet: findingFacet, label: triage.Cause{Key: c.Key}.Headline(),
		profile: func(p *session.Profile) bool {
			return slices.ContainsFunc(keys, func(key triage.Key) bool { return slices.Contains(p.Causes, key) })
		},
		finding: func(f *analyze.Finding) bool {
			return c.Key == triage.Key{Rule: f.Rule.Name, Tool: describe.ToolOf(f), Pattern: string(f.Pattern)}
		},
	}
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
	return criterion{facet: modelFacet, label: "model " + model, profile: func(p *session.Profile) bool { return p.Model == model }}
}

func formatCriterion(format string) criterion {
	return criterion{facet: formatFacet, label: "format " + format, profile: func(p *session.Profile) bool { return p.Format == format }}
}

func timeCriterion(from, to time.Time, label string) criterion {
	return criterion{facet: timeFacet, label: label, trace: func(_ int, s session.Summary) bool { return !s.Time.Before(from) && s.Time.Before(to) }}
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
	rules, tools, models, formats map[string]int
	flagged, noted                int // those with errors or warnings, and those with only notes
	failedCalls                   int
}

func countTraces(s *session.Session) traceCounts {
	c := traceCounts{rules: map[string]int{}, tools: map[string]int{}, models: map[string]int{}, formats: map[string]int{}}
	c.failedCalls = s.Failed()
	for p, traces := range s.Profiles() {
		for _, rule := range p.Rules {
			c.rules[rule] += traces
		}
		for _, tool := range p.Tools {
			c.tools[tool] += traces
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
	c := countTraces(o.Session)
	choices := []screen.Choice{{Label: "anything", Remark: plain.Count(o.Session.Len(), "trace"), Take: func() { o.relist(o.index.order, nil) }}}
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
	offerEach(c.rules, ruleCriterion)
	offerEach(c.models, modelCriterion)
	offerPeriods(o.Session, o.report.Last.Sub(o.report.First), offer)
	if len(c.formats) > 1 {
		offerEach(c.formats, formatCriterion)
	}
	offerEach(c.tools, toolCriterion)
	o.Choose("Show the traces with", choices)
}

// offerPeriods offers the hours, days or months in which traces start, whichever suit their span.
func offerPeriods(s *session.Session, span time.Duration, offer func(criterion, int)) {
	const day = 24 * time.Hour
	hours, periods := map[int64]int{}, map[time.Time]int{}
	for i := range s.Len() {
		if at := s.Summary(i).Time; !at.IsZero() {
			hours[at.Unix()/3600]++
		}
	}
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
