package pages

import (
	"fmt"
	"path/filepath"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// othersPage has no viewport, which would measure its thousands of lines again whenever one is added.
type othersPage struct {
	*screen.Host
	window    layout.Window
	dropped   int // how many lines the session had let go when top was last right
	following bool
}

// Others is the page of the lines that are part of no trace, such as what an agent prints between its events.
// Under crosswire record they are the command's output.
func Others(h *screen.Host) screen.Screen { return &othersPage{Host: h, following: h.Clock.Live} }

func (p *othersPage) Sync() {
	_, dropped := p.Session.Others()
	p.window.Top -= dropped - p.dropped
	p.dropped = dropped
}

func (p *othersPage) Heading(int) styled.Line {
	if p.Session.HasOutput() {
		return theme.Render(p.Theme.Gloss.Strong, " The command's output")
	}
	return theme.Render(p.Theme.Gloss.Strong, " Lines that are not events")
}

func (p *othersPage) Draw(width, height int) []styled.Line {
	lines, dropped := p.Session.Others()
	if p.following {
		p.window.Top = len(lines)
	}
	// The window counts lines, and is as high as the last of them that fit.
	fitting := 0
	for room := height - 1; fitting < len(lines); fitting++ {
		last := len(lines) - fitting
		if room -= len(p.rows(lines[last-1:last], width)); room < 0 {
			break
		}
	}
	from, _ := p.window.Limit(len(lines), max(1, fitting))
	var title styled.Line
	if dropped > 0 {
		title = styled.Text(fmt.Sprintf("the first %d are no longer kept", dropped), p.Theme.Dim)
	}
	rows := []styled.Line{p.Theme.Divider(title, styled.Text(p.window.Position(len(lines)), p.Theme.Dim), width)}
	if len(lines) == 0 {
		return append(rows, styled.Text(" There are none.", p.Theme.Dim))
	}
	rows = append(rows, p.rows(lines[from:min(len(lines), from+height)], width)...)
	return rows[:min(len(rows), height)]
}

// rows wraps a command's output, since it is kept nowhere else.
func (p *othersPage) rows(lines []session.Line, width int) (rows []styled.Line) {
	if !p.Session.HasOutput() {
		return OtherRows(p.Host, lines)
	}
	for _, line := range lines {
		wrapped := layout.Paragraph(nil, styled.Text(line.Text, styled.Style{}), width)
		rows = append(rows, layout.Fill(wrapped, max(1, len(wrapped)))...)
	}
	return rows
}

// OtherRows draws some of those lines, with their places.
func OtherRows(h *screen.Host, lines []session.Line) []styled.Line {
	places, widest := make([]styled.Line, len(lines)), 0
	for i, line := range lines {
		place := fmt.Sprint(line.Number)
		if !h.Session.IsOneLog() {
			place = filepath.Base(line.Source) + ":" + place
		}
		places[i] = styled.Tail(place, h.Theme.Dim, 24)
		widest = max(widest, places[i].Width())
	}
	rows := make([]styled.Line, len(lines))
	for i, line := range lines {
		rows[i] = styled.Spread(nil, places[i], widest+1).Add(" │ ", h.Theme.Rule).Add(line.Text, styled.Style{})
	}
	return rows
}

func (p *othersPage) Act(a keys.Action) {
	switch rows := a.Distance(p.window.Height); {
	case a == keys.Back || a == keys.Enter:
		p.Pop()
	case a == keys.Follow || a == keys.Last:
		p.following = true
	case rows != 0:
		p.Scroll(rows)
	}
}

func (p *othersPage) Click(int, int) {}

func (p *othersPage) Scroll(rows int) {
	p.window.Top += rows
	p.following = false
}

func (p *othersPage) Hints() []keys.Hint {
	if p.Clock.Live && !p.following {
		return []keys.Hint{keys.Back.To("back"), keys.Follow.To("follow")}
	}
	return []keys.Hint{keys.Back.To("back"), keys.Up.To("scroll")}
}
