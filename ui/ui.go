// Package ui is the debugger: it draws a session's traces in a terminal.
//
// The root model keeps a stack of screens and routes messages to the top one. The
// overview is at the bottom. The screen of one trace is the debugger, whose panes share
// a scene: the trace, its findings, the selection and the filter. Every pane
// lays out only what is visible.
package ui

import (
	"fmt"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// Options say how the screen looks. The zero value suits most terminals.
type Options struct {
	Theme   string // "auto" (or empty), "light" or "dark"
	ASCII   bool   // draw with ASCII characters only
	NoMouse bool   // leave the mouse to the terminal
	// Recent says that the inputs are the latest logs of the user's coding agents, the newest first.
	Recent bool
}

// Run shows the session until the user quits or a signal ends the program.
func Run(s *session.Session, o Options) error {
	look, err := detectTheme(o)
	if err != nil {
		return err
	}
	m := newModel(s, look, os.Stdout, o)
	program := tea.NewProgram(&painter{model: m}, tea.WithFPS(slowestFrameRate), tea.WithAltScreen(), tea.WithoutSignalHandler())
	stop := forwardSignals(program, &m.editing)
	defer stop()
	if _, err := program.Run(); err != nil && !m.signalled {
		return fmt.Errorf("cannot use the terminal: %w", err)
	}
	return nil
}
