package overview

import "github.com/crosswire-tui/crosswire/ui/internal/keys"

// canFocus is true of the traces always, and of another section if it lists anything.
func (o *Overview) canFocus(s section) bool {
	if s == chartSection {
		return o.hasChart()
	}
	exists := 0 <= s && s < sectionCount
	return s == tracesSection || exists && o.lists[s].Count > 0
}

func (o *Overview) focusOn(s section) {
	if o.canFocus(s) {
		o.focus = s
	}
}

// Act takes a key.
func (o *Overview) Act(a keys.Action) {
	if o.focus == chartSection && o.actOnChart(a) {
		return
	}
	if i, isDigit := a.Pane(); isDigit {
		o.focusOn(section(i))
		if section(i) == groupsSection && o.by == "" {
			o.chooseLabel()
		}
	}
	switch a {
	case keys.NextPane:
		o.cycle(1)
	case keys.PreviousPane:
		o.cycle(sectionCount - 1)
	case keys.Enter, keys.Right:
		o.enter()
		return
	case keys.Back, keys.Left:
		o.widen()
		return
	case keys.Filter:
		o.chooseCriterion()
	case keys.Sort:
		o.chooseOrder()
	case keys.Export:
		o.Notice = "Open a trace to export it."
	default:
		o.move(a)
	}
	o.rememberCursor()
}

func (o *Overview) cycle(step section) {
	next := (o.focus + step) % sectionCount
	for !o.canFocus(next) {
		next = (next + step) % sectionCount
	}
	o.focus = next
}

// move takes an arrow past the end of a section into the next.
func (o *Overview) move(a keys.Action) {
	list := &o.lists[o.focus]
	before := list.Cursor
	list.Move(a.Distance(list.Height))
	isArrow := a == keys.Up || a == keys.Down
	if isArrow && list.Cursor == before {
		o.focusOn(o.focus + section(a.Distance(1)))
	}
}

// soleTrace is the trace of the selected cause, if it has only one: a list of it would be a wasted step.
func (o *Overview) soleTrace() (i int, sole bool) {
	if o.focus != causesSection {
		return 0, false
	}
	cause := o.causes[o.lists[causesSection].Cursor]
	i, found := o.index.examples[cause.Key]
	return i, found && cause.Traces == 1
}

func (o *Overview) enter() {
	o.rememberCursor()
	var t criterion
	switch at := o.lists[o.focus].Cursor; o.focus {
	case causesSection:
		t = causeCriterion(o.Session, o.causes[at])
		if i, sole := o.soleTrace(); sole {
			o.openFor(i, t)
			return
		}
	case toolsSection:
		t = toolCriterion(o.report.Tools[at].Name)
		if o.report.Tools[at].Errors > 0 {
			t = toolErrorsCriterion(o.report.Tools[at].Name)
		}
	case groupsSection:
		t = labelCriterion(o.Session, o.by, o.groups[at].Value)
	case chartSection:
		return
	default:
		o.openSelected()
		return
	}
	t.origin = o.focus
	o.narrow(t)
}

// Click selects a row, or opens it if it was selected.
func (o *Overview) Click(x, y int) {
	s, row, found := o.areas.at(x, y)
	if !found || !o.canFocus(s) {
		return
	}
	list, hadFocus, again := &o.lists[s], s == o.focus, false
	o.focus = s
	if s == chartSection {
		o.clickChart(x)
	} else if row < list.Height {
		again = list.Pick(row)
	}
	if again && hadFocus {
		o.enter()
		return
	}
	o.rememberCursor()
}

// Scroll moves the cursor.
func (o *Overview) Scroll(rows int) {
	o.lists[o.focus].Move(rows)
	o.rememberCursor()
}

// Hints are the keys that are of use just now.
func (o *Overview) Hints() []keys.Hint {
	if o.Session.Len() == 0 {
		return []keys.Hint{keys.Quit.To("quit")}
	}
	hints := []keys.Hint{keys.Enter.To("its traces")}
	if _, sole := o.soleTrace(); sole || o.focus == tracesSection {
		hints[0].Text = "open"
	}
	switch {
	case o.focus == toolsSection && o.report.Tools[o.lists[toolsSection].Cursor].Errors > 0:
		hints[0].Text = "its errors"
	case o.focus == chartSection && o.chart.anchor.IsZero():
		hints = []keys.Hint{keys.Right.To("later"), keys.Left.To("earlier"), keys.Enter.To("start a window")}
	case o.focus == chartSection:
		return []keys.Hint{keys.Right.To("later"), keys.Left.To("earlier"), keys.Enter.To("end the window"), keys.Back.To("cancel")}
	}
	if _, isSearching := o.searchProgress(); isSearching {
		hints = append(hints, keys.Back.To("cancel"))
	} else if o.isNarrowed() || o.by != "" {
		hints = append(hints, keys.Back.To("widen"))
	}
	return append(hints, keys.NextPane.To("next pane"), keys.Search.To("search"), keys.Filter.To("filter"), keys.Sort.To("sort"), keys.Quit.To("quit"))
}
