//go:build !unix

package terminal

// Only on Unix does a producer change the terminal's mode.

func retakeTerminal() bool { return false }

// OutlastProducer does nothing here.
func OutlastProducer() {}
