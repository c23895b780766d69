package screen

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Prompt is the line on which a search or a number is typed. The zero Prompt is closed.
type Prompt struct {
	// Action is the one that opened it.
	Action keys.Action
	input  textinput.Model
}

// NewPrompt is an open prompt, which shows some advice until something is typed.
func NewPrompt(look *theme.Theme, a keys.Action, advice string) Prompt {
	input := textinput.New()
	input.Prompt, input.PromptStyle = " "+a.Key(), look.Gloss.Accent
	input.Placeholder, input.PlaceholderStyle = "  "+advice, look.Gloss.Dim
	input.TextStyle, input.Cursor.Style = look.Gloss.Plain, look.Gloss.Plain
	input.Cursor.SetMode(cursor.CursorStatic) // Blinking would take a timer.
	input.KeyMap.Paste.Unbind()               // It runs xclip or the like. The terminal's own paste works.
	input.KeyMap.DeleteWordForward.Unbind()   // In bubbles 1.0.0 it panics on the last character.
	input.Focus()
	return Prompt{Action: a, input: input}
}

// IsOpen reports whether keys are for the prompt.
func (p *Prompt) IsOpen() bool { return p.input.Focused() }

// Edit takes a key, and gives the text once it is entered.
func (p *Prompt) Edit(pressed tea.KeyMsg) (entered string) {
	erasesSlash := p.input.Value() == "" && key.Matches(pressed, p.input.KeyMap.DeleteCharacterBackward)
	switch {
	case pressed.Type == tea.KeyEnter:
		p.input.Blur()
		return p.input.Value()
	case pressed.Type == tea.KeyEsc || erasesSlash:
		p.input.Blur()
	default:
		p.input, _ = p.input.Update(pressed) // Its commands are for blinking and the clipboard.
	}
	return ""
}

// Draw scrolls the text sideways to keep the cursor in view.
func (p *Prompt) Draw(width int) styled.Line {
	const frame = 3 // the slash, the space before it and the cursor
	p.input.Width = max(1, width-frame)
	p.input.SetCursor(p.input.Position())
	shown := p.input
	if shown.Value() == "" {
		shown.Width = 0 // It would cut the advice short of the edge.
	}
	return styled.Parse(shown.View())[0]
}
