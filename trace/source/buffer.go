package source

import (
	"errors"
	"io"
	"strings"
)

const (
	blockSize = 256 << 10
	// maxRecord is the most that one line or JSON value may take.
	maxRecord = 256 << 20
)

// buffer holds the unscanned text. It only ever appends to its memory or moves
// to new memory, so records can keep views of it.
type buffer struct {
	input    io.Reader
	memory   []byte
	rest     string // what is read but not yet scanned: the end of memory
	offset   int64  // of rest in the log
	line     int    // of the start of rest
	hint     int64  // the input's size, if known
	restarts *restarts
	ended    bool
	err      error
}

// fill reads once, so that a live input is never waited for while there is text to scan.
func (b *buffer) fill() {
	if len(b.memory) == cap(b.memory) {
		size := max(blockSize, 2*len(b.rest))
		if size >= maxRecord {
			size = max(len(b.rest), maxRecord) + blockSize
		}
		if left := b.hint - b.offset; b.hint > 0 && left >= int64(len(b.rest)) {
			// One byte more than a file holds lets the next read find its end.
			size = int(min(int64(size), left+1))
		}
		b.memory = append(make([]byte, 0, size), b.rest...)
	}
	start := len(b.memory) - len(b.rest)
	n, err := b.input.Read(b.memory[len(b.memory):cap(b.memory)])
	b.memory = b.memory[:len(b.memory)+n]
	b.rest = frozen(b.memory[start:])
	if err != nil {
		b.ended = true
		if !errors.Is(err, io.EOF) {
			b.err = err
		}
	}
}

// skip moves past n bytes that may hold line breaks.
func (b *buffer) skip(n int) {
	b.line += strings.Count(b.rest[:n], "\n")
	b.offset += int64(n)
	b.rest = b.rest[n:]
}

// skipLine moves past a line of n bytes and its line break.
func (b *buffer) skipLine(n int) {
	if n < len(b.rest) {
		n++
		b.line++
	}
	b.offset += int64(n)
	b.rest = b.rest[n:]
}
