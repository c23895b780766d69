package ui

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// view is a part of the terminal that takes input: a screen, or a pane of one.
// Its methods run with the session locked.
type view interface {
	// draw gives at most height rows. Input refers to what was drawn last.
	draw(width, height int) []styled.Line
	act(a action)
	click(x, y int)
	// scroll follows the mouse wheel.
	scroll(rows int)
	hints() []hint
}

// screen fills the terminal between the header and the footer.
type screen interface {
	view
	// sync catches up with the session, which changes between any two messages.
	sync()
	heading(width int) styled.Line
}

// aside is a screen that is only read, so that the key to quit merely closes it.
type aside interface {
	screen
	isAside()
}

// shell is what screens may ask of the program.
type shell struct {
	session  *session.Session
	theme    *theme
	terminal io.Writer
	stack    []screen
	notice   string // shown in the footer until the next key
	search   *search
	commands []tea.Cmd
	editing  atomic.Bool // an editor has the terminal
	clock    clock
	// unfinished asks for another sync at once.
	unfinished bool
	exporter   export.Exporter // as it was last chosen
}

func (s *shell) top() screen { return s.stack[len(s.stack)-1] }

func (s *shell) push(next screen) { s.stack, s.search = append(s.stack, next), nil }

func (s *shell) pop() {
	if last := len(s.stack) - 1; last > 0 {
		s.stack, s.search = slices.Delete(s.stack, last, last+1), nil
	}
}

func (s *shell) run(command tea.Cmd) { s.commands = append(s.commands, command) }

// copy puts text on the clipboard by OSC 52, which also works over SSH.
func (s *shell) copy(what, text string) {
	const limit = 74_000 // terminals drop a longer sequence without a word
	switch {
	case text == "":
		s.notice = "There is no " + what + " to copy."
		return
	case len(text) > limit:
		text, what = strings.ToValidUTF8(text[:limit], ""), "first "+pretty.Size(limit)+" of the "+what
	}
	s.notice = "Copied the " + what + "."
	if _, err := io.WriteString(s.terminal, ansi.SetSystemClipboard(text)); err != nil {
		s.notice = "Cannot copy: " + err.Error()
	}
}

// editedMsg says that the editor has ended.
type editedMsg struct{ err error }

func (s *shell) edit(t *trace.Trace, line int) {
	path, editor := s.session.Path(t), strings.Fields(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	switch {
	case path == "":
		s.notice = "This log is not a file. " + toggleRaw.key() + " shows the raw record."
	case len(editor) == 0:
		s.notice = fmt.Sprintf("Set $EDITOR to open %s:%d.", path, line)
	default:
		s.editing.Store(true)
		command := exec.Command(editor[0], append(editor[1:], editorArguments(editor[0], path, line)...)...)
		s.run(tea.ExecProcess(command, func(err error) tea.Msg { return editedMsg{err} }))
	}
}

func editorArguments(editor, path string, line int) []string {
	if !filepath.IsAbs(path) {
		// A name that starts with - or + must not be taken for an option.
		path = "." + string(filepath.Separator) + path
	}
	place := fmt.Sprintf("%s:%d", path, line)
	switch strings.TrimSuffix(filepath.Base(editor), ".exe") {
	case "code", "code-insiders", "codium", "cursor":
		return []string{"--goto", place}
	case "subl", "zed", "hx":
		return []string{place}
	}
	return []string{fmt.Sprintf("+%d", line), path}
}
