//go:build !unix

package tap

import (
	"os"
	"os/exec"
)

var (
	brokenPipe os.Signal
	terminate  = os.Kill
	forwarded  = []os.Signal{os.Interrupt}
)

func isTyped(s os.Signal) bool { return s == os.Interrupt }

// A console sends its Ctrl-C to every process, and there are no groups to signal.
func hasTerminal() bool     { return true }
func detach(*exec.Cmd)      {}
func endFamily(*os.Process) {}

func signalFamily(leader *os.Process, s os.Signal) {
	_ = leader.Signal(s) // It fails only when the command has just exited.
}

// ExitLike gives the server's exit code.
func ExitLike(server *os.ProcessState) int { return server.ExitCode() }
