package ui

import (
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// page is a screen of text that only scrolls.
type page struct {
	*shell
	window
	title string
	// rows lays out the page. It is called again when the width changes or the page has grown.
	rows    func(width int) []styled.Line
	size    func() int
	laid    []styled.Line
	laidFor [2]int
}

func (p *page) sync()    {}
func (p *page) isAside() {}

func (p *page) heading(int) styled.Line { return styled.Text(" "+p.title, p.theme.strong) }

func (p *page) draw(width, height int) []styled.Line {
	if now := [2]int{width, p.size()}; now != p.laidFor {
		p.laid, p.laidFor = p.rows(width), now
	}
	from, to := p.limit(len(p.laid), height-1)
	rule := p.theme.divider(nil, styled.Text(p.position(len(p.laid)), p.theme.dim), width)
	return append([]styled.Line{rule}, p.laid[from:to]...)
}

func (p *page) act(a action) {
	if p.scroll(a.distance(p.height)); a == back || a == enter {
		p.pop()
	}
}

func (p *page) click(int, int)  {}
func (p *page) scroll(rows int) { p.window.top += rows }
func (p *page) hints() []hint   { return []hint{{back, "back"}, {moveDown, "scroll"}} }

func problemsPage(s *shell) *page {
	return &page{
		shell: s, title: "Problems with the input",
		size: func() int { return len(s.session.Problems()) + len(s.session.Skipped()) },
		rows: func(width int) []styled.Line { return problemRows(s, width) },
	}
}

func problemRows(s *shell, width int) []styled.Line {
	const listed = 1000
	problems := slices.Concat(s.session.Problems(), s.session.Skipped())
	if len(problems) == 0 {
		return paragraph(nil, styled.Text("Nothing was wrong with the input.", s.theme.dim), width)
	}
	var rows []styled.Line
	for _, problem := range problems[:min(len(problems), listed)] {
		symbol, style := s.theme.severity(analyze.Warning)
		if problem.Minor {
			symbol, style = s.theme.severity(analyze.Note)
		}
		rows = append(rows, paragraph(styled.Text(symbol+" ", style), styled.Text(problem.Error(), styled.Style{}), width)...)
	}
	if more := len(problems) - listed; more > 0 {
		rows = append(rows, styled.Text(fmt.Sprintf(" … and %d more, which crosswire check lists", more), s.theme.dim))
	}
	return rows
}
