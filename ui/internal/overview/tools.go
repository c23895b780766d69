package overview

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// toolColumn is a column of the table of tools. An empty cell is one that the log cannot fill.
type toolColumn struct {
	title string
	cell  func(triage.Tool) string
	alarm bool // anything but zero is bad
}

func latencyColumn(title string, milliseconds func(triage.Tool) float64) toolColumn {
	return toolColumn{title: fmt.Sprintf("%7s", title), cell: func(t triage.Tool) string {
		if t.Timed == 0 {
			return ""
		}
		return plain.Duration(time.Duration(milliseconds(t) * float64(time.Millisecond)))
	}}
}

var toolColumns = []toolColumn{
	{title: "calls", cell: func(t triage.Tool) string { return strconv.Itoa(t.Calls) }},
	{title: "errors", alarm: true, cell: func(t triage.Tool) string { return strconv.Itoa(t.Errors) }},
	{title: "unanswered", alarm: true, cell: func(t triage.Tool) string { return strconv.Itoa(t.Unanswered) }},
	latencyColumn("p50", func(t triage.Tool) float64 { return t.P50 }),
	latencyColumn("p95", func(t triage.Tool) float64 { return t.P95 }),
	latencyColumn("max", func(t triage.Tool) float64 { return t.Max }),
	{title: " out of order", cell: func(t triage.Tool) string {
		if t.Batches == 0 {
			return ""
		}
		return fmt.Sprintf("%d/%d", t.OutOfOrder, t.Batches)
	}},
}

func (o *Overview) drawTools(width, height int) []styled.Line {
	const shortestName = 14
	look, list := o.Theme, &o.lists[toolsSection]
	from, to := list.Visible(max(1, height-1))
	tools := o.report.Tools[from:to]
	var titles styled.Line
	cells := make([]styled.Line, len(tools))
	for _, column := range toolColumns {
		columnWidth := len(column.title)
		for _, tool := range tools {
			columnWidth = max(columnWidth, len(column.cell(tool)))
		}
		if titles.Width()+columnWidth+1 > width-shortestName {
			break
		}
		titles = titles.Add(fmt.Sprintf(" %*s", columnWidth, column.title), look.Dim)
		for i, tool := range tools {
			cells[i] = styled.Join(cells[i], styled.Spread(nil, column.draw(tool, look), columnWidth+1))
		}
	}
	nameWidth, title := width-titles.Width()-1, o.title(toolsSection)
	if list.Count > len(tools) {
		title = title.Add(" "+strconv.Itoa(list.Count), look.Dim)
	}
	rows := []styled.Line{styled.Join(look.Divider(title, nil, nameWidth), titles)}
	for i, tool := range tools {
		name := styled.Text("  "+plain.Excerpt(tool.Name, width), styled.Style{})
		rows = append(rows, o.row(toolsSection, from+i, styled.Join(name.Fit(nameWidth-1), cells[i]), width))
	}
	return rows
}

func (c toolColumn) draw(tool triage.Tool, look *theme.Theme) styled.Line {
	switch text := c.cell(tool); {
	case text == "":
		return styled.Text("–", look.Rule)
	case text == "0" || strings.HasPrefix(text, "0/"):
		return styled.Text(text, look.Dim)
	case c.alarm:
		return styled.Text(text, look.Bad)
	default:
		return styled.Text(text, styled.Style{})
	}
}
