package terminal

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// signalMsg is a signal that asks the program to end.
type signalMsg struct{ signal os.Signal }

// suspendMsg is a signal that asks the program to stop for now.
type suspendMsg struct{}

// forwardSignals stands in for Bubble Tea's handler, which would let a hang-up
// end the process before the terminal is restored and the inputs are closed.
func forwardSignals(program *tea.Program, lent *atomic.Bool) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		for received := range signals {
			program.Send(signalMsg{received})
		}
	}()
	release := forwardStops(program, lent)
	return func() {
		release()
		signal.Stop(signals)
		close(signals)
	}
}
