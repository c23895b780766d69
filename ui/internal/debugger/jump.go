package debugger

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
)

// jump selects something that may be far away, or hidden by the filter or the pane.
func (d *Debugger) jump(to pane.Selection) {
	if d.Filter().IsOn() && !d.Shows(to) {
		d.setFilter(pane.Filter{})
	}
	if !d.front().CanShow(to) {
		d.show(tabOf(pane.Wires))
	}
	d.keepPlace()
	d.stopFollowing()
	d.state.Selection = to
}

// ShowFinding goes to the first finding that is wanted, if there is one.
func (d *Debugger) ShowFinding(wanted func(*analyze.Finding) bool) {
	if at := slices.IndexFunc(d.Judge.Findings(), wanted); at >= 0 {
		d.jump(pane.SelectFinding(d.Judge.Findings()[at]))
	}
}

func (d *Debugger) stepFinding(direction int) {
	all := d.Judge.Findings()
	if len(all) == 0 {
		d.host.Notice = "This trace has no findings."
		return
	}
	at, exact := d.FindingIndex()
	if exact || direction < 0 {
		at += direction
	}
	d.jump(pane.SelectFinding(all[(at+len(all))%len(all)]))
}

// visitsFailures reports that failed calls are the worst that the trace has.
func (d *Debugger) visitsFailures() bool { return len(d.Failures()) > 0 && !d.HasErrorsOrWarnings() }

// stepTrouble goes to the next finding, or to the next failed call if that is worse.
func (d *Debugger) stepTrouble(direction int) {
	if !d.visitsFailures() {
		d.stepFinding(direction)
		return
	}
	all, on := d.Failures(), d.Selection()
	at, exact := pane.CallsBefore(all, int(on.Turn.Index)), false
	if on.Call != nil {
		at, exact = pane.IndexOf(all, on.Call)
	}
	if exact || direction < 0 {
		at += direction
	}
	d.jump(pane.SelectCall(all[(at+len(all))%len(all)]))
}

// GoTo selects the call whose number was typed.
func (d *Debugger) GoTo(number string) {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(d.Trace.Calls) {
		d.host.Notice = fmt.Sprintf("There is no call %s: this trace has %s.", number, plain.Count(len(d.Trace.Calls), "call"))
		return
	}
	d.jump(d.WithFinding(pane.SelectCall(d.Trace.Calls[n-1])))
}

func (d *Debugger) takeLead(index pane.Index) {
	lead, leads := index.Lead()
	if !leads {
		return
	}
	d.descend(lead.Pane)
	d.setFilter(lead.Filter)
	d.state.Selection = lead.To
	if lead.To.Turn == nil {
		d.state.Selection = d.ShownCall(0)
	}
}
