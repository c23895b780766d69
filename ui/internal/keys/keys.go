// Package keys is the only list of keys. The help page and the footer's hints are made from it.
package keys

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Action is what a key asks for. Screens and panes see actions, never keys.
type Action uint8

// The actions.
const (
	None Action = iota
	Up
	Down
	Left
	Right
	PageUp
	PageDown
	First
	Last
	Enter
	Back
	NextPane
	PreviousPane
	NextHit
	PreviousHit
	NextFinding
	PreviousFinding
	Search
	GoTo
	Inspect
	Fold
	FoldAll
	Filter
	Sort
	Follow
	Export
	Raw
	Edit
	CopyID
	CopyText
	Reload
	Redraw
	Problems
	Others
	Help
	Suspend
	Quit
	// firstPane and the actions after it are those of the digits.
	firstPane
)

// Binding is an action with its keys.
type Binding struct {
	Action Action
	key.Binding
}

// Group is a section of the help page.
type Group struct {
	Title    string
	Bindings []Binding
}

// bind takes keys as Bubble Tea names them. Hints show the first.
func bind(a Action, does string, keys ...string) Binding {
	names := make([]string, len(keys))
	for i, name := range keys {
		names[i] = spell(name)
	}
	return Binding{a, key.NewBinding(key.WithKeys(keys...), key.WithHelp(strings.Join(names, " "), does))}
}

// Groups lists every key, with a digit for each of the panes that are named.
func Groups(panes []string) []Group {
	var digits []Binding
	for i, name := range panes {
		digits = append(digits, bind(ShowPane(i), name, strconv.Itoa(i+1)))
	}
	return []Group{
		{"Move", []Binding{
			bind(Up, "up", "up", "k"),
			bind(Down, "down", "down", "j"),
			bind(Left, "previous turn or call", "left", "h"),
			bind(Right, "next turn or call", "right", "l"),
			bind(PageUp, "page up", "pgup", "ctrl+u"),
			bind(PageDown, "page down", "pgdown", "ctrl+d", " "),
			bind(First, "start", "home", "g"),
			bind(Last, "end", "end", "G"),
			bind(Enter, "open the selection", "enter"),
			bind(Back, "go back", "esc"),
		}},
		{"Panes of a trace; of the overview", append(digits,
			bind(NextPane, "next pane", "tab"),
			bind(PreviousPane, "previous pane", "shift+tab"),
		)},
		{"Find", []Binding{
			bind(NextHit, "next finding, failure or match", "n"),
			bind(PreviousHit, "the previous one", "N"),
			bind(NextFinding, "next finding", "]"),
			bind(PreviousFinding, "previous finding", "["),
			bind(Search, "text, ID or messages.78", "/"),
			bind(GoTo, "go to a call by its number", ":"),
			bind(Filter, "filter the calls or traces", "f"),
			bind(Sort, "sort the traces or the timeline", "s"),
			bind(Follow, "follow the end of a live log", "F"),
		}},
		{"Other", []Binding{
			bind(Fold, "fold or unfold this turn", "z"),
			bind(FoldAll, "fold or unfold all turns", "Z"),
			bind(Inspect, "hide or show the inspector", "i"),
			bind(Raw, "raw record", "r"),
			bind(Edit, "open $EDITOR at this line", "e"),
			bind(CopyID, "copy the call's ID", "y"),
			bind(CopyText, "copy the finding or text", "Y"),
			bind(Export, "export the trace", "x"),
			bind(Reload, "read the files again", "R"),
			bind(Redraw, "redraw the screen", "ctrl+l"),
			bind(Others, "lines that are not events", "o"),
			bind(Problems, "problems with the input", "!"),
			bind(Help, "help", "?"),
			bind(Suspend, "suspend", "ctrl+z"),
			bind(Quit, "quit", "q", "ctrl+c"),
		}},
	}
}

const mostPanes = 9

var bindings = func() (byAction [firstPane + mostPanes]key.Binding) {
	for _, group := range Groups(make([]string, mostPanes)) {
		for _, b := range group.Bindings {
			byAction[b.Action] = b.Binding
		}
	}
	return byAction
}()

// ActionOf is what a key asks for, or None.
func ActionOf(pressed tea.KeyMsg) Action {
	at := slices.IndexFunc(bindings[:], func(b key.Binding) bool { return key.Matches(pressed, b) })
	return Action(max(0, at))
}

// Key is the name of the action's first key.
func (a Action) Key() string { return spell(bindings[a].Keys()[0]) }

var symbols = map[string]string{"up": "↑", "down": "↓", "left": "←", "right": "→", " ": "space", "pgdown": "pgdn"}

func spell(name string) string { return cmp.Or(symbols[name], strings.Replace(name, "ctrl+", "^", 1)) }

// Hint is a key that the footer offers, and what it does just now.
type Hint struct {
	Action Action
	Text   string
}

// To is the hint that the action's key does something.
func (a Action) To(does string) Hint { return Hint{a, does} }

// Binding is the hint as the help bubble takes it.
func (h Hint) Binding() key.Binding {
	b := bindings[h.Action]
	b.SetHelp(h.Action.Key(), h.Text)
	return b
}

// ShowPane is the action that shows a pane, counted from zero.
func ShowPane(i int) Action { return firstPane + Action(i) }

// Pane is the pane that an action shows, if it shows one.
func (a Action) Pane() (i int, ok bool) { return int(a) - int(firstPane), a >= firstPane }

// Distance is how many rows an action moves in a pane of some height. It is zero for other actions.
func (a Action) Distance(height int) int {
	const farthest = math.MaxInt32 / 2
	switch a {
	case Up:
		return -1
	case Down:
		return 1
	case PageUp:
		return -max(1, height-1)
	case PageDown:
		return max(1, height-1)
	case First:
		return -farthest
	case Last:
		return farthest
	}
	return 0
}

// Sideways is -1 for left, 1 for right and otherwise 0.
func (a Action) Sideways() int {
	switch a {
	case Left:
		return -1
	case Right:
		return 1
	}
	return 0
}
