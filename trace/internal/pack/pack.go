// Package pack turns the state of a conversation into bytes and back, within one process.
//
// One function describes both directions, so that they cannot disagree. The bytes are no stored format.
package pack

import "encoding/binary"

// Coder writes the values that it is shown, or sets them from what was written. Past the end of its bytes it reads zeros.
type Coder struct {
	Bytes   []byte
	Reading bool
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Int codes a number. Small ones that are not negative are the shortest.
func Int[T integer](c *Coder, value *T) {
	if !c.Reading {
		c.Bytes = binary.AppendUvarint(c.Bytes, uint64(*value))
		return
	}
	number, length := binary.Uvarint(c.Bytes)
	*value, c.Bytes = T(number), c.Bytes[length:]
}

// Flags codes up to 64 booleans.
func (c *Coder) Flags(flags ...*bool) {
	var bits uint64
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	Int(c, &bits)
	if c.Reading {
		for i, flag := range flags {
			*flag = bits&(1<<i) != 0
		}
	}
}

// Text codes a string.
func (c *Coder) Text(text *string) {
	length := len(*text)
	Int(c, &length)
	if c.Reading {
		*text, c.Bytes = string(c.Bytes[:length]), c.Bytes[length:]
	} else {
		c.Bytes = append(c.Bytes, *text...)
	}
}

// List codes a slice. An empty one is read as nil.
func List[S ~[]T, T any](c *Coder, list *S, item func(*T)) {
	length := len(*list)
	Int(c, &length)
	if c.Reading && length > 0 {
		*list = make(S, length)
	}
	for i := range length {
		item(&(*list)[i])
	}
}

// Map codes a map. An empty one is read as nil.
func Map[K comparable, V any](c *Coder, table *map[K]V, key func(*K), value func(*V)) {
	length := len(*table)
	Int(c, &length)
	if length == 0 {
		return
	}
	var k K
	var v V
	if !c.Reading {
		for k, v = range *table {
			key(&k)
			value(&v)
		}
		return
	}
	*table = make(map[K]V, length)
	for range length {
		key(&k)
		value(&v)
		(*table)[k] = v
	}
}
