package spool

import (
	"encoding/binary"
	"slices"
)

// Set holds any number of hashes in fixed memory. A filter answers for most that are absent, and a temporary file for the rest.
// If the disk refuses, they stay in memory. The zero Set is empty.
type Set struct {
	filter  [1 << 19]uint64
	buckets [1 << 10]bucket
	file    File
	written int64
	refused bool
}

// bucket is a chain of blocks in the file. A block is its hashes, and then the end of the block before it.
type bucket struct {
	recent []uint64
	end    int64 // of its last block, or zero
}

const (
	blockHashes = 127
	blockSize   = 8 * (blockHashes + 1)
)

// place is a hash's bucket, and its bits in a word of the filter.
func (s *Set) place(hash uint64) (b *bucket, word *uint64, bits uint64) {
	bits = 1<<(hash>>40&63) | 1<<(hash>>46&63) | 1<<(hash>>52&63) | 1<<(hash>>58)
	return &s.buckets[hash>>24%uint64(len(s.buckets))], &s.filter[hash%uint64(len(s.filter))], bits
}

// Add puts a hash in the set.
func (s *Set) Add(hash uint64) {
	b, word, bits := s.place(hash)
	*word |= bits
	b.recent = append(b.recent, hash)
	if len(b.recent) < blockHashes || s.refused {
		return
	}
	block := make([]byte, 0, blockSize)
	for _, hash := range b.recent {
		block = binary.LittleEndian.AppendUint64(block, hash)
	}
	_, err := s.file.Write(binary.LittleEndian.AppendUint64(block, uint64(b.end)))
	s.refused = err != nil
	if !s.refused {
		s.written += blockSize
		b.recent, b.end = b.recent[:0], s.written
	}
}

// Has reports whether a hash was added. If the file cannot be read, it reports that it may have been.
func (s *Set) Has(hash uint64) bool {
	b, word, bits := s.place(hash)
	if *word&bits != bits {
		return false
	}
	if slices.Contains(b.recent, hash) {
		return true
	}
	block := make([]byte, blockSize)
	for end := b.end; end > 0; end = int64(binary.LittleEndian.Uint64(block[8*blockHashes:])) {
		if _, err := s.file.ReadAt(block, end-blockSize); err != nil {
			return true
		}
		for i := range blockHashes {
			if binary.LittleEndian.Uint64(block[8*i:]) == hash {
				return true
			}
		}
	}
	return false
}

// Close removes the file.
func (s *Set) Close() { s.file.Close() }
