package ui

import (
	"fmt"
	"testing"
)

// BenchmarkFrame is one key press and the frame after it, at 160x48. Each press
// goes a page on, so that the frame is of rows that have not been drawn before.
func BenchmarkFrame(b *testing.B) {
	for _, shape := range []struct{ calls, batch int }{{1000, 1}, {1_000_000, 1}, {1000, 1000}, {1_000_000, 10_000}} {
		b.Run(fmt.Sprintf("calls=%d/batch=%d", shape.calls, shape.batch), func(b *testing.B) {
			u := opensText(b, eventLog(shape.calls, shape.batch)).resizes(160, 48)
			for _, pane := range []struct{ name, key, onward string }{
				{"wires", "1", "pgdown"}, {"timeline", "2", "pgdown"}, {"detail", "4", "right"},
			} {
				b.Run(pane.name, func(b *testing.B) {
					u.presses("1", "g", pane.key)
					for b.Loop() {
						if u.presses(pane.onward); u.model.top().(*debugger).cursor() == shape.calls-1 {
							u.presses("1", "g", pane.key)
						}
					}
				})
			}
		})
	}
}
