package lex

const tableWidth = 12

// Table gives a few hundred keys a value each. It is several times as quick as a map.
type Table[V any] struct {
	places  [1 << tableWidth]uint16 // open-addressed indexes in entries, plus one
	entries []entry[V]
}

type entry[V any] struct {
	key   uint64
	value V
}

// NewTable copies a map, which must leave most of the places free.
func NewTable[V any](values map[uint64]V) *Table[V] {
	t := new(Table[V])
	for key, value := range values {
		at := Spread(key, tableWidth)
		for t.places[at] != 0 {
			at = (at + 1) % (1 << tableWidth)
		}
		t.entries = append(t.entries, entry[V]{key, value})
		t.places[at] = uint16(len(t.entries))
	}
	return t
}

// Find is the value of a key, and whether it has one.
func (t *Table[V]) Find(key uint64) (value V, ok bool) {
	for at := Spread(key, tableWidth); t.places[at] != 0; at = (at + 1) % (1 << tableWidth) {
		if e := &t.entries[t.places[at]-1]; e.key == key {
			return e.value, true
		}
	}
	return value, false
}

// Get is the value of a key, or zero.
func (t *Table[V]) Get(key uint64) V {
	value, _ := t.Find(key)
	return value
}
