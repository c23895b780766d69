// Package source turns bytes into records: it opens files and pipes, undoes
// compression and encodings, and finds the JSON in whatever text surrounds it.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unsafe"
)

// Log is one input. It is scanned once, and any part already scanned can be read again.
type Log struct {
	name    string
	input   io.Reader
	again   io.ReaderAt // the file itself, or else a spool of its decoded text
	size    int64
	text    string // the whole log, when it is in memory
	file    *os.File
	spool   spool
	meter   meter
	scanner scanner
}

// Open opens a file, which may be a named pipe or a device.
func Open(path string) (*Log, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, Problem{Source: path, Cause: describe(err)}
	}
	log := FromReader(path, file)
	log.file = file
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		log.again, log.size = file, info.Size()
	}
	return log, nil
}

// FromReader reads a stream, which it spools to a private temporary file.
func FromReader(name string, input io.Reader) *Log {
	return &Log{name: name, input: input}
}

// FromString reads a log that is in memory.
func FromString(name, text string) *Log {
	reader := strings.NewReader(text)
	return &Log{name: name, input: reader, again: reader, size: reader.Size(), text: text}
}

// Name is the log's path, or the name that it was given.
func (l *Log) Name() string { return l.name }

// Progress is how many bytes of the input have been taken, and its size or zero if that is unknown.
func (l *Log) Progress() (read, size int64) { return l.meter.count.Load(), l.size }

var errChanged = errors.New("the file changed while it was open")

// Read returns scanned text again. It is safe to call while the scan goes on.
func (l *Log) Read(offset int64, length int) (string, error) {
	if l.text != "" {
		return l.text[offset:][:length], nil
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

// Close releases the file and removes the spool.
func (l *Log) Close() error {
	if l.file == nil {
		return l.spool.Close()
	}
	return errors.Join(l.spool.Close(), l.file.Close())
}

// frozen views bytes that nobody will write again as a string, without a copy.
func frozen(bytes []byte) string { return unsafe.String(unsafe.SliceData(bytes), len(bytes)) }

// Problem is something wrong with an input.
type Problem struct {
	Source string
	Line   int // zero when it concerns the whole input
	Cause  string
	// Advice says what might help. It is for an input that was named, not for one among thousands.
	Advice string
	// Minor marks what is worth telling but hid nothing from the judge.
	Minor bool
	// NotALog marks an input in which no log was found.
	NotALog bool
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.Source, p.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", p.Source, p.Line, p.Cause)
}

// describe drops the operation and path, which a Problem says better.
func describe(err error) string {
	var pathError *fs.PathError
	if errors.As(err, &pathError) {
		return pathError.Err.Error()
	}
	return err.Error()
}
