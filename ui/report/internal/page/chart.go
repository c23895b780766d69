package page

import (
	"slices"
	"time"
)

// Chart is a cause's traces over the time of the report.
type Chart struct {
	Bars  []Bar
	Most  int
	Ticks []string // evenly spaced, from the start to the end
}

// Bar is one part of the time. Its height is a percentage.
type Bar struct {
	Traces, Height int
	From           string
}

// NewChart takes the counts of equal parts of a period, and is nil without any.
func NewChart(counts []int, first, last time.Time, clock func(time.Time) string) *Chart {
	const gaps = 4
	if len(counts) == 0 {
		return nil
	}
	at := func(part, parts int) string {
		return clock(first.Add(last.Sub(first) / time.Duration(parts) * time.Duration(part)))
	}
	c := &Chart{Most: max(1, slices.Max(counts))}
	for i, traces := range counts {
		c.Bars = append(c.Bars, Bar{traces, (100*traces + c.Most - 1) / c.Most, at(i, len(counts))})
	}
	for tick := range gaps {
		c.Ticks = append(c.Ticks, at(tick, gaps))
	}
	c.Ticks = append(c.Ticks, clock(last))
	return c
}
