package pages

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

var legend = [][2]string{
	{"●───●", "paired by ID"},
	{"●╌╌╌●", "paired by position or name"},
	{"●──", "no result"},
	{"    ○", "no call"},
	{"●─┬─●", "a second result"},
	{"●╢ ╟●", "bundled: select one to trace it"},
	{"[21]", "a value from the call it names"},
	{"~2 s", "observed: timed by arrival"},
	{"✖ ▲ ◦", "error, warning, note"},
}

// Help is the page of keys and symbols. It is given the names of the panes of each screen, in the order of their digits.
func Help(h *screen.Host, panesByScreen ...[]string) screen.Screen {
	var digits []string
	for _, names := range panesByScreen {
		for i, name := range names {
			if i == len(digits) {
				digits = append(digits, strings.ToLower(name))
			} else {
				digits[i] += "; " + strings.ToLower(name)
			}
		}
	}
	return &page{
		host: h, title: "Keys and symbols", version: func() int { return 0 },
		text: func(width int) string { return helpText(h.Theme.Gloss, keys.Groups(digits), width) },
	}
}

// helpText flows the groups of keys, and the legend, into as many columns as fit.
func helpText(look theme.Gloss, groups []keys.Group, width int) string {
	const columnWidth = 40
	bubble := help.Model{Styles: help.Styles{FullKey: look.Accent.Padding(0, 1), FullDesc: look.Plain}}
	var sections []string
	add := func(title string, entries []key.Binding) {
		section := look.Strong.Render(" "+title) + "\n" + bubble.FullHelpView([][]key.Binding{entries})
		sections = append(sections, lipgloss.PlaceHorizontal(columnWidth, lipgloss.Left, section))
	}
	for _, group := range groups {
		var entries []key.Binding
		for _, b := range group.Bindings {
			entries = append(entries, b.Binding)
		}
		add(group.Title, entries)
	}
	var symbols []key.Binding
	for _, entry := range legend {
		symbols = append(symbols, key.NewBinding(key.WithKeys(entry[0]), key.WithHelp(entry[0], entry[1])))
	}
	add("Symbols", symbols)
	var bands []string
	for band := range slices.Chunk(sections, max(1, width/columnWidth)) {
		bands = append(bands, lipgloss.JoinHorizontal(lipgloss.Top, band...))
	}
	return strings.Join(bands, "\n\n")
}
