// Package source turns bytes into records: it opens files and pipes, undoes
// compression and encodings, and finds the JSON in whatever text surrounds it.
// It serves package format, and is not part of the supported Go API, but for Problem.
package source

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/crosswire-tui/crosswire/internal/spool"
)

// Log is one input. It is scanned once, and any part already scanned can be read again.
type Log struct {
	name     string
	input    io.Reader
	again    io.ReaderAt // the input itself, or else a spool of its decoded text
	size     int64
	text     string // the whole log, when it is in memory
	file     *os.File
	feed     *feed     // of a log that may still be growing
	restarts *restarts // of a followed file
	decoded  spool.File
	pages    *pageCache
	seal     *seal               // of a file whose texts are read from it again
	rotation *rotation           // of a log in several files
	files    *files              // of a log that is joined or sorted
	sorted   atomic.Pointer[Log] // its copy in order, if one was made
	section  bool
	meter    meter
	scanner  scanner
}

// smallFile is the size up to which a file is read at once, and holds no descriptor.
const smallFile = 1 << 20

// Open opens a file, which may be a named pipe or a device.
func Open(path string) (*Log, error) {
	file, info, err := openFile(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular() || info.Size() == 0:
		log := FromReader(path, file)
		log.file = file
		return log, nil
	case info.Size() > smallFile:
		return &Log{name: path, input: file, again: file, size: info.Size(), file: file, pages: new(pageCache), seal: newSeal(file, info)}, nil
	}
	defer file.Close()
	text := make([]byte, info.Size())
	n, err := io.ReadFull(file, text)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, Problem{Source: path, Cause: describe(err)}
	}
	return FromString(path, frozen(text[:n])), nil
}

// OpenSized is Open for a regular file whose size was just seen.
func OpenSized(path string, size int64) (*Log, error) {
	if size > 0 && size <= smallFile {
		if text, read := readSmall(path, size); read {
			return FromString(path, text), nil
		}
	}
	return Open(path)
}

func openFile(path string) (*os.File, os.FileInfo, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, Problem{Source: path, Cause: describe(err)}
	}
	info, err := file.Stat()
	if err != nil {
		file.Close()
		return nil, nil, Problem{Source: path, Cause: describe(err)}
	}
	return file, info, nil
}

// FromReader reads a stream, which it spools to a private temporary file as fast as it comes.
func FromReader(name string, input io.Reader) *Log {
	f := newFeed(input)
	return &Log{name: name, input: f, again: &f.received, feed: f, pages: new(pageCache)}
}

// FromString reads a log that is in memory.
func FromString(name, text string) *Log {
	reader := strings.NewReader(text)
	return &Log{name: name, input: reader, again: reader, size: reader.Size(), text: text}
}

// Save copies every byte of the input to w as it is received. Call it before the first Next.
func (l *Log) Save(w io.Writer) {
	if l.feed != nil {
		l.feed.input = io.TeeReader(l.feed.input, w)
	} else {
		l.input = io.TeeReader(l.input, w)
	}
}

// Section is the part of a scanned log from an offset, on a line, up to an end. Its offsets are the whole log's.
func (l *Log) Section(start int64, line int, end int64) *Log {
	if sorted := l.sorted.Load(); sorted != nil {
		return sorted.Section(start, line, end)
	}
	section := &Log{name: l.name, again: l.again, text: l.text, size: end - start, pages: l.pages, seal: l.seal, files: l.files, section: true}
	section.scanner.marked = l.scanner.marked
	section.scanner.buffer = buffer{input: io.NewSectionReader(l.again, start, end-start), offset: start, line: line, hint: end, restarts: l.restarts}
	return section
}

// IsSection reports a log that Section made.
func (l *Log) IsSection() bool { return l.section }

// Name is the log's path, or the name that it was given.
func (l *Log) Name() string { return l.name }

// Progress is how many bytes of the input have been taken, and its size or zero if that is unknown.
func (l *Log) Progress() (read, size int64) { return l.meter.count.Load(), l.size }

// IsInMemory reports that the log holds nothing that needs Close.
func (l *Log) IsInMemory() bool { return l.text != "" }

// IsLive reports whether the log may have to be waited for.
func (l *Log) IsLive() bool { return l.feed != nil }

// Stop ends a live log after what has come so far. It is safe to call while the scan goes on.
func (l *Log) Stop() {
	if l.feed != nil {
		l.feed.stop()
	}
}

// Read returns scanned text again. It is safe to call while the scan goes on.
func (l *Log) Read(offset int64, length int) (string, error) {
	if l.text != "" {
		return l.text[offset:][:length], nil
	}
	if l.seal != nil && l.seal.broken.Load() {
		return "", errChanged
	}
	if text, cached := l.pages.read(l.again, offset, length); cached {
		return text, nil
	}
	buffer := make([]byte, length)
	if n, err := l.again.ReadAt(buffer, offset); n < length {
		if errors.Is(err, io.EOF) {
			err = errChanged
		}
		return "", errors.New(describe(err))
	}
	return frozen(buffer), nil
}

// Close releases the file and removes the spools.
func (l *Log) Close() error {
	err := l.decoded.Close()
	if sorted := l.sorted.Load(); sorted != nil {
		err = errors.Join(err, sorted.Close())
	}
	if l.rotation != nil {
		l.rotation.closeFile()
	}
	if l.feed != nil {
		l.feed.stop()
		err = errors.Join(err, l.feed.received.Close())
	}
	if l.file != nil {
		err = errors.Join(err, l.file.Close())
	}
	return err
}

// frozen views bytes that nobody will write again as a string, without a copy.
func frozen(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

// meter counts the bytes read through it.
type meter struct {
	input io.Reader
	count atomic.Int64
	total *meter // of several files, if this is one of them
}

func (m *meter) Read(buffer []byte) (int, error) {
	n, err := m.input.Read(buffer)
	m.count.Add(int64(n))
	if m.total != nil {
		m.total.count.Add(int64(n))
	}
	return n, err
}
