package tap

import (
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"sync/atomic"
	"time"
)

// Reach says which processes are sent the signals that this one gets.
type Reach uint8

const (
	// Alone is the command's own process.
	Alone Reach = iota
	// Family is the command and all that it starts, of which none outlives it. They have no terminal.
	Family
	// Foreground is Family, unless this process has a terminal to share. Then it is Alone, less the signals that are typed there.
	Foreground
)

// grace is how long a process has between being asked to end and being killed.
const grace = 3 * time.Second

// Process is a command that gets this process's signals.
type Process struct {
	command   *exec.Cmd
	reach     Reach
	signals   chan os.Signal
	signalled atomic.Bool // it has been asked to end
	exited    atomic.Bool
	ended     chan struct{} // closed once its family has ended too
	err       error
}

// Start starts a command. Until Release, no signal that can be passed on ends this process.
func Start(command *exec.Cmd, reach Reach) (*Process, error) {
	if reach == Foreground && !hasTerminal() {
		reach = Family
	}
	if reach == Family {
		detach(command)
	}
	p := &Process{command: command, reach: reach, signals: make(chan os.Signal, 8), ended: make(chan struct{})}
	signal.Notify(p.signals, forwarded...)
	if err := command.Start(); err != nil {
		p.Release()
		return nil, err
	}
	go p.forward()
	go func() {
		defer close(p.ended)
		p.err = command.Wait()
		p.exited.Store(true)
		if reach == Family {
			endFamily(command.Process)
		}
	}()
	return p, nil
}

func (p *Process) forward() {
	for {
		select {
		case <-p.ended:
			return
		case s := <-p.signals:
			if s != brokenPipe && (p.reach != Foreground || !isTyped(s)) {
				p.send(s)
			}
		}
	}
}

func (p *Process) send(s os.Signal) {
	if isTyped(s) || s == terminate {
		p.signalled.Store(true)
	}
	if p.reach == Family {
		signalFamily(p.command.Process, s)
	} else {
		_ = p.command.Process.Signal(s) // It fails only when the command has just exited.
	}
}

// Wait returns when the command has exited, which its ProcessState then tells of.
func (p *Process) Wait() error {
	<-p.ended
	if _, exited := errors.AsType[*exec.ExitError](p.err); exited {
		return nil
	}
	return p.err
}

// Stop ends the command, by force if it must. It reports whether that was its doing, and not a signal's or the command's own.
func (p *Process) Stop() (stopped bool) {
	if p.exited.Load() {
		<-p.ended
		return false
	}
	if stopped = !p.signalled.Load(); stopped {
		p.send(terminate)
	}
	select {
	case <-p.ended:
	case <-time.After(grace):
		p.send(os.Kill)
		<-p.ended
	}
	return stopped
}

// Release lets signals end this process again.
func (p *Process) Release() { signal.Stop(p.signals) }
