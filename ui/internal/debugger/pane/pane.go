// Package pane says what a pane of the debugger is, and gives it a read-only view of the trace.
package pane

import (
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Pane is one tab of the debugger. It keeps its own scroll position and caches. It cannot
// change the selection: the methods that would return the one that it wants instead.
type Pane interface {
	// Draw gives at most height rows. Input refers to what was drawn last.
	Draw(width, height int) []styled.Line
	Act(keys.Action) Selection
	Click(x, y int) Selection
	Scroll(rows int) Selection
	Snap() Selection
	Forget(fromTurn int)
	CanShow(Selection) bool
	Opens() Name
	InspectorHeight(width, height int) int
	Hints() []keys.Hint
}

// Name is the title of a pane's tab.
type Name = string

// The panes that others lead to.
const (
	Wires    Name = "Wires"
	Timeline Name = "Timeline"
	Answer   Name = "Answer"
	Detail   Name = "Detail"
	Findings Name = "Findings"
)

// Base has every method of a Pane but Draw. A pane embeds it, and replaces those that it needs to.
type Base struct{ View }

// Act takes a key that the debugger has no use for.
func (b Base) Act(keys.Action) Selection { return b.Selection() }

// Click takes a click on a cell of the pane.
func (b Base) Click(_, _ int) Selection { return b.Selection() }

// Scroll follows the mouse wheel.
func (b Base) Scroll(int) Selection { return b.Selection() }

// Snap comes before each Draw, for a pane that must move the selection to something that it lists.
func (b Base) Snap() Selection { return b.Selection() }

// Forget drops what is cached of the turns from one on, because they have changed or the filter has.
func (Base) Forget(int) {}

// CanShow reports whether the pane stays in front when a search or the next finding selects something.
func (Base) CanShow(Selection) bool { return true }

// Opens is the pane that Enter leads to. A call that started a subagent leads there in place of Detail.
func (Base) Opens() Name { return Detail }

// InspectorHeight is how many rows the inspector takes below the pane. With zero there is none beside it either.
// It must not follow the selection, which would make the pane jump.
func (b Base) InspectorHeight(_, height int) int {
	const tallest = 16
	if b.HasErrorsOrWarnings() {
		return min(height/2, tallest)
	}
	return min(height*3/8, tallest)
}

// Hints are the pane's own keys, for the footer.
func (Base) Hints() []keys.Hint { return []keys.Hint{keys.Enter.To("detail")} }
