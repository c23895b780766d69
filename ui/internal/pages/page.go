// Package pages has the screens that are only read: the help, the problems with the input, and the lines that are not events.
package pages

import (
	"github.com/charmbracelet/bubbles/viewport"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// page is a text that is short enough to lay out whole, in a viewport.
type page struct {
	host  *screen.Host
	title string
	// text lays out the page. It is called again when the width or the version changes.
	text    func(width int) string
	version func() int

	port    viewport.Model
	laidFor int // the version
}

// IsPage reports whether a screen is of this package, so that the key to quit merely closes it.
func IsPage(s screen.Screen) bool {
	switch s.(type) {
	case *page, *othersPage:
		return true
	}
	return false
}

func (p *page) Sync() {}

func (p *page) Heading(int) styled.Line { return theme.Render(p.host.Theme.Gloss.Strong, " "+p.title) }

func (p *page) Draw(width, height int) []styled.Line {
	if width != p.port.Width || p.version() != p.laidFor {
		p.port.Width, p.laidFor = width, p.version()
		p.port.SetContent(p.text(width))
	}
	p.port.Height = height - 1
	p.Scroll(0)
	position := layout.Window{Top: p.port.YOffset, Height: p.port.Height}.Position(p.port.TotalLineCount())
	rule := p.host.Theme.Divider(nil, styled.Text(position, p.host.Theme.Dim), width)
	return append([]styled.Line{rule}, styled.Parse(p.port.View())...)
}

func (p *page) Act(a keys.Action) {
	if a == keys.Back || a == keys.Enter {
		p.host.Pop()
	}
	p.Scroll(a.Distance(p.port.Height))
}

func (p *page) Click(int, int)     {}
func (p *page) Scroll(rows int)    { p.port.SetYOffset(p.port.YOffset + rows) }
func (p *page) Hints() []keys.Hint { return []keys.Hint{keys.Back.To("back"), keys.Down.To("scroll")} }
