// Package heap paces the garbage collector for programs that read far more than they keep.
package heap

import (
	"os"
	"runtime/debug"
)

// ballast counts towards the heap, but is never touched and so takes no memory.
var ballast []byte //nolint:unused // The collector sees it.

// Pace lets the heap grow by a tenth and 10 MB between collections.
// Go's default of doubling collects a small heap too often, and lets a large one grow too far.
func Pace() {
	const percent, headroom = 10, 10 << 20
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1) // The ballast alone would start a collection.
		ballast = make([]byte, headroom*100/percent)
		debug.SetGCPercent(percent)
	}
}
