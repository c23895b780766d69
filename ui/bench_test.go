package ui

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/session"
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
						u.presses(pane.onward)
						if u.top().Cursor() == shape.calls-1 {
							u.presses("1", "g", pane.key)
						}
					}
				})
			}
		})
	}
}

// BenchmarkOverview is one key press and the frame after it. At 160x48 that includes reading a trace again for its preview.
func BenchmarkOverview(b *testing.B) {
	for _, traces := range []int{1000, 1_000_000} {
		b.Run(fmt.Sprintf("traces=%d", traces), func(b *testing.B) {
			var log strings.Builder
			for n := range traces {
				if n%100 == 0 {
					log.WriteString(brokenChat(n))
				} else {
					log.WriteString(chat(n))
				}
			}
			u := opensText(b, log.String()).resizes(160, 48)
			b.Run("page", func(b *testing.B) {
				u.presses("2")
				lastPage := fmt.Sprintf("–%d of %[1]d", traces)
				for b.Loop() {
					u.presses("pgdown")
					if strings.Contains(u.screen, lastPage) {
						u.presses("g")
					}
				}
			})
			for _, c := range []struct{ name, text string }{{"search/none", "nowhere"}, {"search/all", "done"}} {
				b.Run(c.name, func(b *testing.B) { benchmarkSearch(b, u, c.text) })
			}
			// The rest take many frames, between which keys work.
			for _, c := range []struct {
				name string
				keys []string
			}{{"menu", []string{"f", "esc"}}, {"sort", []string{"s", "G", "up", "enter"}}, {"find", []string{"/", "call_none", "enter"}}} {
				b.Run(c.name, func(b *testing.B) {
					for b.Loop() {
						u.presses(c.keys...)
					}
				})
			}
		})
	}
}

// benchmarkSearch is a whole search of the traces' texts. It reports the longest frame, with its wait for
// the session's lock, and the memory that the finished search holds.
func benchmarkSearch(b *testing.B, u *user, text string) {
	inUse := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	before := inUse()
	u.longestFrame = 0
	for b.Loop() {
		u.searches(text)
	}
	b.ReportMetric(u.longestFrame.Seconds()*1000, "ms/longest-frame")
	b.ReportMetric(inUse()-before, "MB-held")
	u.presses("esc")
}

// BenchmarkWalk is the keys that walk a whole trace of a million calls.
func BenchmarkWalk(b *testing.B) {
	s := session.FromText("log.json", eventLog(1_000_000, 1))
	for _, c := range []struct {
		name string
		keys []string
	}{{"open", []string{"1"}}, {"menu", []string{"f"}}, {"menu+filter", []string{"f", "G", "enter"}}, {"timeline", []string{"2"}}, {"coverage", []string{"5"}}, {"summary", []string{"6"}}} {
		u := watches(b, s)
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				u.reopens(u.firstTrace()).presses(c.keys...)
			}
		})
	}
}

// BenchmarkHugeText opens a pane on an answer of 1 MB, or on a result of 100 MB.
func BenchmarkHugeText(b *testing.B) {
	swapped := fixture(b, "swapped.json")
	for _, c := range []struct{ name, log string }{
		{"answer", strings.Replace(swapped, "418 tubes", "418 tubes"+strings.Repeat(`\n- **Shelf** 12 holds some more of them, at 6.95 each.`, 19_000), 1)},
		{"payload", strings.Replace(swapped, `\"units\": 418`, `\"units\": 418, \"log\": \"`+strings.Repeat("counted shelf 12. ", 5_600_000)+`\"`, 1)},
	} {
		u := opensText(b, c.log)
		for _, pane := range []struct {
			name string
			keys []string
		}{{"wires", []string{"1"}}, {"answer", []string{"3"}}, {"detail", []string{"3", "4"}}} {
			b.Run(c.name+"/"+pane.name, func(b *testing.B) {
				for b.Loop() {
					u.reopens(u.firstTrace()).presses(pane.keys...)
				}
			})
		}
	}
}
