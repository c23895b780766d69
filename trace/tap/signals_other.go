//go:build !unix

package tap

import "os"

var (
	brokenPipe os.Signal
	forwarded  = []os.Signal{os.Interrupt}
)

// ExitLike gives the server's exit code.
func ExitLike(server *os.ProcessState) int { return server.ExitCode() }
