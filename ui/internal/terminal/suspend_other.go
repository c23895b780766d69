//go:build !unix

package terminal

import (
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
)

// Only Unix has job control.

func forwardStops(*tea.Program, *atomic.Bool) (release func()) { return func() {} }

// Suspend does nothing here.
func Suspend() tea.Cmd { return nil }
