package ui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// layout is where the sections of the overview were last drawn.
type layout struct {
	width     int
	heights   [sectionCount]int // with their titles
	causeRows int               // how many rows a cause takes
	causesTop int               // how many rows come before the first
}

// at is the section and its visible item at a cell. The item is negative on a title.
func (l layout) at(x, y int) (s section, item int, found bool) {
	for ; s < sectionCount && y >= l.heights[s]; s++ {
		y -= l.heights[s]
	}
	if item = y - 1; s == causesSection {
		if item = -1; y >= l.causesTop {
			item = (y - l.causesTop) / l.causeRows
		}
	}
	return s, item, s < sectionCount && x < l.width
}

func (o *overview) heading(width int) styled.Line {
	look, traces := o.theme, o.session.Len()
	name := filepath.Base(o.directory)
	switch {
	case o.recent:
		name = "Your agents' recent logs"
	case o.session.IsOneLog() && traces > 0:
		name = filepath.Base(o.session.Summary(0).Source)
	case o.directory == "" || o.session.IsOneLog():
		name = "Overview"
	}
	facts := styled.Text(" · "+plain.Count(traces, "trace"), look.dim)
	var verdict styled.Line
	if o.census.flagged > 0 {
		symbol, style := look.severity(analyze.Error)
		verdict = styled.Text(fmt.Sprintf("  %s %d with errors or warnings", symbol, o.census.flagged), style)
	} else if traces > 0 {
		verdict = look.counts(0, 0, 0)
	}
	line := styled.Text(" "+name, look.strong).Cut(max(12, width-facts.Width()-verdict.Width()-1))
	var extras []string
	if o.uncounted <= 0 && traces > 0 {
		extras = append(extras, plain.Count(o.report.Totals.Calls, "call"))
	}
	if formats := len(o.census.formats); formats > 1 {
		extras = append(extras, plain.Count(formats, "format"))
	}
	for _, extra := range extras {
		if longer := styled.Join(facts).Add(" · "+extra, look.dim); line.Width()+longer.Width()+verdict.Width() < width {
			facts = longer
		}
	}
	return styled.Join(line, facts, verdict)
}

func (o *overview) draw(width, height int) []styled.Line {
	const wide, tall = 140, 18
	switch {
	case o.session.Len() == 0:
		o.layout = layout{}
		return o.drawEmpty(width, height)
	case width >= wide && height >= tall:
		left := width - clamp(width*2/5, 0, 90) - 1
		return o.theme.beside(o.drawSections(left, height, 0), o.inspect(width-left-1, height), left, height)
	case o.focus == causesSection && height >= tall:
		below := min(height*3/10, 12)
		return append(o.drawSections(width, height-below, below), o.explainCause(width, below)...)
	}
	return o.drawSections(width, height, 0)
}

func (o *overview) drawEmpty(width, height int) []styled.Line {
	rows := []styled.Line{o.theme.divider(nil, nil, width), styled.Text(" Waiting for the first conversation…", o.theme.dim), nil}
	if names := o.session.Awaited(); len(names) > 0 {
		rows[1] = styled.Text(" Waiting for "+plain.List(names)+" to be written…", o.theme.dim)
	}
	if o.session.Progress().Done {
		rows[1] = styled.Text(" No conversation was found.", o.theme.strong)
		rows = append(append(rows, problemRows(o.shell, width)...), nil)
	}
	lines, _ := o.session.Others()
	return append(rows, o.otherRows(lines[len(lines)-clamp(height-len(rows), 0, len(lines)):])...)
}

// arrange shares out the rows. The causes go by the whole screen's height, so that they keep still when the focus moves.
func (o *overview) arrange(width, height, screen, remarks int) layout {
	const fewest = 4
	l := layout{width: width, causeRows: 1, causesTop: 1}
	if height < 3*fewest {
		l.heights[o.focus] = height
		return l
	}
	room := screen*2/5 + 1 - remarks
	if o.report.Flagged > 0 && 2*len(o.causes) < room {
		l.causeRows = 2
	}
	causes := min(1+remarks+min(l.causeRows*len(o.causes), max(2, room-1)), height-2*fewest+1)
	rest := height - causes
	tools := min(1+len(o.report.Tools), max(min(fewest, rest/2), rest/3))
	if o.focus == toolsSection {
		tools = min(1+len(o.report.Tools), rest-fewest)
	}
	if len(o.report.Tools) == 0 {
		tools = 0
	}
	// Rows that the traces have no use for go to the tools.
	spare := clamp(rest-tools-1-o.session.Len(), 0, len(o.report.Tools)+1-tools)
	l.heights = [sectionCount]int{causes, rest - tools - spare, tools + spare}
	return l
}

// drawSections fills some rows of the screen, and leaves others to an explanation.
func (o *overview) drawSections(width, height, left int) []styled.Line {
	remarks := o.remarks(width)
	o.layout = o.arrange(width, height, height+left, len(remarks))
	h := o.layout.heights
	return slices.Concat(
		fill(o.drawCauses(width, h[causesSection], remarks), h[causesSection]),
		fill(o.drawTraces(width, h[tracesSection]), h[tracesSection]),
		fill(o.drawTools(width, h[toolsSection]), h[toolsSection]),
	)
}

// title names a section as the debugger names its tabs.
func (o *overview) title(s section) styled.Line {
	name := (showWires + action(s)).key() + " " + [...]string{"Causes", "Traces", "Tools"}[s]
	if s == o.focus {
		return styled.Text("["+name+"]", o.theme.accent.Bold())
	}
	return styled.Text(" "+name+" ", o.theme.strong)
}

// row draws one row of a section's item, with the selection's bar if it has the focus.
func (o *overview) row(s section, item int, line styled.Line, width int) styled.Line {
	selected := s == o.focus && item == o.menus[s].cursor
	return o.theme.highlight(styled.Join(o.theme.margin(selected, nil)[:1], line), width, selected)
}

// shortName is a file's name within the directory of the inputs.
func (o *overview) shortName(source string, line int) string {
	name := strings.TrimPrefix(source, o.directory)
	if line > 1 {
		name += fmt.Sprintf(":%d", line)
	}
	return name
}
