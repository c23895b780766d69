//go:build !unix

package ui

import (
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
)

// Only Unix has job control.

func forwardStops(*tea.Program, *atomic.Bool) (release func()) { return func() {} }

func suspendProcess() tea.Cmd { return nil }
