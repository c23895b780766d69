package overview

import (
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// chart shows the causes over time, and takes the choice of a window.
type chart struct {
	// lanes are the causes that it draws. They stay while a window is chosen, so that one can be moved to another.
	lanes []triage.Cause
	// cursor is a time, so that it keeps its place when the scale changes. Anchor is the window's other end, or zero.
	cursor, anchor time.Time
	// The rest is as it was last drawn.
	scale       scale
	left, width int
}

// chartFrame is the rows that the chart has besides its lanes: the title with all causes, and the axis.
const chartFrame = 2

// hasChart is false where the traces start too close together to tell apart.
func (o *Overview) hasChart() bool { return o.index.times.last-o.index.times.first >= 10 }

func (c *chart) partAt(column int) int {
	return layout.Clamp(column*c.scale.parts/c.width, 0, c.scale.parts-1)
}

// selection is the time from the anchor to the cursor, in whole parts.
func (c *chart) selection() (from, to time.Time) {
	first := c.scale.partOf(c.cursor)
	last := first
	if !c.anchor.IsZero() {
		last = c.scale.partOf(c.anchor)
	}
	return c.scale.startOf(min(first, last)), c.scale.startOf(max(first, last) + 1)
}

func (o *Overview) drawChart(width, height int) []styled.Line {
	if height == 0 || !o.hasChart() {
		return nil
	}
	look, c, times := o.Theme, &o.chart, &o.index.times
	c.left = layout.Clamp(width/4, 12, 34)
	c.width = max(1, width-c.left-1)
	c.scale = times.scale(c.width)
	title := styled.Join(look.Divider(o.title(chartSection), nil, c.left-1), styled.Blank(1))
	rows := []styled.Line{styled.Join(title, o.bars(times.series(anyCause, c.scale), look.Bad))}
	if height > chartFrame {
		rows[0] = look.Divider(o.title(chartSection), styled.Text(o.chartRemark(), look.Dim), width)
		rows = append(rows, styled.Join(styled.Text("   all traces", look.Dim).Fit(c.left), o.bars(times.series(anyTrace, c.scale), look.Dim)))
	}
	for _, cause := range c.lanes[:layout.Clamp(height-len(rows)-1, 0, len(c.lanes))] {
		_, style := o.markOf(cause)
		name := styled.Text(" "+o.letterOf(cause.Key)+" ", look.Dim).Add(triage.Cause{Key: cause.Key}.Headline(), styled.Style{})
		rows = append(rows, styled.Join(name.Fit(c.left-1), styled.Blank(1), o.bars(o.laneOf(cause), style)))
	}
	return append(rows, styled.Join(styled.Blank(c.left), o.axis()))
}

// laneOf gives a slowdown a level bar over its period, since no single trace shows it.
func (o *Overview) laneOf(cause triage.Cause) []int {
	s := o.chart.scale
	counts := o.index.times.series(cause.Key, s)
	for part := s.partOf(cause.First); cause.Rule == triage.SlowTool && part <= s.partOf(cause.Last); part++ {
		counts[part] = 1
	}
	return counts
}

func (o *Overview) chartRemark() string {
	c := &o.chart
	if o.focus != chartSection {
		return "a bar is " + spellStep(c.scale.step)
	}
	from, to := c.selection()
	traces := 0
	for _, count := range o.index.times.series(anyTrace, c.scale)[c.scale.partOf(from) : c.scale.partOf(to.Add(-time.Second))+1] {
		traces += count
	}
	return spellWindow(from, to) + " · " + plain.Count(traces, "trace")
}

// bars dims what lies outside the window, and shades what is being selected.
func (o *Overview) bars(counts []int, style styled.Style) (line styled.Line) {
	c, window := &o.chart, o.window()
	bars := []rune(triage.Cause{Timeline: counts}.Sparkline())
	from, to := c.selection()
	for column := range c.width {
		part := c.partAt(column)
		start, cell := c.scale.startOf(part), style
		inWindow := window == nil || c.scale.startOf(part+1).After(window.from) && start.Before(window.to)
		if counts[part] == 0 || !inWindow {
			cell = o.Theme.Rule
		}
		if o.focus == chartSection && !start.Before(from) && start.Before(to) {
			cell = cell.With(o.Theme.Selected)
		}
		line = line.Add(string(bars[part]), cell)
	}
	return line
}

// axis has ticks at round times. It marks the window and the cursor by shape, for terminals without colour.
func (o *Overview) axis() (line styled.Line) {
	const room = len("|15:04:05")
	c, window := &o.chart, o.window()
	every := c.scale.step
	for every/c.scale.step*int64(c.width) < int64(room*c.scale.parts) {
		every = widerStep(every)
	}
	cells := []rune(strings.Repeat("─", c.width))
	for column := range cells {
		part := c.partAt(column)
		at := c.scale.startOf(part)
		isTick := (column == 0 || part != c.partAt(column-1)) && at.Unix()%every == 0
		if label := []rune("┴" + spellTick(at, every) + " "); isTick && column+len(label) <= c.width+1 {
			copy(cells[column:], label)
		}
	}
	from, to := c.selection()
	for column, cell := range cells {
		part := c.partAt(column)
		at, style := c.scale.startOf(part), o.Theme.Dim
		isChoosing := o.focus == chartSection && !at.Before(from) && at.Before(to)
		if isChoosing || window != nil && !at.Before(window.from) && at.Before(window.to) {
			style = o.Theme.Accent.Bold()
			if cell == '─' {
				cell = '━'
			}
		}
		if isChoosing && part == c.scale.partOf(c.cursor) && (column == 0 || part != c.partAt(column-1)) {
			cell = '↑'
		}
		line = line.Add(string(cell), style)
	}
	return line
}

func spellStep(seconds int64) string {
	switch {
	case seconds >= day:
		return plain.Count(int(seconds/day), "day")
	case seconds >= 3600:
		return plain.Count(int(seconds/3600), "hour")
	case seconds >= 60:
		return plain.Count(int(seconds/60), "minute")
	}
	return plain.Count(int(seconds), "second")
}

func spellTick(at time.Time, every int64) string {
	switch {
	case every > 60*day:
		return at.Format("2006-01")
	case at.Unix()%day == 0:
		return at.Format("Jan 02")
	case every < 60:
		return at.Format(time.TimeOnly)
	}
	return at.Format("15:04")
}

func spellWindow(from, to time.Time) string {
	clock := "15:04"
	if from.Second() != 0 || to.Second() != 0 {
		clock = time.TimeOnly
	}
	if from.Unix()/day == to.Unix()/day {
		return from.Format("Jan 02 "+clock) + "–" + to.Format(clock)
	}
	return from.Format("Jan 02 "+clock) + " to " + to.Format("Jan 02 "+clock)
}

// window is the criterion of time, or nil.
func (o *Overview) window() *criterion {
	if at := slices.IndexFunc(o.index.criteria, func(t criterion) bool { return t.facet == timeFacet }); at >= 0 {
		return &o.index.criteria[at]
	}
	return nil
}

func (o *Overview) chooseLanes() {
	const most = 8
	if o.window() == nil || o.chart.lanes == nil {
		lanes := slices.Clone(o.causes[:min(o.leading, most)])
		o.chart.lanes = slices.DeleteFunc(lanes, func(c triage.Cause) bool { return c.Severity == digest.Note })
	}
}

// actOnChart reports whether the key was one of the chart's.
func (o *Overview) actOnChart(a keys.Action) bool {
	c := &o.chart
	switch {
	case c.width == 0:
		return false
	case a == keys.Enter:
		o.markChart()
	case a == keys.Back && !c.anchor.IsZero():
		c.anchor = time.Time{}
	case a.Sideways() != 0:
		c.move(a.Sideways())
	case a != keys.Up && a != keys.Down && a.Distance(1) != 0:
		c.move(a.Distance(c.scale.parts / 4))
	default:
		return false
	}
	return true
}

func (c *chart) move(parts int) {
	c.cursor = c.scale.startOf(layout.Clamp(c.scale.partOf(c.cursor)+parts, 0, c.scale.parts-1))
}

// markChart begins a window at the cursor, or ends it there.
func (o *Overview) markChart() {
	c := &o.chart
	c.move(0)
	if c.anchor.IsZero() {
		c.anchor = c.cursor
		return
	}
	from, to := c.selection()
	t := timeCriterion(from, to, spellWindow(from, to))
	t.origin, c.anchor = chartSection, time.Time{}
	o.narrow(t)
	o.focusOn(chartSection)
}

func (o *Overview) clickChart(x int) {
	if c := &o.chart; x >= c.left {
		c.cursor = c.scale.startOf(c.partAt(x - c.left))
		o.markChart()
	}
}

// Drag moves the open end of a window with the mouse. Letting go ends the window, unless the mouse is where it began.
func (o *Overview) Drag(x int, released bool) {
	c := &o.chart
	if o.focus != chartSection || c.anchor.IsZero() {
		return
	}
	c.cursor = c.scale.startOf(c.partAt(x - c.left))
	if released && !c.cursor.Equal(c.anchor) {
		o.markChart()
	}
}
