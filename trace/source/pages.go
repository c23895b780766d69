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
	// nearby is how far a narrow page reaches past the text that it was read for.
	nearby = 256
)

// pageCache saves a system call for each short text: those that a judge reads mostly lie close together.
// In a busy log they lie far apart, so a page is only as wide as the use that was made of the last one in its slot.
type pageCache [512]atomic.Pointer[page]

type page struct {
	start int64
	text  string
	first int64        // the offset that it was read for
	reach atomic.Int64 // how far from that it has been asked for a text
}

func (c *pageCache) read(file io.ReaderAt, offset int64, length int) (text string, cached bool) {
	if c == nil || length > pageOverlap {
		return "", false
	}
	slot := &c[offset/pageSize%int64(len(c))]
	p := slot.Load()
	if p != nil && p.first/pageSize == offset/pageSize {
		p.noteUse(offset)
	}
	if p == nil || offset < p.start || offset+int64(length) > p.start+int64(len(p.text)) {
		start, end := p.boundsOfNext(offset, length)
		buffer := make([]byte, end-start)
		n, _ := file.ReadAt(buffer, start) // An error is met again, and reported, when the text is read alone.
		if n < int(offset-start)+length {
			return "", false
		}
		p = &page{start: start, text: frozen(buffer[:n]), first: offset}
		slot.Store(p)
	}
	return p.text[offset-p.start:][:length], true
}

func (p *page) noteUse(offset int64) {
	if distance := max(offset-p.first, p.first-offset); distance > p.reach.Load() {
		p.reach.Store(distance)
	}
}

// boundsOfNext is what to read for a text that takes the place of p, which may be nil.
func (p *page) boundsOfNext(offset int64, length int) (start, end int64) {
	if p == nil || p.reach.Load() > pageOverlap {
		start = offset - offset%pageSize
		return start, start + pageSize + pageOverlap
	}
	return offset, offset + int64(length) + nearby + p.reach.Load()
}
