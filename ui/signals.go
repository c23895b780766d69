package ui

import (
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// signalMsg is a signal that asks the program to end.
type signalMsg struct{ signal os.Signal }

// forwardSignals stands in for Bubble Tea's handler, which would let a hang-up
// end the process before the terminal is restored and the inputs are closed.
func forwardSignals(program *tea.Program) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for received := range signals {
			program.Send(signalMsg{received})
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
