// Package heap paces the garbage collector for programs that read far more than they keep.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace lets the heap grow by a fixed amount between collections, or by a sixth when that is more.
// Go's default of doubling collects a small heap too often, and lets a large one grow too far.
func Pace() {
	if os.Getenv("GOGC") == "" {
		adjust(struct{}{})
	}
}

func adjust(struct{}) {
	// The collector multiplies its least heap, 4 MB, by the percentage too.
	const headroom, leastHeap = 24 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(16, 100*headroom/max(live[0].Value.Uint64(), leastHeap))))
	runtime.AddCleanup(new(*byte), adjust, struct{}{})
}
