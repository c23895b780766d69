//go:build unix

package tap

import (
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// brokenPipe is caught so that a client that stops reading fails a write, as it would fail the server's.
var brokenPipe os.Signal = syscall.SIGPIPE

var forwarded = []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2, brokenPipe}

var terminate os.Signal = syscall.SIGTERM

func isTyped(s os.Signal) bool { return s == syscall.SIGINT || s == syscall.SIGQUIT }

// hasTerminal reports whether this process is in the foreground of a terminal.
func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	foreground, err := unix.IoctlGetInt(int(terminal.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0) // A process always has a group.
	return err == nil && foreground == own
}

func detach(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	endWithParent(command.SysProcAttr)
}

func signalFamily(leader *os.Process, s os.Signal) {
	_ = syscall.Kill(-leader.Pid, s.(syscall.Signal)) // It fails only when all have exited.
}

// endFamily ends whatever a command that has exited left running.
func endFamily(leader *os.Process) {
	signalFamily(leader, terminate)
	for limit := time.Now().Add(grace); syscall.Kill(-leader.Pid, 0) == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			signalFamily(leader, os.Kill)
			return
		}
	}
}

// ExitLike ends this process by the signal that ended the server, if one did, and otherwise gives the server's exit code.
func ExitLike(server *os.ProcessState) int {
	status, _ := server.Sys().(syscall.WaitStatus)
	if !status.Signaled() {
		return server.ExitCode()
	}
	// Go answers the other signals with a stack dump, or not at all. For those, the shell's code must do.
	if s := status.Signal(); s == syscall.SIGINT || s == syscall.SIGTERM || s == syscall.SIGHUP || s == syscall.SIGKILL {
		signal.Reset(s)
		if syscall.Kill(os.Getpid(), s) == nil {
			time.Sleep(time.Second)
		}
	}
	return 128 + int(status.Signal())
}
