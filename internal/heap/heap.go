// Package heap paces the garbage collector for programs that read far more than they keep.
package heap

import (
	"os"
	"runtime/debug"
	"sync"
)

// ballast counts towards the heap, but is never touched and so takes no memory.
var ballast []byte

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

var loosened sync.Once

// Loosen lets a paced heap grow by a third and 33 MB instead. It is for one of many small objects that stay, which is dear to collect.
func Loosen() {
	const percent = 33
	if ballast != nil {
		loosened.Do(func() { debug.SetGCPercent(percent) })
	}
}
