//go:build unix

package terminal

import (
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// stops receives the signal that would stop the process with the terminal still in its hands.
var stops = make(chan os.Signal, 1)

// forwardStops has the program restore the terminal before it stops, unless that is lent to another program.
func forwardStops(program *tea.Program, lent *atomic.Bool) (release func()) {
	done := make(chan struct{})
	signal.Notify(stops, syscall.SIGTSTP)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-stops:
			}
			if lent.Load() {
				_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) // A process may always signal itself.
			} else {
				program.Send(suspendMsg{})
			}
		}
	}()
	return func() {
		signal.Stop(stops)
		close(done)
	}
}

// Suspend gives the terminal back and stops the job, as Ctrl-Z does.
func Suspend() tea.Cmd {
	return tea.Exec(suspension{}, func(error) tea.Msg { return tea.ResumeMsg{} })
}

// suspension stops the whole job, as a terminal would. Once Go has been asked to catch
// SIGTSTP it never stops for it again, so this process needs SIGSTOP.
type suspension struct{}

func (suspension) Run() error {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	signal.Ignore(syscall.SIGTSTP)
	defer signal.Notify(stops, syscall.SIGTSTP)
	if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
		return err
	}
	if err := syscall.Kill(os.Getpid(), syscall.SIGSTOP); err != nil {
		return err
	}
	<-continued
	return nil
}

func (suspension) SetStdin(io.Reader)  {}
func (suspension) SetStdout(io.Writer) {}
func (suspension) SetStderr(io.Writer) {}
