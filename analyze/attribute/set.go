package attribute

import "slices"

// largestSet bounds the work on sets. A subject that could be more calls than this is no subject.
const largestSet = 32

// set is some of a reading's calls, in ascending order.
type set []int32

func (s set) has(call int32) bool {
	_, found := slices.BinarySearch(s, call)
	return found
}

// intersect is the calls in both sets. Of two large sets it is the smaller.
func (r *reading) intersect(a, b set) set {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) > 8*largestSet {
		return a
	}
	from := len(r.sets)
	for _, call := range a {
		if b.has(call) {
			r.sets = append(r.sets, call)
		}
	}
	return slices.Clip(r.sets[from:])
}

// unite is the calls in either set, or nil if they are too many.
func (r *reading) unite(a, b set) set {
	if a == nil || b == nil || len(a)+len(b) > 2*largestSet {
		return nil
	}
	from := len(r.sets)
	r.sets = append(append(r.sets, a...), b...)
	slices.Sort(r.sets[from:])
	return slices.Clip(slices.Compact(r.sets[from:]))
}
