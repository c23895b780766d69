package source

import (
	"bytes"
	"errors"
	"os"
	"sync/atomic"
)

var errChanged = errors.New("the file changed while it was open")

// seal notices when a file is changed in place, after which the offsets of its traces point at other text.
type seal struct {
	file   *os.File
	opened os.FileInfo
	tail   []byte // the last bytes that it had then
	broken atomic.Bool
}

func newSeal(file *os.File, info os.FileInfo) *seal {
	const kept = 4096
	return &seal{file: file, opened: info, tail: readAt(file, info.Size()-kept, kept)}
}

// holds allows a file to grow. Text that is put in or taken out anywhere else moves the old tail.
func (s *seal) holds() bool {
	now, err := s.file.Stat()
	switch size := s.opened.Size(); {
	case err != nil:
		return true // It is closed, and reading it says so.
	case now.Size() > size:
		return bytes.Equal(readAt(s.file, size-int64(len(s.tail)), len(s.tail)), s.tail)
	default:
		return now.Size() == size && now.ModTime().Equal(s.opened.ModTime())
	}
}

// Verify reports a file that has been changed in place since it was opened. From then on, Read fails.
func (l *Log) Verify() error {
	if l.seal == nil {
		return nil
	}
	if l.seal.broken.Load() || !l.seal.holds() {
		l.seal.broken.Store(true)
		return Problem{Source: l.name, Cause: errChanged.Error()}
	}
	return nil
}
