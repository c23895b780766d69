package pages

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Problems is the page of what was wrong with the input.
func Problems(h *screen.Host) screen.Screen {
	return &page{
		host: h, title: "Problems with the input",
		version: func() int { return len(h.Session.Problems()) + len(h.Session.Skipped()) },
		text:    func(width int) string { return styled.ANSI(ProblemRows(h, width), width) },
	}
}

// ProblemRows lays out the first of the problems.
func ProblemRows(h *screen.Host, width int) []styled.Line {
	const listed = 1000
	look, problems := h.Theme, slices.Concat(h.Session.Problems(), h.Session.Skipped())
	if len(problems) == 0 {
		return layout.Paragraph(nil, styled.Text("Nothing was wrong with the input.", look.Dim), width)
	}
	var rows []styled.Line
	for _, problem := range problems[:min(len(problems), listed)] {
		symbol, style := look.Severity(analyze.Warning)
		if problem.Minor {
			symbol, style = look.Severity(analyze.Note)
		}
		rows = append(rows, layout.Paragraph(styled.Text(symbol+" ", style), styled.Text(problem.Error(), styled.Style{}), width)...)
	}
	if more := len(problems) - listed; more > 0 {
		rows = append(rows, styled.Text(fmt.Sprintf(" … and %d more, which crosswire check lists", more), look.Dim))
	}
	return rows
}
