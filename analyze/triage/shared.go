package triage

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

// Shared is the label that sets the traces of a cause apart.
type Shared struct {
	Label string `json:"label"`
	Value string `json:"value"`
	// Affected of the Traces that have the value show the cause, and OthersAffected of the Others do.
	Affected       int `json:"affected"`
	Traces         int `json:"traces"`
	OthersAffected int `json:"others_affected"`
	Others         int `json:"others"`
}

// Name is the value, after its label unless that is the model. It is safe to print.
func (s Shared) Name() string {
	if s.Label == "model" {
		return plain.Excerpt(s.Value, 60)
	}
	return plain.Excerpt(s.Label, 40) + " " + plain.Excerpt(s.Value, 60)
}

func (s Shared) String() string {
	return fmt.Sprintf("%d of %s on %s, %d of %d on others", s.Affected, plain.Count(s.Traces, "run"), s.Name(), s.OthersAffected, s.Others)
}

// strata divide the time into parts with a few traces each. A label is compared only with the traces of the same part,
// so a version that merely was current when an outage began is not blamed for it.
type strata struct {
	shift  uint8
	of     map[int64]int // by bucket
	traces []int
	// isInstant marks the parts within which time cannot explain anything.
	isInstant []bool
}

func strataOf(all series[count]) strata {
	const fewest = 8
	s, previous := strata{shift: all.shift, of: map[int64]int{}}, int64(0)
	for _, bucket := range slices.Sorted(maps.Keys(all.buckets)) {
		last := len(s.traces) - 1
		if last < 0 || s.traces[last] >= fewest || previous == untimed {
			s.traces, s.isInstant = append(s.traces, 0), append(s.isInstant, bucket == untimed || all.shift == 0)
			last++
		} else {
			s.isInstant[last] = false
		}
		s.traces[last] += int(all.buckets[bucket])
		s.of[bucket], previous = last, bucket
	}
	return s
}

func (s strata) divide(some series[count]) []float64 {
	parts := make([]float64, len(s.traces))
	for bucket, traces := range some.widened(s.shift).buckets {
		parts[s.of[bucket]] += float64(traces)
	}
	return parts
}

// surprise is how many standard deviations more of a cause's traces have a value than chance and time would give it,
// by the test of Mantel and Haenszel. It is zero where the difference is small, or rests on two parts of the time.
func (s strata) surprise(cause, value []float64, both float64) float64 {
	const leastRatio = 3
	var affected, expected, variance float64
	var largest [2]float64 // of the excesses that one part could give
	for i, traces := range s.traces {
		n := float64(traces)
		mean := cause[i] * value[i] / n
		affected += cause[i]
		expected += mean
		variance += mean * (n - cause[i]) * (n - value[i]) / (n * max(1, n-1))
		if excess := min(cause[i], value[i]) - mean; !s.isInstant[i] {
			largest = [2]float64{max(largest[0], excess), max(largest[1], min(largest[0], excess))}
		}
	}
	isLarge := both*(affected-expected) >= leastRatio*expected*(affected-both)
	if excess := both - expected; isLarge && excess > largest[0]+largest[1] && variance > 0 {
		return (excess - 0.5) / math.Sqrt(variance)
	}
	return 0
}

// sharedBy finds the most surprising value that most of a cause's traces have, or nil. Of equals it prefers the model.
func (t *Tally) sharedBy(key Key, s strata) (shared *Shared) {
	const fewest, falseAlarms = 5, 0.005
	c := t.causes[key]
	if c.traces < fewest {
		return nil
	}
	cause, best, candidates := s.divide(c.times), 0.0, 0
	for _, name := range t.LabelNames() {
		values := t.labels.byName[name].values
		if len(values) > 1 {
			candidates += len(values) - 1
		}
		for _, value := range slices.Sorted(maps.Keys(values)) {
			v := values[value]
			both := v.causes[key]
			if both < fewest || 2*both < c.traces {
				continue
			}
			if surprise := s.surprise(cause, s.divide(v.times), float64(both)); surprise > best || surprise == best && name == "model" {
				best, shared = surprise, &Shared{name, value, both, v.traces, c.traces - both, t.totals.Traces - v.traces}
			}
		}
	}
	// The more values there are, the likelier it is that one stands out by chance.
	if chance := math.Erfc(best/math.Sqrt2) / 2; chance*float64(max(1, candidates)) > falseAlarms {
		return nil
	}
	return shared
}
