package overview

import (
	"time"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// histogram counts the traces of each cause by their start, in buckets that widen to stay few. The zero histogram is empty.
type histogram struct {
	step        int64 // seconds to a bucket
	first, last int64 // Unix times
	counts      map[triage.Key]map[int64]int
}

// These keys count every trace, and those with any cause.
var (
	anyTrace = triage.Key{}
	anyCause = triage.Key{Pattern: "any"}
)

const day = 24 * 60 * 60

// widerStep is the next round length of time. Each divides the next, so that buckets merge exactly.
func widerStep(step int64) int64 {
	for _, wider := range []int64{5, 15, 30, 60, 5 * 60, 15 * 60, 30 * 60, 3600, 3 * 3600, 6 * 3600, 12 * 3600} {
		if wider > step {
			return wider
		}
	}
	return 2 * step
}

func (h *histogram) add(at time.Time, p *session.Profile, traces int) {
	const mostBuckets = 256
	second := at.Unix()
	if second <= 0 {
		return
	}
	if h.counts == nil {
		*h = histogram{step: 1, first: second, last: second, counts: map[triage.Key]map[int64]int{}}
	}
	h.first, h.last = min(h.first, second), max(h.last, second)
	if step := h.scale(mostBuckets).step; step != h.step {
		h.widen(step)
	}
	put := func(keys ...triage.Key) {
		for _, key := range keys {
			if h.counts[key] == nil {
				h.counts[key] = map[int64]int{}
			}
			h.counts[key][second/h.step] += traces
		}
	}
	put(anyTrace)
	put(p.Causes...)
	put(p.Failures...)
	if len(p.Causes)+len(p.Failures) > 0 {
		put(anyCause)
	}
}

func (h *histogram) widen(step int64) {
	for key, narrow := range h.counts {
		wide := map[int64]int{}
		for bucket, traces := range narrow {
			wide[bucket*h.step/step] += traces
		}
		h.counts[key] = wide
	}
	h.step = step
}

// scale divides the time into equal parts.
type scale struct {
	start, step int64
	parts       int
}

// scale is the finest that has no more than some parts.
func (h *histogram) scale(most int) scale {
	step := h.step
	for h.last/step-h.first/step >= int64(max(2, most)) {
		step = widerStep(step)
	}
	return scale{h.first / step * step, step, int(h.last/step-h.first/step) + 1}
}

func (s scale) startOf(part int) time.Time { return time.Unix(s.start+int64(part)*s.step, 0).UTC() }

// partOf is the part that is nearest to a time.
func (s scale) partOf(at time.Time) int {
	return int(max(0, min((at.Unix()-s.start)/s.step, int64(s.parts-1))))
}

func (h *histogram) series(key triage.Key, s scale) []int {
	counts := make([]int, s.parts)
	for bucket, traces := range h.counts[key] {
		counts[s.partOf(time.Unix(bucket*h.step, 0))] += traces
	}
	return counts
}
