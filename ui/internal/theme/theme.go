// Package theme is every style and symbol of the screen. Colour never carries meaning
// alone: whatever is coloured also has a word, a number or a symbol.
package theme

import (
	"fmt"
	"io"
	"sync"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Theme is one set of styles. They are made with lipgloss, and its own fields hold them in the form that styled lines take.
type Theme struct {
	Dim, Rule, Strong, Accent   styled.Style
	Good, Warning, Bad          styled.Style
	Selected, Wrong, Match, Bar styled.Style
	Payload                     pretty.Palette
	// Gloss is for the header, the footer, menus and bubbles. What it draws goes through styled.Parse.
	Gloss Gloss

	calls []styled.Style
	ascii bool
}

// Gloss is the styles that are used through lipgloss.
type Gloss struct{ Plain, Dim, Rule, Strong, Accent, Good, Warning lipgloss.Style }

// palette is the colours of a theme. An empty one is the terminal's own.
type palette struct {
	dim, rule, accent, good, warning, bad, selected, wrong, bar, text, literal, keyword, code lipgloss.Color
	// calls holds no red or green, which stand for failure and success.
	calls []lipgloss.Color
}

var (
	darkPalette = palette{
		dim: "245", rule: "239", accent: "111", good: "114", warning: "221", bad: "203", selected: "237", wrong: "52", bar: "235", text: "151", literal: "216", keyword: "176", code: "180",
		calls: []lipgloss.Color{"81", "215", "177", "79", "218", "147"},
	}
	lightPalette = palette{
		dim: "242", rule: "250", accent: "25", good: "28", warning: "130", bad: "160", selected: "254", wrong: "224", bar: "255", text: "22", literal: "130", keyword: "90", code: "95",
		calls: []lipgloss.Color{"26", "166", "91", "30", "162", "94"},
	}
	// basicPalette is for terminals with sixteen colours, which suit their own background.
	basicPalette = palette{accent: "6", good: "2", warning: "3", bad: "1", text: "2", literal: "3", keyword: "5", code: "3", calls: []lipgloss.Color{"6", "3", "5", "12"}}
)

// Detect is the theme of a name, as far as the terminal can show it.
func Detect(name string, ascii bool) (*Theme, error) {
	colours := darkPalette
	switch name {
	case "", "auto":
		if !lipgloss.HasDarkBackground() {
			colours = lightPalette
		}
	case "light":
		colours = lightPalette
	case "dark":
	default:
		return nil, fmt.Errorf("unknown theme %q: the themes are auto, light and dark", name)
	}
	switch lipgloss.ColorProfile() { // which heeds NO_COLOR
	case termenv.Ascii:
		return Plain(ascii), nil
	case termenv.ANSI:
		colours = basicPalette
	}
	return newTheme(colours, ascii), nil
}

// Dark is the theme for a dark background, whatever the terminal is.
func Dark() *Theme { return newTheme(darkPalette, false) }

// Plain is the theme without colour. It is made once, as printing asks for it with every trace.
func Plain(ascii bool) *Theme {
	t := *colourless()
	t.ascii = ascii
	return &t
}

var colourless = sync.OnceValue(func() *Theme { return newTheme(palette{calls: []lipgloss.Color{""}}, false) })

func newTheme(p palette, ascii bool) *Theme {
	// The palette suits the terminal already. Left to detect NO_COLOR, lipgloss would drop bold and reverse too.
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	none := renderer.NewStyle()
	fg, bg := none.Foreground, none.Background
	// Where the palette has no colour for a purpose, an attribute serves it.
	g := Gloss{
		Plain: none, Dim: fg(p.dim).Faint(p.dim == ""), Rule: fg(p.rule).Faint(p.rule == ""), Strong: none.Bold(true),
		Accent: fg(p.accent), Good: fg(p.good), Warning: fg(p.warning),
	}
	of := func(s lipgloss.Style) styled.Style { return Render(s, "x")[0].Style }
	t := &Theme{
		Dim: of(g.Dim), Rule: of(g.Rule), Strong: of(g.Strong), Accent: of(g.Accent), Good: of(g.Good), Warning: of(g.Warning), Bad: of(fg(p.bad)),
		Selected: of(bg(p.selected).Bold(p.selected == "")), Wrong: of(bg(p.wrong).Underline(p.wrong == "")),
		Match: of(g.Warning.Reverse(true).Bold(true)), Bar: of(bg(p.bar)), Gloss: g, ascii: ascii,
	}
	t.Payload = pretty.Palette{
		Key: t.Accent, String: of(fg(p.text)), Literal: of(fg(p.literal)), Punctuation: t.Dim, Remark: of(g.Dim.Italic(true)), Mark: t.Match,
		Keyword: of(fg(p.keyword)), Code: of(fg(p.code)), Rule: t.Rule, Added: t.Good, Removed: t.Bad,
	}
	for _, c := range p.calls {
		t.calls = append(t.calls, of(fg(c)))
	}
	return t
}

// Render draws a line of any text with lipgloss.
func Render(style lipgloss.Style, text string) styled.Line {
	return styled.Parse(style.Render(styled.Text(text, styled.Style{}).String()))[0]
}
