package ui

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// action is what a key asks for. Screens and panes see actions, never keys.
type action uint8

const (
	noAction action = iota
	moveUp
	moveDown
	moveLeft
	moveRight
	pageUp
	pageDown
	moveFirst
	moveLast
	enter
	back
	showWires
	showTimeline
	showAnswer
	showDetail
	showFindings
	nextPane
	previousPane
	nextHit
	previousHit
	nextFinding
	previousFinding
	startSearch
	chooseFilter
	chooseOrder
	followEnd
	exportTrace
	toggleRaw
	openEditor
	copyID
	copyText
	reload
	redraw
	showProblems
	showOthers
	showHelp
	suspend
	quit
)

type binding struct {
	action action
	keys   []string // as Bubble Tea names them; hints show the first
	help   string
}

type keyGroup struct {
	title    string
	bindings []binding
}

// keyMap is the only list of keys: the help and the hints are made from it.
var keyMap = []keyGroup{
	{"Move", []binding{
		{moveUp, []string{"up", "k"}, "up"},
		{moveDown, []string{"down", "j"}, "down"},
		{moveLeft, []string{"left", "h"}, "previous turn or call"},
		{moveRight, []string{"right", "l"}, "next turn or call"},
		{pageUp, []string{"pgup", "ctrl+u"}, "page up"},
		{pageDown, []string{"pgdown", "ctrl+d", " "}, "page down"},
		{moveFirst, []string{"home", "g"}, "start"},
		{moveLast, []string{"end", "G"}, "end"},
		{enter, []string{"enter"}, "open the selection"},
		{back, []string{"esc"}, "go back"},
	}},
	{"Panes of a trace; of the overview", []binding{
		{showWires, []string{"1"}, "wires; causes"},
		{showTimeline, []string{"2"}, "timeline; traces"},
		{showAnswer, []string{"3"}, "answer; tools"},
		{showDetail, []string{"4"}, "detail"},
		{showFindings, []string{"5"}, "findings"},
		{nextPane, []string{"tab"}, "next pane"},
		{previousPane, []string{"shift+tab"}, "previous pane"},
	}},
	{"Find", []binding{
		{nextHit, []string{"n"}, "next finding or match"},
		{previousHit, []string{"N"}, "previous finding or match"},
		{nextFinding, []string{"]"}, "next finding"},
		{previousFinding, []string{"["}, "previous finding"},
		{startSearch, []string{"/"}, "text, ID or messages.78"},
		{chooseFilter, []string{"f"}, "filter the calls or traces"},
		{chooseOrder, []string{"s"}, "sort the traces"},
		{followEnd, []string{"F"}, "follow the end of a live log"},
	}},
	{"Other", []binding{
		{toggleRaw, []string{"r"}, "raw record"},
		{openEditor, []string{"e"}, "open $EDITOR at this line"},
		{copyID, []string{"y"}, "copy the call's ID"},
		{copyText, []string{"Y"}, "copy the finding or text"},
		{exportTrace, []string{"x"}, "export the trace"},
		{reload, []string{"R"}, "read the files again"},
		{redraw, []string{"ctrl+l"}, "redraw the screen"},
		{showOthers, []string{"o"}, "lines that are not events"},
		{showProblems, []string{"!"}, "problems with the input"},
		{showHelp, []string{"?"}, "help"},
		{suspend, []string{"ctrl+z"}, "suspend"},
		{quit, []string{"q", "ctrl+c"}, "quit"},
	}},
}

func findBinding(wanted func(binding) bool) binding {
	for _, group := range keyMap {
		if at := slices.IndexFunc(group.bindings, wanted); at >= 0 {
			return group.bindings[at]
		}
	}
	return binding{}
}

func actionOf(key string) action {
	return findBinding(func(b binding) bool { return slices.Contains(b.keys, key) }).action
}

// key is the name of the action's first key.
func (a action) key() string {
	return keyName(findBinding(func(b binding) bool { return b.action == a }).keys[0])
}

var keySymbols = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→", " ": "space", "pgdown": "pgdn"}

func keyName(key string) string {
	return cmp.Or(keySymbols[key], strings.Replace(key, "ctrl+", "^", 1))
}

// hint is a key that the footer offers, and what it does just now.
type hint struct {
	action action
	text   string
}

// distance is how many rows an action moves in a pane of some height. It is zero for other actions.
func (a action) distance(height int) int {
	const farthest = math.MaxInt32 / 2
	switch a {
	case moveUp:
		return -1
	case moveDown:
		return 1
	case pageUp:
		return -max(1, height-1)
	case pageDown:
		return max(1, height-1)
	case moveFirst:
		return -farthest
	case moveLast:
		return farthest
	}
	return 0
}

// sideways is -1 for left, 1 for right and otherwise 0.
func (a action) sideways() int {
	switch a {
	case moveLeft:
		return -1
	case moveRight:
		return 1
	}
	return 0
}
