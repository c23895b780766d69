package ui

import (
	"fmt"
	"path/filepath"

	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// othersPage shows the lines that are part of no trace, such as what an agent prints between its events.
type othersPage struct {
	*shell
	window
	dropped   int // how many lines the session had let go when top was last right
	following bool
}

func (p *othersPage) isAside() {}

func (p *othersPage) sync() {
	_, dropped := p.session.Others()
	p.window.top, p.dropped = p.window.top-(dropped-p.dropped), dropped
}

func (p *othersPage) heading(int) styled.Line {
	return styled.Text(" Lines that are not events", p.theme.strong)
}

func (p *othersPage) draw(width, height int) []styled.Line {
	lines, dropped := p.session.Others()
	if p.following {
		p.window.top = len(lines)
	}
	from, to := p.limit(len(lines), height-1)
	var title styled.Line
	if dropped > 0 {
		title = styled.Text(fmt.Sprintf("the first %d are no longer kept", dropped), p.theme.dim)
	}
	rows := []styled.Line{p.theme.divider(title, styled.Text(p.position(len(lines)), p.theme.dim), width)}
	if len(lines) == 0 {
		return append(rows, styled.Text(" There are none.", p.theme.dim))
	}
	return append(rows, p.otherRows(lines[from:to])...)
}

func (s *shell) otherRows(lines []session.Line) []styled.Line {
	places, widest := make([]styled.Line, len(lines)), 0
	for i, line := range lines {
		place := fmt.Sprint(line.Number)
		if !s.session.IsOneLog() {
			place = filepath.Base(line.Source) + ":" + place
		}
		places[i] = styled.Tail(place, s.theme.dim, 24)
		widest = max(widest, places[i].Width())
	}
	rows := make([]styled.Line, len(lines))
	for i, line := range lines {
		rows[i] = styled.Spread(nil, places[i], widest+1).Add(" │ ", s.theme.rule).Add(line.Text, styled.Style{})
	}
	return rows
}

func (p *othersPage) act(a action) {
	switch rows := a.distance(p.height); {
	case a == back || a == enter:
		p.pop()
	case a == followEnd || a == moveLast:
		p.following = true
	case rows != 0:
		p.scroll(rows)
	}
}

func (p *othersPage) click(int, int) {}

func (p *othersPage) scroll(rows int) { p.window.top, p.following = p.window.top+rows, false }

func (p *othersPage) hints() []hint {
	if p.clock.live && !p.following {
		return []hint{{back, "back"}, {followEnd, "follow"}}
	}
	return []hint{{back, "back"}, {moveUp, "scroll"}}
}
