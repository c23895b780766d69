package ui

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

// filterMenu offers the filters that would leave something of a trace.
func filterMenu(d *debugger) *chooser {
	var statuses [trace.Missing + 1]int
	tools := map[string]int{}
	for _, call := range d.trace.Calls {
		statuses[call.Status()]++
		tools[call.Tool]++
	}
	menu := newChooser(d.shell, "Show")
	offer := func(f filter, count int, noun string) {
		if count > 0 || !f.isOn() {
			menu.offer(choice{label: f.String(), remark: plain.Count(count, noun), take: func() { d.setFilter(f) }}, f.String() == d.filter.String())
		}
	}
	offer(filter{}, len(d.trace.Calls), "call")
	offer(filter{kind: byFindings}, len(d.judge.Findings()), "finding")
	for status, calls := range statuses {
		offer(filter{kind: byStatus, status: trace.Status(status)}, calls, "call")
	}
	for _, tool := range commonestFirst(tools) {
		offer(filter{kind: byTool, tool: tool}, tools[tool], "call")
	}
	return menu
}

func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}
