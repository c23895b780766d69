package ui

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// theme is every style and symbol of the screen. Colour never carries meaning
// alone: whatever is coloured also has a word, a number or a symbol.
type theme struct {
	dim, rule, strong, accent   styled.Style
	good, warning, bad          styled.Style
	selected, wrong, match, bar styled.Style
	calls                       []styled.Style
	payload                     pretty.Palette
	ascii                       bool
}

// palette is the colours of a theme.
type palette struct {
	dim, rule, accent, good, warning, bad, selected, wrong, bar, text, literal styled.Colour
	// calls holds no red or green, which stand for failure and success.
	calls []styled.Colour
}

var (
	darkPalette = palette{
		dim: 245, rule: 239, accent: 111, good: 114, warning: 221, bad: 203, selected: 237, wrong: 52, bar: 235, text: 151, literal: 216,
		calls: []styled.Colour{81, 215, 177, 79, 218, 147},
	}
	lightPalette = palette{
		dim: 242, rule: 250, accent: 25, good: 28, warning: 130, bad: 160, selected: 254, wrong: 224, bar: 255, text: 22, literal: 130,
		calls: []styled.Colour{26, 166, 91, 30, 162, 94},
	}
	// basicPalette is for terminals with sixteen colours, which suit their own background.
	basicPalette = palette{accent: 6, good: 2, warning: 3, bad: 1, text: 2, literal: 3, calls: []styled.Colour{6, 3, 5, 12}}
)

func detectTheme(o Options) (*theme, error) {
	colours := darkPalette
	switch o.Theme {
	case "", "auto":
		if !lipgloss.HasDarkBackground() {
			colours = lightPalette
		}
	case "light":
		colours = lightPalette
	case "dark":
	default:
		return nil, fmt.Errorf("unknown theme %q: the themes are auto, light and dark", o.Theme)
	}
	switch lipgloss.ColorProfile() { // which heeds NO_COLOR
	case termenv.Ascii:
		return plainTheme(o.ASCII), nil
	case termenv.ANSI:
		return newTheme(basicPalette, o.ASCII), nil
	}
	return newTheme(colours, o.ASCII), nil
}

func plainTheme(ascii bool) *theme { return newTheme(palette{calls: []styled.Colour{0}}, ascii) }

func newTheme(p palette, ascii bool) *theme {
	fg := func(c styled.Colour) styled.Style { return styled.Style{Fg: c} }
	// Where the palette has no colour for a purpose, an attribute serves it.
	or := func(s styled.Style, fallback styled.Attribute) styled.Style {
		return cmp.Or(s, styled.Style{Attr: fallback})
	}
	t := &theme{
		dim: or(fg(p.dim), styled.Faint), rule: or(fg(p.rule), styled.Faint), strong: styled.Style{Attr: styled.Bold},
		accent: fg(p.accent), good: fg(p.good), warning: fg(p.warning), bad: fg(p.bad),
		selected: or(styled.Style{Bg: p.selected}, styled.Bold), wrong: or(styled.Style{Bg: p.wrong}, styled.Underline),
		match: styled.Style{Fg: p.warning, Attr: styled.Reverse | styled.Bold}, bar: styled.Style{Bg: p.bar}, ascii: ascii,
	}
	t.payload = pretty.Palette{
		Key: t.accent, String: fg(p.text), Literal: fg(p.literal), Punctuation: t.dim,
		Remark: t.dim.With(styled.Style{Attr: styled.Italic}), Mark: t.match,
	}
	for _, c := range p.calls {
		t.calls = append(t.calls, fg(c))
	}
	return t
}

// call is the style of a call's wire, number and values. Without a call it is that of a failure.
func (t *theme) call(c *trace.Call) styled.Style {
	if c == nil {
		return t.bad
	}
	return t.calls[int(c.Issued-1)%len(t.calls)]
}

func (t *theme) status(s trace.Status) styled.Style {
	switch s {
	case trace.OK:
		return t.good
	case trace.Pending, trace.Cancelled:
		return t.warning
	}
	return t.bad.Bold()
}

func (t *theme) severity(s analyze.Severity) (symbol string, style styled.Style) {
	switch s {
	case analyze.Error:
		return "✖", t.bad
	case analyze.Warning:
		return "▲", t.warning
	}
	return "◦", t.dim
}

// margin is the three cells that start a row: the selection's bar, and a finding's symbol.
func (t *theme) margin(selected bool, f *analyze.Finding) styled.Line {
	bar, symbol, style := " ", " ", styled.Style{}
	if selected {
		bar = "▌"
	}
	if f != nil {
		symbol, style = t.severity(f.Rule.Severity)
	}
	return styled.Text(bar, t.accent).Add(symbol+" ", style)
}

const marginWidth = 3

// highlight fits a line to width, and shades it if it is selected.
func (t *theme) highlight(line styled.Line, width int, selected bool) styled.Line {
	if line = line.Fit(width); selected {
		return line.With(t.selected)
	}
	return line
}

// divider is a rule that carries a title, and a remark at its right end.
func (t *theme) divider(title, remark styled.Line, width int) styled.Line {
	left, right := styled.Text("─", t.rule), styled.Line(nil)
	if len(title) > 0 {
		left = styled.Join(left, styled.Blank(1), title, styled.Blank(1))
	}
	if len(remark) > 0 && left.Width()+remark.Width()+3 <= width {
		right = styled.Join(styled.Blank(1), remark).Add(" ─", t.rule)
	}
	fill := strings.Repeat("─", max(0, width-left.Width()-right.Width()))
	return styled.Join(left.Add(fill, t.rule), right).Cut(width)
}

// counts spells how many findings there are of each severity.
func (t *theme) counts(errors, warnings, notes int) styled.Line {
	var line styled.Line
	if errors+warnings == 0 {
		line = styled.Text("  ✔ no errors", t.good)
	}
	for i, n := range [...]int{errors, warnings, notes} {
		if severity := analyze.Error - analyze.Severity(i); n > 0 {
			symbol, style := t.severity(severity)
			line = line.Add("  "+symbol+" "+plain.Count(n, severity.String()), style)
		}
	}
	return line
}

// footnote is the label that ties a value to its call.
func (t *theme) footnote(c *trace.Call) string {
	if c == nil {
		return "?"
	}
	number := strconv.Itoa(int(c.Issued))
	if t.ascii {
		return "^" + number
	}
	return strings.Map(func(digit rune) rune { return superscripts[digit-'0'] }, number)
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// asciiStandIns gives each symbol of the screen an ASCII character of the same width.
var asciiStandIns = func() map[rune]rune {
	table := map[rune]rune{}
	for standIn, symbols := range map[rune]string{
		'-': "─·–", '|': "│║▏┆", '=': "━▄▅", '_': "▁▂▃", '#': "┃┛┗┻┓┏┳┫┣█▇▆", '.': "╮╭╌░◦", '\'': "╯╰", ':': "╎╏", '~': "╍…",
		'+': "┴┬┤├╜╙╖╓╢╟╨╥╫✔", 'o': "●", 'O': "○", '>': "▌→↳", '<': "←◂", '^': "↑", 'v': "↓", 'x': "✖", '!': "▲",
	} {
		for _, symbol := range symbols {
			table[symbol] = standIn
		}
	}
	return table
}()

// spell is finished text as the terminal gets it.
func (t *theme) spell(text string) string {
	if !t.ascii {
		return text
	}
	return strings.Map(func(r rune) rune { return cmp.Or(asciiStandIns[r], r) }, text)
}
