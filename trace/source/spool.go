package source

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
)

// spool keeps the text of an input that cannot be read twice.
type spool struct {
	mutex  sync.Mutex
	file   *os.File
	path   string // set only where an open file cannot be removed
	closed bool
}

func (s *spool) Write(text []byte) (int, error) {
	file, err := s.open()
	if err == nil {
		_, err = file.Write(text)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot keep a temporary copy in %s: %s", os.TempDir(), describe(err))
	}
	return len(text), nil
}

func (s *spool) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := s.open()
	if err != nil {
		return 0, err
	}
	return file.ReadAt(buffer, offset)
}

func (s *spool) open() (*os.File, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, os.ErrClosed
	}
	if s.file == nil {
		file, err := os.CreateTemp("", "crosswire-*")
		if err != nil {
			return nil, err
		}
		// Removed while open, it is gone however the process ends.
		if s.file = file; os.Remove(file.Name()) != nil {
			s.path = file.Name()
		}
	}
	return s.file, nil
}

func (s *spool) Close() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed || s.file == nil {
		s.closed = true
		return nil
	}
	s.closed = true
	err := s.file.Close()
	if s.path != "" {
		err = errors.Join(err, os.Remove(s.path))
	}
	return err
}

// meter counts the bytes read through it.
type meter struct {
	input io.Reader
	count atomic.Int64
}

func (m *meter) Read(buffer []byte) (int, error) {
	n, err := m.input.Read(buffer)
	m.count.Add(int64(n))
	return n, err
}
