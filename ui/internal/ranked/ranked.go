// Package ranked keeps a long list in order while items come, go and change rank, without sorting it again.
package ranked

import (
	"slices"
	"sort"
)

// Entry is an item with its rank. Entries are ordered by rank, and then by item.
type Entry uint64

// NewEntry ranks an item, which must fit in 32 bits.
func NewEntry(rank uint32, item int) Entry { return Entry(rank)<<32 | Entry(uint32(item)) }

// Item is what was ranked.
func (e Entry) Item() int { return int(uint32(e)) }

// List is entries in order. It keeps them in pages, so that no change moves or copies them all. The zero List is empty.
type List struct {
	pages []page // none is empty
	count int
}

type page struct {
	entries []Entry
	start   int // the place of its first
}

// pageSize is the length of the parts of a page that has grown to over twice that.
const pageSize = 1 << 11

// Len counts the entries.
func (l *List) Len() int { return l.count }

// At is the entry in a place.
func (l *List) At(place int) Entry {
	p := l.pages[sort.Search(len(l.pages), func(i int) bool { return l.pages[i].start > place })-1]
	return p.entries[place-p.start]
}

// Index is the place of an entry, or the place that it would have.
func (l *List) Index(e Entry) int {
	if l.count == 0 {
		return 0
	}
	p := l.pages[l.pageFor(e)]
	return p.start + index(p.entries, e)
}

// pageFor is the last page that starts no later than an entry, or else the first.
func (l *List) pageFor(e Entry) int {
	return max(0, sort.Search(len(l.pages), func(i int) bool { return l.pages[i].entries[0] > e })-1)
}

func index(entries []Entry, e Entry) int {
	at, _ := slices.BinarySearch(entries, e)
	return at
}

// Insert adds entries, which it sorts.
func (l *List) Insert(added []Entry) { l.change(added, merged) }

// Remove takes out entries that are in the list, which it sorts.
func (l *List) Remove(removed []Entry) { l.change(removed, without) }

// change gives each page its share of some entries, and then splits the pages that are long and drops those that are empty.
func (l *List) change(some []Entry, apply func(entries, share []Entry) []Entry) {
	if len(some) == 0 {
		return
	}
	slices.Sort(some)
	old := l.pages
	if old == nil {
		old = []page{{}}
	}
	*l = List{}
	for i, p := range old {
		share := len(some)
		if i+1 < len(old) {
			share = index(some, old[i+1].entries[0])
		}
		if share > 0 {
			p.entries, some = apply(p.entries, some[:share]), some[share:]
		}
		for len(p.entries) > 2*pageSize {
			l.addPage(slices.Clone(p.entries[:pageSize]))
			p.entries = p.entries[pageSize:]
		}
		l.addPage(p.entries)
	}
}

func (l *List) addPage(entries []Entry) {
	if len(entries) > 0 {
		l.pages = append(l.pages, page{entries, l.count})
		l.count += len(entries)
	}
}

// merged moves each of the entries at most once.
func merged(entries, added []Entry) []Entry {
	end := len(entries)
	entries = append(entries, added...)
	for i, e := range slices.Backward(added) {
		at := end
		if end > 0 && entries[end-1] > e {
			at = index(entries[:end], e)
		}
		copy(entries[at+i+1:], entries[at:end])
		entries[at+i], end = e, at
	}
	return entries
}

func without(entries, removed []Entry) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool {
		_, found := slices.BinarySearch(removed, e)
		return found
	})
}
