package ranked

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAListStaysAsSortingWouldLeaveIt(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var list List
	var all []Entry
	item := 0
	for round := range 60 {
		var want, removed, added []Entry
		for _, e := range slices.Backward(all) {
			if random.IntN(8) == 0 || round%20 == 19 {
				removed = append(removed, e)
			} else {
				want = append(want, e)
			}
		}
		for range random.IntN(3*pageSize) >> (round % 2 * 8) {
			added, item = append(added, NewEntry(random.Uint32N(4), item)), item+1
		}
		all = slices.Sorted(slices.Values(append(want, added...)))
		list.Remove(removed)
		list.Insert(added)
		if list.Len() != len(all) {
			t.Fatalf("the list has %d entries, want %d", list.Len(), len(all))
		}
		for place, e := range all {
			if list.At(place) != e || list.Index(e) != place || list.Index(e+1) != place+1 {
				t.Fatalf("in round %d, place %d has %x, want %x", round, place, list.At(place), e)
			}
		}
	}
}
