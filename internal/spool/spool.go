// Package spool keeps bytes in a private temporary file.
package spool

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync"
)

// File is written at its end and read anywhere, from any goroutine. The zero File is empty, and is made on disk by the first write.
type File struct {
	mutex  sync.Mutex
	file   *os.File
	path   string // set only where an open file cannot be removed
	closed bool
}

func (s *File) Write(text []byte) (int, error) {
	file, err := s.open()
	if err == nil {
		_, err = file.Write(text)
	}
	if err != nil {
		return 0, fmt.Errorf("cannot keep a temporary copy in %s: %w", os.TempDir(), cmp.Or(errors.Unwrap(err), err))
	}
	return len(text), nil
}

// ReadAt reads what was written.
func (s *File) ReadAt(buffer []byte, offset int64) (int, error) {
	file, err := s.open()
	if err != nil {
		return 0, err
	}
	return file.ReadAt(buffer, offset)
}

func (s *File) open() (*os.File, error) {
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

// Close removes the file.
func (s *File) Close() error {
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
