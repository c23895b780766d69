package ui

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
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

func helpPage(s *shell) *page {
	return &page{
		shell: s, title: "Keys and symbols", size: func() int { return 0 },
		rows: func(width int) []styled.Line { return helpRows(s.theme, width) },
	}
}

// helpRows flows the groups of keys, and the legend, into as many columns as fit.
func helpRows(look *theme, width int) []styled.Line {
	const columnWidth = 40
	var sections [][]styled.Line
	for _, group := range keyMap {
		var entries [][2]string
		for _, b := range group.bindings {
			names := make([]string, len(b.keys))
			for i, key := range b.keys {
				names[i] = keyName(key)
			}
			entries = append(entries, [2]string{strings.Join(names, " "), b.help})
		}
		sections = append(sections, helpSection(look, group.title, entries))
	}
	sections = append(sections, helpSection(look, "Symbols", legend))
	var rows []styled.Line
	for band := range slices.Chunk(sections, max(1, width/columnWidth)) {
		tallest := slices.MaxFunc(band, func(a, b []styled.Line) int { return len(a) - len(b) })
		joined := make([]styled.Line, len(tallest)+1)
		for _, section := range band {
			for y, row := range fill(section, len(tallest)) {
				joined[y] = append(joined[y], row.Fit(min(width, columnWidth))...)
			}
		}
		rows = append(rows, joined...)
	}
	return rows[:len(rows)-1]
}

func helpSection(look *theme, title string, entries [][2]string) []styled.Line {
	width := 0
	for _, entry := range entries {
		width = max(width, utf8.RuneCountInString(entry[0]))
	}
	rows := []styled.Line{styled.Text(" "+title, look.strong)}
	for _, entry := range entries {
		rows = append(rows, styled.Text(" "+entry[0], look.accent).Fit(width+3).Add(entry[1], styled.Style{}))
	}
	return rows
}
