// Package findings is the pane that lists the findings, above what was and was not judged.
package findings

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

type findingsPane struct {
	pane.Base
	window layout.Window
	// messages holds the findings that have been put into words, which may read the log.
	messages layout.Cache[*analyze.Finding, string]
}

// New makes the pane.
func New(v pane.View) pane.Pane { return &findingsPane{Base: pane.Base{View: v}} }

func (p *findingsPane) Draw(width, height int) []styled.Line {
	findings, verdict := p.Judge.Findings(), append([]styled.Line{nil}, p.Verdict(width)...)
	if len(findings) == 0 {
		return append([]styled.Line{styled.Text(" ✔ No findings.", p.Theme.Good)}, verdict...)
	}
	current, _ := p.FindingIndex()
	const fewest = 3
	var rows []styled.Line
	from, to := p.window.Show(current, len(findings), min(height, max(fewest, height-len(verdict))))
	ruleWidth, lineWidth := 0, 0
	for _, f := range findings[from:to] {
		ruleWidth, lineWidth = max(ruleWidth, len(f.Rule.Name)), max(lineWidth, layout.Digits(int(f.Place.Line)))
	}
	for i, f := range findings[from:to] {
		_, style := p.Theme.Severity(f.Rule.Severity)
		place := fmt.Sprintf("  line %-*d  ", lineWidth, f.Place.Line)
		if f.Place.Line == 0 {
			place = strings.Repeat(" ", len(place))
		}
		row := styled.Text(f.Rule.Name, style).Fit(ruleWidth).Add(place, p.Theme.Dim).Add(p.message(f), styled.Style{})
		selected := from+i == current
		rows = append(rows, styled.Join(p.Theme.Margin(selected, f), p.Theme.Highlight(row, width-theme.MarginWidth, selected)))
	}
	return append(rows, verdict...)
}

func (p *findingsPane) message(f *analyze.Finding) string {
	const kept = 1024
	return p.messages.Get(f, kept, func() string { return f.Explain().Message })
}

// nearest selects the finding nearest to an index, if there is any.
func (p *findingsPane) nearest(index int) pane.Selection {
	findings := p.Judge.Findings()
	if len(findings) == 0 {
		return p.Selection()
	}
	return pane.SelectFinding(findings[layout.Clamp(index, 0, len(findings)-1)])
}

func (p *findingsPane) Snap() pane.Selection {
	if index, exact := p.FindingIndex(); !exact {
		return p.nearest(index)
	}
	return p.Selection()
}

func (p *findingsPane) Act(a keys.Action) pane.Selection {
	return p.Scroll(a.Distance(p.window.Height) + a.Sideways())
}

func (p *findingsPane) Click(_, y int) pane.Selection {
	if at := p.window.Top + y; y < p.window.Height && at < len(p.Judge.Findings()) {
		return p.nearest(at)
	}
	return p.Selection()
}

func (p *findingsPane) Scroll(rows int) pane.Selection {
	current, _ := p.FindingIndex()
	return p.nearest(current + rows)
}

// InspectorHeight is all that the list has no use for, and at least three fifths.
func (p *findingsPane) InspectorHeight(width, height int) int {
	count := len(p.Judge.Findings())
	if count == 0 {
		return 0
	}
	return height - min(height*2/5, count+1+len(p.Verdict(width)))
}

func (p *findingsPane) CanShow(on pane.Selection) bool { return on.Finding != nil }
func (p *findingsPane) Opens() pane.Name               { return pane.Wires }

func (p *findingsPane) Hints() []keys.Hint {
	return []keys.Hint{keys.Enter.To("show"), keys.CopyText.To("copy")}
}
