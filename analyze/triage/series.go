package triage

import (
	"math"
	"time"
)

// series sums something by time, in buckets that widen to keep their number bounded.
// Their width depends on the times alone, and not on the order in which they came. The zero series is empty.
type series[V summable[V]] struct {
	shift   uint8 // a bucket lasts 1<<shift seconds
	buckets map[int64]V
}

type summable[V any] interface{ plus(V) V }

// count is the simplest thing to sum.
type count int

func (c count) plus(other count) count { return c + other }

// untimed is the bucket of what has no time.
const untimed = math.MinInt64

func (s *series[V]) add(at time.Time, value V) {
	bucket := int64(untimed)
	if !at.IsZero() {
		bucket = at.Unix()
	}
	s.put(bucket, 0, value)
	s.bound()
}

// put takes a bucket that is no wider than those of s.
func (s *series[V]) put(bucket int64, shift uint8, value V) {
	if s.buckets == nil {
		s.buckets = map[int64]V{}
	}
	if bucket != untimed {
		bucket >>= s.shift - shift
	}
	s.buckets[bucket] = s.buckets[bucket].plus(value)
}

func (s *series[V]) bound() {
	const most = 512
	for len(s.buckets) > most {
		*s = s.widened(s.shift + 1)
	}
}

// widened is a copy whose buckets are no narrower.
func (s series[V]) widened(shift uint8) series[V] {
	wide := series[V]{shift: shift}
	for bucket, value := range s.buckets {
		wide.put(bucket, s.shift, value)
	}
	return wide
}

func (s *series[V]) merge(other series[V]) {
	if other.shift > s.shift {
		*s = s.widened(other.shift)
	}
	for bucket, value := range other.buckets {
		s.put(bucket, other.shift, value)
	}
	s.bound()
}
