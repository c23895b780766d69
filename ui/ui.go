// Package ui is the debugger: it draws a session's traces in a terminal.
//
// The root model routes messages to the top of a stack of screens, and lays that out between a header and a footer.
// The screens are packages under internal. Each lays out only what is visible.
package ui

import (
	"io"
	"os"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/terminal"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Options say how the screen looks. The zero value suits most terminals.
type Options struct {
	Theme   string // "auto" (or empty), "light" or "dark"
	ASCII   bool   // draw with ASCII characters only
	NoMouse bool   // leave the mouse to the terminal
	// Recent says that the inputs are the latest logs of the user's coding agents, the newest first.
	Recent bool
	// Quit, if it is set, ends the debugger when it is closed.
	Quit <-chan struct{}
}

// Run shows the session until the user quits or a signal ends the program.
func Run(s *session.Session, o Options) error {
	look, err := theme.Detect(o.Theme, o.ASCII)
	if err != nil {
		return err
	}
	m := newModel(s, look, os.Stdout, o)
	if o.Quit != nil {
		m.Run(func() tea.Msg {
			<-o.Quit
			return terminal.EndMsg{}
		})
	}
	return terminal.Run(m, !o.NoMouse)
}

// Print writes a trace's turns and wires as plain text, no wider than width.
func Print(w io.Writer, j *analyze.Judge, width int, o Options) error {
	return debugger.Print(w, j, width, o.ASCII)
}

// OutlastProducer waits for the first command of the shell's pipeline, and then restores the terminal once more.
// It does so only on Unix.
func OutlastProducer() { terminal.OutlastProducer() }
