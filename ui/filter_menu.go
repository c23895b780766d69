package ui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// filterMenu offers the filters that would leave something of a trace.
type filterMenu struct {
	debugger *debugger
	choices  []filterChoice
	menu     menu
}

type filterChoice struct {
	filter filter
	count  string
}

func newFilterMenu(d *debugger) *filterMenu {
	statuses, tools := map[trace.Status]int{}, map[string]int{}
	for _, call := range d.trace.Calls {
		statuses[call.Status()]++
		tools[call.Tool]++
	}
	m := &filterMenu{debugger: d}
	m.offer(filter{}, len(d.trace.Calls), "call")
	if n := len(d.judge.Findings()); n > 0 {
		m.offer(filter{kind: byFindings}, n, "finding")
	}
	for _, status := range slices.Sorted(maps.Keys(statuses)) {
		m.offer(filter{kind: byStatus, status: status}, statuses[status], "call")
	}
	byUse := func(a, b string) int { return cmp.Or(tools[b]-tools[a], strings.Compare(a, b)) }
	for _, tool := range slices.SortedFunc(maps.Keys(tools), byUse) {
		m.offer(filter{kind: byTool, tool: tool}, tools[tool], "call")
	}
	return m
}

func (m *filterMenu) offer(f filter, count int, noun string) {
	if f.String() == m.debugger.filter.String() {
		m.menu.cursor = len(m.choices)
	}
	m.choices = append(m.choices, filterChoice{f, plain.Count(count, noun)})
	m.menu.count++
}

func (m *filterMenu) sync() { m.debugger.sync() }

func (m *filterMenu) heading(width int) styled.Line { return m.debugger.heading(width) }

func (m *filterMenu) draw(width, height int) []styled.Line {
	look := m.debugger.theme
	rows := m.menu.rows(look, width, height-1, func(i int) styled.Line {
		choice := &m.choices[i]
		return styled.Spread(styled.Text(" "+choice.filter.String(), styled.Style{}), styled.Text(" "+choice.count, look.dim), min(width-2, 56))
	})
	return append([]styled.Line{look.divider(styled.Text("Show", look.strong), nil, width)}, rows...)
}

func (m *filterMenu) act(a action) {
	switch m.menu.move(a); a {
	case enter:
		m.debugger.setFilter(m.choices[m.menu.cursor].filter)
		m.debugger.shell.pop()
	case back, chooseFilter:
		m.debugger.shell.pop()
	}
}

func (m *filterMenu) click(_, y int) {
	if m.menu.pick(y - 1) {
		m.act(enter)
	}
}

func (m *filterMenu) scroll(rows int) { m.menu.scroll(rows) }
func (m *filterMenu) hints() []hint   { return []hint{{enter, "choose"}, {back, "cancel"}} }
