package source

import (
	"io"
	"sync/atomic"
)

const (
	// Pages are small, since a few short texts may be all that is wanted from among long payloads.
	pageSize = 3 << 10
	// pageOverlap lets a short text that starts in a page end in it too.
	pageOverlap = 1 << 10
)

// pageCache saves a system call for each short text: those that a judge reads lie close together.
type pageCache [512]atomic.Pointer[page]

type page struct {
	start int64
	text  string
}

func (c *pageCache) read(file io.ReaderAt, offset int64, length int) (text string, cached bool) {
	if c == nil || length > pageOverlap {
		return "", false
	}
	start := offset - offset%pageSize
	slot, end := &c[start/pageSize%int64(len(c))], int(offset-start)+length
	p := slot.Load()
	if p == nil || p.start != start || len(p.text) < end {
		buffer := make([]byte, pageSize+pageOverlap)
		n, _ := file.ReadAt(buffer, start) // An error is met again, and reported, when the text is read alone.
		if n < end {
			return "", false
		}
		p = &page{start, frozen(buffer[:n])}
		slot.Store(p)
	}
	return p.text[end-length : end], true
}
