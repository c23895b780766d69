package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// prompt is the line on which a search is typed.
type prompt struct {
	open   bool
	text   []rune
	advice string // shown until something is typed
}

// edit takes a key, and gives the text once it is entered.
func (p *prompt) edit(key tea.KeyMsg) (text string, entered bool) {
	switch key.Type {
	case tea.KeyEnter:
		p.open = false
		return string(p.text), true
	case tea.KeyEsc:
		p.open = false
	case tea.KeyBackspace, tea.KeyCtrlH:
		p.open = len(p.text) > 0
		p.text = p.text[:max(0, len(p.text)-1)]
	case tea.KeyCtrlU:
		p.text = nil
	case tea.KeyCtrlW:
		kept := strings.TrimRight(string(p.text), " ")
		p.text = []rune(kept[:strings.LastIndexByte(kept, ' ')+1])
	case tea.KeyRunes, tea.KeySpace:
		p.text = append(p.text, key.Runes...)
	}
	return "", false
}

func (p *prompt) draw(look *theme, width int) styled.Line {
	const frame = 3 // the slash, the space before it and the cursor
	tail := p.text[max(0, len(p.text)-max(0, width)):]
	for len(tail) > 0 && styled.Text(string(tail), styled.Style{}).Width() > width-frame {
		tail = tail[1:]
	}
	line := styled.Text(" /", look.accent).Add(string(tail), styled.Style{}).Add(" ", styled.Style{Attr: styled.Reverse})
	if len(p.text) == 0 {
		line = line.Add(" "+p.advice, look.dim)
	}
	return line
}
