package ui

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// chrome is the parts of the header and the footer.
type chrome struct {
	brand    styled.Line
	progress progress.Model
	help     help.Model
	// hints keeps what help has drawn. That saves a quarter of the detail pane's time in BenchmarkFrame.
	hints layout.Cache[string, styled.Line]
}

func newChrome(look *theme.Theme) chrome {
	g := look.Gloss
	bar := progress.New(progress.WithWidth(len("############ 99% ")), progress.WithColorProfile(termenv.ANSI256))
	bar.FullColor, bar.EmptyColor = fmt.Sprint(g.Accent.GetForeground()), fmt.Sprint(g.Rule.GetForeground())
	bar.PercentFormat, bar.PercentageStyle = " %2.0f%% ", g.Accent
	return chrome{
		brand: theme.Render(g.Accent.Bold(true), " crosswire "), progress: bar,
		help: help.Model{ShortSeparator: "  ", Styles: help.Styles{ShortKey: g.Accent, ShortDesc: g.Dim, ShortSeparator: g.Plain}},
	}
}

func (m *model) bodyHeight() int { return max(1, m.height-2) }

func (m *model) render() string {
	rows := []styled.Line{styled.Join(m.chrome.brand).Add(" loading…", m.Theme.Dim)}
	if m.isReady() {
		body := layout.Fill(m.Top().Draw(m.width, m.bodyHeight()), m.bodyHeight())
		rows = slices.Concat([]styled.Line{m.header()}, body, []styled.Line{m.footer().Fit(m.width).With(m.Theme.Bar)})
	}
	return m.Theme.Spell(styled.ANSI(layout.Fill(rows, m.height), m.width))
}

func (m *model) header() styled.Line {
	const roomy = 100
	var brand, badges styled.Line
	if m.width >= roomy || m.Top() == m.overview {
		brand = m.chrome.brand
	}
	badge := func(style lipgloss.Style, a keys.Action, count int, noun string) {
		badges = append(badges, theme.Render(style.Reverse(true), " "+a.Key()+" "+plain.Count(count, noun)+" ")...)
	}
	_, isTrace := m.Top().(*debugger.Debugger)
	if isTrace && m.opener.MoreCame && len(m.Stack()) == 2 {
		badge(m.Theme.Gloss.Accent, keys.Back, m.Session.Len(), "trace")
	}
	if n := len(m.Session.Problems()); n > 0 {
		badge(m.Theme.Gloss.Warning, keys.Problems, n, "problem")
	}
	room := m.width - brand.Width() - badges.Width()
	return styled.Join(brand, m.Top().Heading(room).Fit(room), badges)
}

func (m *model) footer() styled.Line {
	if m.prompt.IsOpen() {
		return m.prompt.Draw(m.width)
	}
	standing := []keys.Hint{keys.Help.To("help")}
	if lines, dropped := m.Session.Others(); len(lines) > 0 && m.Session.Progress().Live {
		hint := plain.Count(dropped+len(lines), "other line")
		if m.Session.HasOutput() {
			hint = "output"
		}
		standing = slices.Insert(standing, 0, keys.Others.To(hint))
	}
	right, warning := styled.Join(m.status(), m.hintLine(standing, m.width)), m.Theme.Gloss.Warning
	var left styled.Line
	switch query, looking := m.Searching(); {
	case m.Notice != "":
		left = theme.Render(warning, " "+m.Notice)
		if left.Width()+right.Width() > m.width {
			return left
		}
	case looking:
		left = theme.Render(warning, " Searching for "+query.Text+"…")
	case query != nil:
		hints := []keys.Hint{keys.NextHit.To("next match"), keys.PreviousHit.To("previous"), keys.Back.To("end search")}
		left = styled.Join(theme.Render(warning, " /"+plain.Excerpt(query.Text, 30)+" "), m.hintLine(hints, m.width))
	default:
		left = m.hintLine(m.Top().Hints(), m.width-right.Width())
	}
	return styled.Spread(left, right, m.width)
}

// hintLine shows as many hints as fit. Given a width, help would overrun it where its ellipsis does not fit.
func (m *model) hintLine(hints []keys.Hint, width int) styled.Line {
	const kept = 64
	var fitting []key.Binding
	text := ""
	for _, h := range hints {
		longer := text + " " + h.Action.Key() + " " + h.Text + " "
		if utf8.RuneCountInString(longer) > width {
			break
		}
		text = longer
		fitting = append(fitting, h.Binding())
	}
	if text == "" {
		return nil
	}
	return m.chrome.hints.Get(text, kept, func() styled.Line { return styled.Parse(" " + m.chrome.help.ShortHelpView(fitting) + " ")[0] })
}

// status says what is going on in the background.
func (m *model) status() styled.Line {
	g := &m.Theme.Gloss
	switch p := m.Session.Progress(); {
	case m.Exporting && m.quitting:
		return theme.Render(g.Warning, " quitting once the export is written… ")
	case m.Exporting:
		return theme.Render(g.Warning, " writing the export… ")
	case p.Done && p.Live:
		return theme.Render(g.Strong, " ○ input ended ")
	case p.Done:
		return nil
	case p.Live && p.Read >= p.Total:
		return theme.Render(g.Good.Bold(true), " ● live ")
	case p.Total == 0:
		return theme.Render(g.Accent, " reading "+pretty.Size(int(p.Read))+" ")
	default:
		percent := 100 * p.Read / p.Total // rounded down, so that 100% is true
		return styled.Parse(" " + m.chrome.progress.ViewAs(float64(percent)/100))[0]
	}
}
