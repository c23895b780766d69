//go:build unix

package tap

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// brokenPipe is caught so that a client that stops reading fails a write, as it would fail the server's.
var brokenPipe os.Signal = syscall.SIGPIPE

var forwarded = []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2, brokenPipe}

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
