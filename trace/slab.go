package trace

import (
	"slices"
	"strings"
)

// slab hands out values from shared arrays, since one allocation for each would be most of the cost of a trace.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) new() *T {
	const first, most = 4, 255
	if len(s.free) == 0 {
		s.size = min(max(s.size+s.size/2, first), most)
		s.free = slices.Grow([]T(nil), s.size)
		s.free = s.free[:cap(s.free)] // The allocator rounds sizes up.
	}
	value := &s.free[0]
	s.free = s.free[1:]
	return value
}

// textSlab is a slab for short texts.
type textSlab struct{ chunk *strings.Builder }

func (s *textSlab) clone(text string) string {
	const size = 16 << 10
	if s.chunk == nil || s.chunk.Cap()-s.chunk.Len() < len(text) {
		s.chunk = new(strings.Builder)
		s.chunk.Grow(max(size, len(text)))
	}
	s.chunk.WriteString(text)
	return s.chunk.String()[s.chunk.Len()-len(text):]
}

// grown is append for a list that is likely to reach some length.
func grown[T any](list []T, likely int, value T) []T {
	if list == nil {
		list = make([]T, 0, likely)
	}
	return append(list, value)
}
