package view

import "slices"

// Set is some of a view's calls, by index, in ascending order. It is never changed.
type Set []int32

// LargestSet is the most calls that are still one subject. A union stops growing soon after, which keeps cost linear.
const LargestSet = 64

// Has reports whether a call is in the set.
func (s Set) Has(call int32) bool {
	_, found := slices.BinarySearch(s, call)
	return found
}

// Intersect is the calls that both sets have.
func (s Set) Intersect(other Set) Set {
	if len(other) < len(s) {
		s, other = other, s
	}
	lacks := func(call int32) bool { return !other.Has(call) }
	switch {
	case len(s) > LargestSet || !slices.ContainsFunc(s, lacks):
		return s
	case len(s) == 1:
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s), lacks)
}

// Unite is the calls that either set has.
func (s Set) Unite(other Set) Set {
	if len(other) > len(s) {
		s, other = other, s
	}
	if len(s) > LargestSet || len(s.Intersect(other)) == len(other) {
		return s
	}
	both := slices.Concat(s, other)
	slices.Sort(both)
	return slices.Compact(both)
}
