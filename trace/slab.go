package trace

// slab hands out values from shared arrays, since one allocation for each would be most of the cost of a trace.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) new() *T {
	// With the allocator's header, 256 would spill into a size class a tenth larger.
	const first, most = 4, 255
	if len(s.free) == 0 {
		s.size = min(max(s.size+s.size/2, first), most)
		s.free = make([]T, s.size)
	}
	value := &s.free[0]
	s.free = s.free[1:]
	return value
}

// grown is append for a list that is likely to reach some length.
func grown[T any](list []T, likely int, value T) []T {
	if list == nil {
		list = make([]T, 0, likely)
	}
	return append(list, value)
}
