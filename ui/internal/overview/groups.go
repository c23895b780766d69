package overview

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// groupBy shows the traces by the values of a label, or with none stops that.
func (o *Overview) groupBy(label string) {
	o.by, o.groups, o.chosen = label, o.tally.By(label), true
	o.lists[groupsSection] = layout.List{Count: len(o.groups)}
	o.focus = tracesSection
	o.focusOn(groupsSection)
}

// isCountable reports whether a tally knows which groups show a cause.
func isCountable(c triage.Cause) bool { return c.Severity != digest.Note && c.Rule != triage.SlowTool }

// drawGroups has a column for each cause, under its letter.
func (o *Overview) drawGroups(width, height int) []styled.Line {
	const shortestName = 26
	if height == 0 {
		return nil
	}
	look, list := o.Theme, &o.lists[groupsSection]
	title := o.title(groupsSection).Add(" by "+plain.Line(o.by), look.Dim)
	if len(o.groups) == 0 {
		return []styled.Line{look.Divider(title, nil, width), styled.Text("   "+o.whyNoGroups(), look.Dim).Cut(width)}
	}
	from, to := list.Visible(max(1, height-1))
	var titles styled.Line
	cells := make([]styled.Line, to-from)
	column := func(name string, style styled.Style, count func(triage.Group) int) {
		columnWidth := 2 + max(len(name), layout.Digits(o.groups[0].Traces))
		if titles.Width()+columnWidth > width-shortestName {
			return
		}
		titles = titles.Add(fmt.Sprintf("%*s", columnWidth, name), look.Dim)
		for i, g := range o.groups[from:to] {
			cell := style
			if count(g) == 0 {
				cell = look.Dim
			}
			cells[i] = cells[i].Add(fmt.Sprintf("%*d", columnWidth, count(g)), cell)
		}
	}
	column("traces", styled.Style{}, func(g triage.Group) int { return g.Traces })
	column("flagged", look.Bad, func(g triage.Group) int { return g.Flagged })
	column("failed", look.Bad, func(g triage.Group) int { return g.Failed })
	for _, c := range o.causes[:min(o.leading, len(letters))] {
		if _, style := o.markOf(c); isCountable(c) {
			column(o.letterOf(c.Key), style, func(g triage.Group) int { return g.Showing(c.Key) })
		}
	}
	if list.Count > to-from {
		title = title.Add(" "+strconv.Itoa(list.Count), look.Dim)
	}
	nameWidth := width - titles.Width() - 1
	rows := []styled.Line{styled.Join(look.Divider(title, nil, nameWidth), titles)}
	for i, g := range o.groups[from:to] {
		name := styled.Text("  "+plain.Line(g.Value), styled.Style{})
		rows = append(rows, o.row(groupsSection, from+i, styled.Join(name.Fit(nameWidth-1), cells[i]), width))
	}
	return rows
}

func (o *Overview) whyNoGroups() string {
	if o.isCounting() {
		return "Counting…"
	}
	names := cmp.Or(plain.Line(strings.Join(o.tally.LabelNames(), ", ")), "none")
	return fmt.Sprintf("It has no values, or over %d. Labels to group by: %s", triage.MostValues, names)
}

func (o *Overview) explainGroup(width int) []styled.Line {
	look, g := o.Theme, o.groups[o.lists[groupsSection].Cursor]
	rows := []styled.Line{look.Divider(styled.Text(plain.Line(o.by+" "+g.Value), look.Strong), styled.Text(plain.Count(g.Traces, "trace"), look.Dim), width)}
	for _, c := range o.causes[:min(len(o.causes), len(letters))] {
		if traces := g.Showing(c.Key); traces > 0 {
			symbol, style := o.markOf(c)
			lead := styled.Text(o.letterOf(c.Key)+" ", look.Dim).Add(fmt.Sprintf("%s %3d%% ", symbol, 100*traces/g.Traces), style)
			rows = append(rows, layout.Paragraph(lead, styled.Text(c.Headline(), styled.Style{}), width)...)
		}
	}
	return rows
}
