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
// In a busy log they lie far apart, so a whole page that served only one place is followed by a narrow one.
type pageCache [512]atomic.Pointer[page]

type page struct {
	start  int64
	text   string
	first  int64       // the offset that it was read for
	shared atomic.Bool // it has served one that is not nearby
}

func (c *pageCache) read(file io.ReaderAt, offset int64, length int) (text string, cached bool) {
	if c == nil || length > pageOverlap {
		return "", false
	}
	slot := &c[offset/pageSize%int64(len(c))]
	p := slot.Load()
	if p == nil || offset < p.start || offset+int64(length) > p.start+int64(len(p.text)) {
		start, size := offset, length+nearby
		if p == nil || p.shared.Load() || p.first/pageSize == offset/pageSize {
			start, size = offset-offset%pageSize, pageSize+pageOverlap
		}
		buffer := make([]byte, size)
		n, _ := file.ReadAt(buffer, start) // An error is met again, and reported, when the text is read alone.
		if n < int(offset-start)+length {
			return "", false
		}
		p = &page{start: start, text: frozen(buffer[:n]), first: offset}
		slot.Store(p)
	}
	if max(offset-p.first, p.first-offset) > nearby && !p.shared.Load() {
		p.shared.Store(true)
	}
	return p.text[offset-p.start:][:length], true
}
