package debugger

import (
	"slices"

	"github.com/crosswire-tui/crosswire/ui/internal/debugger/answer"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/detail"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/findings"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/summary"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/timeline"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
)

// tab is a row of the table of panes.
type tab struct {
	name    pane.Name
	newPane func(pane.View) pane.Pane
	// follows lets the pane stay at the end of a live trace.
	follows bool
	// needsNoTurn gives the pane input even in a trace without turns, where the selection's Turn is nil.
	needsNoTurn bool
	// needsProfile has the calls counted while the pane is shown. Otherwise only the time is.
	needsProfile bool
}

// tabs are the panes, in the order of their digits.
var tabs = []tab{
	{name: pane.Wires, newPane: wires.New, follows: true},
	{name: pane.Timeline, newPane: timeline.New, follows: true},
	{name: pane.Answer, newPane: answer.New},
	{name: pane.Detail, newPane: detail.New},
	{name: pane.Findings, newPane: findings.New, needsNoTurn: true},
	{name: "Summary", newPane: summary.New, needsNoTurn: true, needsProfile: true},
}

// PaneNames lists the panes, in the order of their digits.
func PaneNames() []pane.Name {
	names := make([]pane.Name, len(tabs))
	for i, t := range tabs {
		names[i] = t.name
	}
	return names
}

func tabOf(name pane.Name) int {
	return slices.IndexFunc(tabs, func(t tab) bool { return t.name == name })
}
