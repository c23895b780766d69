// Package summary is the pane that says where a trace's time, tokens and bytes went. Each line leads to its calls.
package summary

import (
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/profile"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

type summaryPane struct {
	pane.Base
	list  layout.List
	lines []line
	// laid is what lines were made for.
	laid struct {
		profile       *profile.Profile
		width, height int
	}
}

// line leads nowhere if its lead has no pane.
type line struct {
	text styled.Line
	lead pane.Lead
}

// New makes the pane.
func New(v pane.View) pane.Pane { return &summaryPane{Base: pane.Base{View: v}} }

func (p *summaryPane) Draw(width, height int) []styled.Line {
	if p.Profile() == nil || p.Profile().TimesOnly {
		return []styled.Line{styled.Text("   Counting…", p.Theme.Dim)}
	}
	if p.laid.profile != p.Profile() || p.laid.width != width || p.laid.height != height {
		p.laid.profile, p.laid.width, p.laid.height = p.Profile(), width, height
		p.lines = sheet{p.View, p.Profile(), width - 2}.lines(height)
		p.list.Count = len(p.lines)
		p.list.Move(0)
	}
	var rows []styled.Line
	from, to := p.list.Visible(height)
	for i := from; i < to; i++ {
		rows = append(rows, p.Theme.ListRow(p.lines[i].text, width, i == p.list.Cursor))
	}
	return rows
}

func (p *summaryPane) Act(a keys.Action) pane.Selection {
	return p.Scroll(a.Distance(p.list.Height) + a.Sideways())
}

// Scroll steps over blank lines.
func (p *summaryPane) Scroll(rows int) pane.Selection {
	p.list.Move(rows)
	if len(p.lines) > 0 && p.lines[p.list.Cursor].text == nil {
		p.list.Move(layout.Clamp(rows, -1, 1))
	}
	return p.Selection()
}

func (p *summaryPane) Click(_, y int) pane.Selection {
	p.list.Pick(y)
	return p.Selection()
}

func (p *summaryPane) Lead() (pane.Lead, bool) {
	if len(p.lines) == 0 {
		return pane.Lead{}, false
	}
	lead := p.lines[p.list.Cursor].lead
	return lead, lead.Pane != ""
}

func (p *summaryPane) Hints() []keys.Hint {
	if _, leads := p.Lead(); leads {
		return []keys.Hint{keys.Enter.To("show")}
	}
	return nil
}

func (p *summaryPane) CanShow(pane.Selection) bool  { return false }
func (p *summaryPane) InspectorHeight(_, _ int) int { return 0 }
func (p *summaryPane) Opens() pane.Name             { return pane.Wires }
