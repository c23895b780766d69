package ui

func (o *overview) turnTo(s section) bool {
	if s < 0 || s >= sectionCount || o.menus[s].count == 0 && s != tracesSection {
		return false
	}
	o.focus = s
	return true
}

func (o *overview) act(a action) {
	switch a {
	case showWires, showTimeline, showAnswer:
		o.turnTo(section(a - showWires))
	case nextPane:
		o.cycle(1)
	case previousPane:
		o.cycle(sectionCount - 1)
	case enter, moveRight:
		o.enter()
		return
	case back, moveLeft:
		o.widen()
		return
	case chooseFilter:
		o.push(criteriaMenu(o))
	case chooseOrder:
		o.push(orderMenu(o))
	case exportTrace:
		o.notice = "Open a trace to export it."
	default:
		o.move(a)
	}
	o.settle()
}

func (o *overview) cycle(step section) {
	for next := o.focus + step; !o.turnTo(next % sectionCount); {
		next += step
	}
}

// move takes an arrow past the end of a section into the next.
func (o *overview) move(a action) {
	list := &o.menus[o.focus]
	before := list.cursor
	if list.move(a); list.cursor == before && (a == moveUp || a == moveDown) {
		o.turnTo(o.focus + section(a.distance(1)))
	}
}

// soleWitness is the trace of the selected cause, if it has only one: a list of it would be a wasted step.
func (o *overview) soleWitness() (i int, sole bool) {
	if o.focus != causesSection {
		return 0, false
	}
	cause := o.causes[o.menus[causesSection].cursor]
	i, found := o.index.witnesses[cause.Key]
	return i, found && cause.Traces == 1
}

func (o *overview) enter() {
	var t criterion
	switch at := o.menus[o.focus].cursor; o.focus {
	case causesSection:
		t = causeCriterion(o.causes[at])
		if i, sole := o.soleWitness(); sole {
			o.chosen = true
			o.openFor(i, t)
			return
		}
	case toolsSection:
		t = toolCriterion(o.report.Tools[at].Name)
	default:
		o.openSelected()
		return
	}
	t.origin = o.focus
	o.narrow(t)
}

func (o *overview) click(x, y int) {
	s, row, found := o.layout.at(x, y)
	wasFocused := s == o.focus
	if !found || !o.turnTo(s) {
		return
	}
	if list := &o.menus[s]; row < list.height && list.pick(row) && wasFocused {
		o.enter()
		return
	}
	o.settle()
}

func (o *overview) scroll(rows int) {
	o.menus[o.focus].scroll(rows)
	o.settle()
}

func (o *overview) hints() []hint {
	if o.session.Len() == 0 {
		return []hint{{quit, "quit"}}
	}
	hints := []hint{{enter, "its traces"}}
	if _, sole := o.soleWitness(); sole || o.focus == tracesSection {
		hints[0].text = "open"
	}
	if len(o.index.criteria) > 0 {
		hints = append(hints, hint{back, "widen"})
	}
	return append(hints, hint{nextPane, "next pane"}, hint{startSearch, "search"}, hint{chooseFilter, "filter"}, hint{chooseOrder, "sort"}, hint{quit, "quit"})
}
