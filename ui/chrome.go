package ui

import (
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

func (t *theme) brand() styled.Line { return styled.Text(" crosswire", t.accent.Bold()) }

func (m *model) header() styled.Line {
	const roomy = 100
	var brand, problems styled.Line
	if m.width >= roomy || m.top() == m.home {
		brand = m.theme.brand().Add(" ", styled.Style{})
	}
	if n := len(m.session.Problems()); n > 0 {
		problems = styled.Text(" "+showProblems.key()+" "+plain.Count(n, "problem")+" ", m.theme.warning.With(styled.Style{Attr: styled.Reverse}))
	}
	room := m.width - brand.Width() - problems.Width()
	return styled.Join(brand, m.top().heading(room).Fit(room), problems)
}

func (m *model) footer() styled.Line {
	right := styled.Join(m.progress(), m.hintLine([]hint{{showHelp, "help"}}, m.width))
	var left styled.Line
	switch {
	case m.prompt.open:
		return m.prompt.draw(m.theme, m.width)
	case m.notice != "":
		left = styled.Text(" "+m.notice, m.theme.warning)
	case m.search != nil && m.search.remaining > 0:
		left = styled.Text(" Searching for "+m.search.query.text+"…", m.theme.warning)
	case m.search != nil:
		left = styled.Join(styled.Text(" /"+plain.Excerpt(m.search.query.text, 30)+" ", m.theme.warning),
			m.hintLine([]hint{{nextHit, "next match"}, {previousHit, "previous"}, {back, "end search"}}, m.width))
	default:
		left = m.hintLine(m.top().hints(), m.width-right.Width())
	}
	return styled.Spread(left, right, m.width)
}

// hintLine shows as many hints as fit.
func (m *model) hintLine(hints []hint, width int) styled.Line {
	var line styled.Line
	for _, h := range hints {
		longer := styled.Join(line).Add(" "+h.action.key(), m.theme.accent).Add(" "+h.text+" ", m.theme.dim)
		if longer.Width() > width {
			break
		}
		line = longer
	}
	return line
}

func (m *model) progress() styled.Line {
	const width = 12
	p := m.session.Progress()
	switch {
	case p.Done:
		return nil
	case p.Total == 0:
		return styled.Text(" reading "+pretty.Size(int(p.Read))+" ", m.theme.accent)
	}
	share := min(1, float64(p.Read)/float64(p.Total))
	done := int(share * width)
	return styled.Text(" "+strings.Repeat("█", done), m.theme.accent).Add(strings.Repeat("░", width-done), m.theme.rule).
		Add(fmt.Sprintf(" %2d%% ", int(100*share)), m.theme.accent)
}
