package engine

import "hash/maphash"

// callKey stands for the call, or the result, with some ID. It keeps no record alive.
type callKey uint64

var keySeed = maphash.MakeSeed()

func keyOf(kind signKind, id string) callKey {
	const spread = 0x9e3779b97f4a7c15
	return callKey(maphash.String(keySeed, id) + uint64(kind)*spread)
}

// keySet never forgets a key, and its memory is bounded: a large one is a Bloom filter.
// With a million keys, that wrongly holds one other in 300.
type keySet struct {
	exact map[callKey]struct{}
	words []uint64
}

const (
	mostExactKeys = 1 << 13
	filterWords   = 1 << 19
)

// place is a key's word of the filter, and its two bits there.
func (k callKey) place() (word int, bits uint64) {
	return int(k % filterWords), 1<<(k>>58) | 1<<(k>>52&63)
}

func (s *keySet) add(k callKey) {
	if s.words != nil {
		word, bits := k.place()
		s.words[word] |= bits
		return
	}
	if s.exact == nil {
		s.exact = map[callKey]struct{}{}
	}
	s.exact[k] = struct{}{}
	if len(s.exact) > mostExactKeys {
		s.words = make([]uint64, filterWords)
		for known := range s.exact {
			s.add(known)
		}
		s.exact = nil
	}
}

func (s *keySet) has(k callKey) bool {
	if s.words != nil {
		word, bits := k.place()
		return s.words[word]&bits == bits
	}
	_, has := s.exact[k]
	return has
}
