package ui

import (
	"fmt"
	"slices"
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
	if _, isTrace := m.top().(*debugger); isTrace && m.usher.latecomers && len(m.stack) == 2 {
		problems = styled.Join(styled.Text(" "+back.key()+" "+plain.Count(m.session.Len(), "trace")+" ", m.theme.accent.With(styled.Style{Attr: styled.Reverse})), problems)
	}
	room := m.width - brand.Width() - problems.Width()
	return styled.Join(brand, m.top().heading(room).Fit(room), problems)
}

func (m *model) footer() styled.Line {
	standing := []hint{{showHelp, "help"}}
	if lines, dropped := m.session.Others(); len(lines) > 0 && m.session.Progress().Live {
		standing = slices.Insert(standing, 0, hint{showOthers, plain.Count(dropped+len(lines), "other line")})
	}
	right := styled.Join(m.progress(), m.hintLine(standing, m.width))
	var left styled.Line
	switch {
	case m.prompt.open:
		return m.prompt.draw(m.theme, m.width)
	case m.notice != "":
		if left = styled.Text(" "+m.notice, m.theme.warning); left.Width()+right.Width() > m.width {
			return left
		}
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
	case p.Done && p.Live:
		return styled.Text(" ○ input ended ", m.theme.strong)
	case p.Done:
		return nil
	case p.Live && p.Read >= p.Total:
		return styled.Text(" ● live ", m.theme.good.Bold())
	case p.Total == 0:
		return styled.Text(" reading "+pretty.Size(int(p.Read))+" ", m.theme.accent)
	}
	share := min(1, float64(p.Read)/float64(p.Total))
	done := int(share * width)
	return styled.Text(" "+strings.Repeat("█", done), m.theme.accent).Add(strings.Repeat("░", width-done), m.theme.rule).
		Add(fmt.Sprintf(" %2d%% ", int(100*share)), m.theme.accent)
}
