// Package ui is the debugger: it draws a session's traces in a terminal.
package ui

import (
	"errors"
	"fmt"
	"io"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/session"
)

// Options say how the screen looks. The zero value suits most terminals.
type Options struct {
	Theme   string // "auto" (or empty), "light" or "dark"
	ASCII   bool   // draw with ASCII characters only
	NoMouse bool   // leave the mouse to the terminal
}

// Run shows the session until the user quits.
func Run(_ *session.Session, _ Options) error { return errors.New("the debugger is not built yet") }

// Print writes a trace's turns and wires as plain text.
func Print(w io.Writer, j *analyze.Judge, _ int, _ Options) error {
	for _, call := range j.Trace().Calls {
		if _, err := fmt.Fprintln(w, call.Issued, plain.Line(call.Tool), call.Status()); err != nil {
			return err
		}
	}
	return nil
}
