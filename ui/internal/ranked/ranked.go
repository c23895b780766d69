// Package ranked keeps a long list in order while items come, go and change rank, without sorting it again.
package ranked

import "slices"

// Entry is an item with its rank. Entries are ordered by rank, and then by item.
type Entry uint64

// NewEntry ranks an item, which must fit in 32 bits.
func NewEntry(rank uint32, item int) Entry { return Entry(rank)<<32 | Entry(uint32(item)) }

// Item is what was ranked.
func (e Entry) Item() int { return int(uint32(e)) }

// List is entries in order.
type List []Entry

// Index is the place of an entry, or the place that it would have.
func (l List) Index(e Entry) int {
	at, _ := slices.BinarySearch(l, e)
	return at
}

// Insert adds entries, which it sorts. Each of those in the list moves at most once.
func (l *List) Insert(added []Entry) {
	slices.Sort(added)
	end := len(*l)
	*l = append(*l, added...)
	for i, e := range slices.Backward(added) {
		at := end
		if end > 0 && (*l)[end-1] > e {
			at = (*l)[:end].Index(e)
		}
		copy((*l)[at+i+1:], (*l)[at:end])
		(*l)[at+i], end = e, at
	}
}

// Remove takes out entries that are in the list, which it sorts.
func (l *List) Remove(removed []Entry) {
	if len(removed) == 0 {
		return
	}
	slices.Sort(removed)
	kept := l.Index(removed[0])
	rest := (*l)[kept:]
	for _, e := range removed {
		at := rest.Index(e)
		kept += copy((*l)[kept:], rest[:at])
		rest = rest[at+1:]
	}
	*l = append((*l)[:kept], rest...)
}
