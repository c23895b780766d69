package ranked

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAListStaysAsSortingWouldLeaveIt(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var list List
	item := 0
	for range 300 {
		var want, removed, added []Entry
		for _, e := range list {
			if random.IntN(8) == 0 {
				removed = slices.Insert(removed, 0, e)
			} else {
				want = append(want, e)
			}
		}
		for range random.IntN(20) {
			added, item = append(added, NewEntry(random.Uint32N(4), item)), item+1
		}
		want = slices.Sorted(slices.Values(append(want, added...)))
		list.Remove(removed)
		list.Insert(added)
		if !slices.Equal(list, want) {
			t.Fatalf("the list is %v, want %v", list, want)
		}
	}
}
