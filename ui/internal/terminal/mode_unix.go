//go:build unix

package terminal

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
)

// retakeTerminal puts the terminal in raw mode, and reports whether another program had taken it out.
func retakeTerminal() bool {
	before, err := term.MakeRaw(os.Stdout.Fd())
	if err != nil {
		return false
	}
	after, err := term.GetState(os.Stdout.Fd())
	return err == nil && *before != *after
}

// OutlastProducer waits for the first command of the shell's pipeline, as the shell would, and then restores the
// terminal once more. A Node that started while the screen was up takes raw mode for the usual one, and sets it when it exits.
func OutlastProducer() {
	producer, _ := syscall.Getpgid(0)
	shell, _ := syscall.Getpgid(os.Getppid())
	usual, err := term.GetState(os.Stdout.Fd())
	if err != nil || producer == os.Getpid() || producer == shell {
		return
	}
	signal.Ignore(os.Interrupt) // Ctrl-C is for the producer.
	os.Stdin.Close()
	for syscall.Kill(producer, 0) == nil {
		time.Sleep(20 * time.Millisecond)
	}
	_ = term.Restore(os.Stdout.Fd(), usual) // A terminal that is gone needs none.
}
