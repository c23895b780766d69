package debugger

import (
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
)

// chooseFilter offers the filters that would leave something of the trace.
func (d *Debugger) chooseFilter() {
	var statuses [trace.Missing + 1]int
	tools := map[string]int{}
	for _, call := range d.Trace.Calls {
		statuses[call.Status()]++
		tools[call.Tool]++
	}
	var choices []screen.Choice
	offer := func(f pane.Filter, count int, noun string) {
		if count > 0 || !f.IsOn() {
			choices = append(choices, screen.Choice{Label: f.String(), Remark: plain.Count(count, noun), Current: f == d.Filter(), Take: func() { d.setFilter(f) }})
		}
	}
	offer(pane.Filter{}, len(d.Trace.Calls), "call")
	offer(pane.Filter{Kind: pane.ByFindings}, len(d.Judge.Findings()), "finding")
	offer(pane.Filter{Kind: pane.ByFailure}, len(d.Failures()), "call")
	for status, calls := range statuses {
		offer(pane.Filter{Kind: pane.ByStatus, Status: trace.Status(status)}, calls, "call")
	}
	for _, tool := range screen.CommonestFirst(tools) {
		offer(pane.Filter{Kind: pane.ByTool, Tool: tool}, tools[tool], "call")
	}
	d.host.Choose("Show", choices)
}

// setFilter moves the selection if the filter hides it.
func (d *Debugger) setFilter(f pane.Filter) {
	d.state.SetFilter(f)
	d.forget(0)
	d.wires().Reveal()
	switch {
	case d.IsFollowing():
		d.selectLatest()
	case !f.IsOn() || d.Shows(d.Selection()):
	case f.Kind == pane.ByFindings && d.HasErrorsOrWarnings():
		d.state.Selection = d.Opening()
	case f.Kind == pane.ByFindings && len(d.Judge.Findings()) > 0:
		d.state.Selection = pane.SelectFinding(d.Judge.Findings()[0])
	default:
		d.state.Selection = d.ShownCall(0)
	}
}
