package attribute_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/attribute"
)

// meter is a lookup whose result is about size bytes of readings, and the line that reports it.
// Every tenth line has the next meter's total, so that the search for excuses is measured too.
func meter(i, size int) (lookup, string) {
	total := func(i int) int { return 1_000_003 + 7*i }
	var result strings.Builder
	fmt.Fprintf(&result, `{"meter":"MT%dK","total":%d,"readings":[`, i, total(i))
	for n := 0; result.Len() < size; n++ {
		fmt.Fprintf(&result, `{"slot":%d,"kwh":%d.%d,"tariff":"night rate"},`, n, i%90, n%97)
	}
	result.WriteString("{}]}")
	line := fmt.Sprintf("- MT%dK has used %d units in all.\n", i, total(i+max(0, 1-i%10)))
	return lookup{"meter", fmt.Sprintf(`{"meter":"MT%dK"}`, i), result.String()}, line
}

func judge(b *testing.B, s *script) {
	tr, size := s.trace(b), 0
	for _, m := range s.messages {
		size += len(m.Content)
	}
	s.messages = nil
	b.SetBytes(int64(size))
	b.ReportAllocs()
	for b.Loop() {
		tracer := attribute.New(tr)
		for _, turn := range tr.Turns {
			tracer.Swaps(turn)
			tracer.Grafts(turn)
			tracer.Answer(turn)
		}
		tracer.Release()
	}
}

func BenchmarkSiblings(b *testing.B) {
	for _, c := range []struct{ calls, size int }{{200, 100_000}, {2000, 100_000}, {200, 1_000_000}, {1000, 100}, {10_000, 100}} {
		b.Run(fmt.Sprintf("%dx%dB", c.calls, c.size), func(b *testing.B) {
			lookups, lines := make([]lookup, c.calls), make([]string, c.calls)
			for i := range lookups {
				lookups[i], lines[i] = meter(i, c.size)
			}
			judge(b, ask("Read the meters.").batch(lookups...).answer(strings.Join(lines, "")))
		})
	}
}

func BenchmarkSession(b *testing.B) {
	for _, calls := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(calls), func(b *testing.B) {
			s := ask("Read the meters.")
			for i := 0; i < calls; i += 2 {
				first, firstLine := meter(i, 1000)
				second, secondLine := meter(i+1, 1000)
				s.batch(first, second).answer(firstLine+secondLine).say("user", "Go on.")
			}
			judge(b, s)
		})
	}
}

func BenchmarkLongAnswer(b *testing.B) {
	for name, passage := range map[string]string{"lines": "- Bergen: 23 kn, 6.8 °C\n", "sentence": "Bergen has 14 and Tromsø 23, "} {
		for _, size := range []int{100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%dB", name, size), func(b *testing.B) {
				judge(b, ask("?").batch(scenes[0].lookups...).answer(strings.Repeat(passage, size/len(passage))))
			})
		}
	}
}
