package overview

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/digest"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/pages"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// areas is where the sections of the overview were last drawn.
type areas struct {
	width     int
	heights   [sectionCount]int // with their titles
	causeRows int               // how many rows a cause takes
}

// at is the section and its visible item at a cell. The item is negative on a title.
func (l areas) at(x, y int) (s section, item int, found bool) {
	for ; s < sectionCount && y >= l.heights[s]; s++ {
		y -= l.heights[s]
	}
	item = y - 1
	if s == causesSection && item > 0 {
		item /= l.causeRows
	}
	return s, item, s < sectionCount && x < l.width
}

// Heading names the inputs and counts their traces.
func (o *Overview) Heading(width int) styled.Line {
	const shortestName = 12
	look, traces := o.Theme, o.Session.Len()
	name := filepath.Base(o.directory)
	switch {
	case o.recent:
		name = "Your agents' recent logs"
	case o.Session.IsOneLog() && traces > 0:
		name = filepath.Base(o.Session.Summary(0).Source)
	case o.directory == "" || o.Session.IsOneLog():
		name = "Overview"
	}
	facts := styled.Text(" · "+plain.Count(traces, "trace"), look.Dim)
	verdict := o.verdict(width - facts.Width() - shortestName)
	line := styled.Text(" "+name, look.Strong).Cut(max(shortestName, width-facts.Width()-verdict.Width()-1))
	var extras []string
	if o.uncounted <= 0 && traces > 0 && !o.isNarrowed() && !o.isCounting() {
		extras = append(extras, plain.Count(o.report.Totals.Calls, "call"))
	}
	if formats := len(o.counts.formats); formats > 1 {
		extras = append(extras, plain.Count(formats, "format"))
	}
	for _, extra := range extras {
		if longer := styled.Join(facts).Add(" · "+extra, look.Dim); line.Width()+longer.Width()+verdict.Width() < width {
			facts = longer
		}
	}
	return styled.Join(line, facts, verdict)
}

// verdict counts failed calls apart from findings, and has a tick only where there are neither.
func (o *Overview) verdict(width int) (line styled.Line) {
	look, c := o.Theme, o.counts
	if c.failedCalls > 0 {
		line = styled.Text("  ! "+plain.Count(c.failedCalls, "failed call"), look.Bad)
	}
	switch {
	case c.flagged > 0:
		symbol, style := look.Severity(analyze.Error)
		flagged := styled.Text(fmt.Sprintf("  %s %d with errors or warnings", symbol, c.flagged), style)
		if line.Width()+flagged.Width() > width {
			flagged = styled.Text(fmt.Sprintf("  %s %d with faults", symbol, c.flagged), style)
		}
		return styled.Join(line, flagged)
	case c.noted > 0:
		if c.failedCalls == 0 {
			line = styled.Text("  no errors", look.Dim)
		}
		symbol, style := look.Severity(analyze.Note)
		return line.Add(fmt.Sprintf("  %s %d with notes", symbol, c.noted), style)
	case c.failedCalls > 0:
		return line.Add("  no findings", look.Dim)
	case len(c.formats) > 0:
		return styled.Text("  ✔ no errors", look.Good)
	}
	return nil
}

// Draw explains the selection beside the sections where the screen is wide.
func (o *Overview) Draw(width, height int) []styled.Line {
	const wide, tall = 140, 18
	switch {
	case o.Session.Len() == 0:
		o.areas = areas{}
		return o.drawEmpty(width, height)
	case width >= wide && height >= tall:
		left := width - layout.Clamp(width*2/5, 0, 90) - 1
		return o.Theme.Beside(o.drawSections(left, height, 0), o.inspect(width-left-1, height), left, height)
	case o.focus == causesSection && height >= tall:
		rows := o.drawSections(width, height, min(height*3/10, 12))
		if len(rows) < height {
			rows = append(rows, o.explainCause(width, height-len(rows))...)
		}
		return rows
	}
	return o.drawSections(width, height, 0)
}

func (o *Overview) drawEmpty(width, height int) []styled.Line {
	rows := []styled.Line{o.Theme.Divider(nil, nil, width), styled.Text(" Waiting for the first conversation…", o.Theme.Dim), nil}
	if names := o.Session.Awaited(); len(names) > 0 {
		rows[1] = styled.Text(" Waiting for "+plain.List(names)+" to be written…", o.Theme.Dim)
	}
	if o.Session.Progress().Done {
		rows[1] = styled.Text(" No conversation was found.", o.Theme.Strong)
		rows = append(append(rows, pages.ProblemRows(o.Host, width)...), nil)
	}
	lines, _ := o.Session.Others()
	return append(rows, pages.OtherRows(o.Host, lines[len(lines)-layout.Clamp(height-len(rows), 0, len(lines)):])...)
}

// arrange shares out the rows, and leaves up to some for an explanation. The causes come first, so that they keep still when the focus moves.
func (o *Overview) arrange(width, height, explanation, remarks int) areas {
	const fewest, tall = 3, 32
	l := areas{width: width, causeRows: 1}
	if height < 5*fewest {
		l.heights[o.focus] = height
		return l
	}
	free := height
	grant := func(s section, rows int) {
		more := layout.Clamp(rows-l.heights[s], 0, free)
		l.heights[s] += more
		free -= more
	}
	var wants [sectionCount]int
	wants[tracesSection] = 1 + max(1, o.Session.Len())
	if len(o.report.Tools) > 0 {
		wants[toolsSection] = 1 + len(o.report.Tools)
	}
	if o.hasChart() {
		wants[chartSection] = chartFrame + 1 + len(o.chart.lanes)
	}
	if o.by != "" {
		wants[groupsSection] = 1 + max(1, len(o.groups))
	}
	causes, room := o.leading, height/2-remarks
	if o.focus == causesSection && o.lists[causesSection].Cursor >= o.leading {
		causes = len(o.causes)
	}
	if o.leading > 0 && o.causes[0].Severity != digest.Note && 2*o.leading < room {
		l.causeRows = 2
	}
	grant(tracesSection, min(wants[tracesSection], fewest))
	grant(toolsSection, min(wants[toolsSection], 2))
	grant(groupsSection, min(wants[groupsSection], fewest))
	grant(causesSection, 1+remarks+min(causes, max(1, (room-1)/l.causeRows))*l.causeRows)
	// A short screen has room for the chart's lanes only while they are in use. Recent logs come before any chart.
	switch {
	case o.focus == chartSection || height >= tall && !o.recent:
		grant(chartSection, wants[chartSection])
	case !o.recent && free >= chartFrame:
		grant(chartSection, min(wants[chartSection], chartFrame))
	}
	if explanation > 0 && free >= fewest {
		free -= min(explanation, free)
	}
	if o.focus == toolsSection || o.focus == groupsSection {
		grant(o.focus, wants[o.focus])
	}
	grant(groupsSection, min(wants[groupsSection], l.heights[groupsSection]+free/3))
	grant(toolsSection, min(wants[toolsSection], l.heights[toolsSection]+(free+2)/3))
	// Rows that the traces have no use for go to the tools.
	grant(tracesSection, wants[tracesSection])
	grant(toolsSection, wants[toolsSection])
	grant(tracesSection, height)
	return l
}

// drawSections fills the screen, but for the rows that it leaves to an explanation.
func (o *Overview) drawSections(width, height, explanation int) []styled.Line {
	remarks := o.remarks(width)
	o.areas = o.arrange(width, height, explanation, len(remarks))
	h := o.areas.heights
	return slices.Concat(
		layout.Fill(o.drawCauses(width, h[causesSection], remarks), h[causesSection]),
		layout.Fill(o.drawTraces(width, h[tracesSection]), h[tracesSection]),
		layout.Fill(o.drawTools(width, h[toolsSection]), h[toolsSection]),
		layout.Fill(o.drawChart(width, h[chartSection]), h[chartSection]),
		layout.Fill(o.drawGroups(width, h[groupsSection]), h[groupsSection]),
	)
}

// title names a section as the debugger names its tabs.
func (o *Overview) title(s section) styled.Line {
	name := keys.ShowPane(int(s)).Key() + " " + SectionNames[s]
	if s == o.focus {
		return styled.Text("["+name+"]", o.Theme.Accent.Bold())
	}
	return styled.Text(" "+name+" ", o.Theme.Strong)
}

// row draws one row of a section's item, with the selection's bar if it has the focus.
func (o *Overview) row(s section, item int, line styled.Line, width int) styled.Line {
	return o.Theme.ListRow(line, width, s == o.focus && item == o.lists[s].Cursor)
}

// shortName is a file's name within the directory of the inputs.
func (o *Overview) shortName(source string, line int) string {
	name := strings.TrimPrefix(source, o.directory)
	if line > 1 {
		name += fmt.Sprintf(":%d", line)
	}
	return name
}
