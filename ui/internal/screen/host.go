// Package screen says what a screen is and what it may ask of the program. It also has the dialogs that screens share.
package screen

import (
	"io"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/export"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Screen fills the terminal between the header and the footer. Its methods run with the session locked.
type Screen interface {
	// Sync catches up with the session, which changes between any two messages.
	Sync()
	Heading(width int) styled.Line
	// Draw gives at most height rows. Input refers to what was drawn last.
	Draw(width, height int) []styled.Line
	Act(keys.Action)
	Click(x, y int)
	// Scroll follows the mouse wheel.
	Scroll(rows int)
	Hints() []keys.Hint
}

// Host is what screens share: the session, the stack of screens, and ways to have work done later.
type Host struct {
	Session  *session.Session
	Theme    *theme.Theme
	Terminal io.Writer
	Clock    Clock
	// Notice is shown in the footer until the next key.
	Notice string
	// Unfinished asks for another Sync, after any keys that are waiting.
	Unfinished bool
	// Exporter has the options that were last chosen. While Exporting is set it is in use, and the inputs must stay open.
	Exporter  export.Exporter
	Exporting bool

	stack    []Screen
	search   *search
	commands []tea.Cmd
}

// Clock is the time of the frame being made. Nothing ticks unless what is drawn asks for it.
type Clock struct {
	Now  time.Time
	Live bool      // more input may come
	Due  time.Time // when the next frame is wanted, or zero
}

// WakeAt asks for a frame no later than some time.
func (c *Clock) WakeAt(at time.Time) {
	if c.Due.IsZero() || at.Before(c.Due) {
		c.Due = at
	}
}

// Stack lists the open screens, from the overview up to the one that is shown.
func (h *Host) Stack() []Screen { return h.stack }

// Top is the screen that is shown.
func (h *Host) Top() Screen { return h.stack[len(h.stack)-1] }

// Push shows a screen over the others.
func (h *Host) Push(next Screen) {
	h.stack = append(h.stack, next)
	h.EndSearch()
}

// Pop closes the top screen, unless it is the only one.
func (h *Host) Pop() {
	if last := len(h.stack) - 1; last > 0 {
		h.stack = slices.Delete(h.stack, last, last+1)
		h.EndSearch()
	}
}

// Run has Bubble Tea run a command once this message is dealt with.
func (h *Host) Run(command tea.Cmd) { h.commands = append(h.commands, command) }

// TakeCommands hands over what was given to Run.
func (h *Host) TakeCommands() tea.Cmd {
	commands := h.commands
	h.commands = nil
	return tea.Batch(commands...)
}

// Callback is a message that the root model calls, with the session locked.
type Callback func()

// Later calls a function after the next frame, and after any keys that are waiting.
func (h *Host) Later(call func()) { h.Run(func() tea.Msg { return Callback(call) }) }

// Background runs work on a goroutine of its own, which must not use the session. Then it calls done with the session locked.
// Work that ends within a few milliseconds is done before Background returns, so that "Loading" does not flicker.
func (h *Host) Background(work, done func()) {
	const grace = 5 * time.Millisecond
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		work()
	}()
	select {
	case <-ended:
		done()
	case <-time.After(grace):
		h.Run(func() tea.Msg {
			<-ended
			return Callback(done)
		})
	}
}
