package ui

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// findingsPane lists the findings, above what was and was not judged.
type findingsPane struct {
	*scene
	window
	// messages holds the findings that have been put into words, which may read the log.
	messages map[*analyze.Finding]string
}

func (p *findingsPane) draw(width, height int) []styled.Line {
	findings, verdict := p.judge.Findings(), append([]styled.Line{nil}, p.verdict(width)...)
	if len(findings) == 0 {
		return append([]styled.Line{styled.Text(" ✔ No findings.", p.theme.good)}, verdict...)
	}
	current, exact := p.findingIndex()
	if !exact {
		current = p.choose(current)
	}
	const fewest = 3
	var rows []styled.Line
	from, to := p.show(current, len(findings), min(height, max(fewest, height-len(verdict))))
	ruleWidth, lineWidth := 0, 0
	for _, f := range findings[from:to] {
		ruleWidth, lineWidth = max(ruleWidth, len(f.Rule.Name)), max(lineWidth, digits(int(f.Place.Line)))
	}
	for i, f := range findings[from:to] {
		_, style := p.theme.severity(f.Rule.Severity)
		place := fmt.Sprintf("  line %-*d  ", lineWidth, f.Place.Line)
		if f.Place.Line == 0 {
			place = strings.Repeat(" ", len(place))
		}
		row := styled.Text(f.Rule.Name, style).Fit(ruleWidth).Add(place, p.theme.dim).Add(p.message(f), styled.Style{})
		selected := from+i == current
		rows = append(rows, styled.Join(p.theme.margin(selected, f), p.theme.highlight(row, width-marginWidth, selected)))
	}
	return append(rows, verdict...)
}

func (p *findingsPane) message(f *analyze.Finding) string {
	message, known := p.messages[f]
	if !known {
		message = f.Explain().Message
		remember(&p.messages, f, message, 1024)
	}
	return message
}

// choose selects the finding nearest to an index, and gives its own.
func (p *findingsPane) choose(index int) int {
	findings := p.judge.Findings()
	if index = clamp(index, 0, len(findings)-1); len(findings) > 0 {
		p.selection = selectFinding(findings[index])
	}
	return index
}

func (p *findingsPane) act(a action) { p.scroll(a.distance(p.height) + a.sideways()) }

func (p *findingsPane) click(_, y int) {
	if y < p.height && p.top+y < len(p.judge.Findings()) {
		p.choose(p.top + y)
	}
}

func (p *findingsPane) scroll(rows int) {
	current, _ := p.findingIndex()
	p.choose(current + rows)
}

func (p *findingsPane) hints() []hint { return []hint{{enter, "show"}, {copyText, "copy"}} }
