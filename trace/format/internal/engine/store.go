package engine

import (
	"sync/atomic"

	"github.com/crosswire-tui/crosswire/trace/source"
)

// recordStore serves the texts of a trace that is one record, from memory.
type recordStore struct {
	text   string
	offset int64
}

func (s recordStore) Read(offset int64, length int) (string, error) {
	return s.text[offset-s.offset:][:length], nil
}

func (s recordStore) holds(offset int64, length int) bool {
	return offset >= s.offset && offset+int64(length) <= s.offset+int64(len(s.text))
}

// recentStore serves texts from the record being read, and older ones from the log.
type recentStore struct {
	log    *source.Log
	recent atomic.Pointer[recordStore]
}

func (s *recentStore) remember(record *source.Record) {
	// A short text is as quick to read again as to keep track of.
	const worthKeeping = 4096
	if len(record.Text) >= worthKeeping && record.Value.Exists() && record.Value.Doc().Origin.Verbatim {
		s.recent.Store(&recordStore{record.Text, record.Offset})
	}
}

func (s *recentStore) Read(offset int64, length int) (string, error) {
	if recent := s.recent.Load(); recent != nil && recent.holds(offset, length) {
		return recent.Read(offset, length)
	}
	return s.log.Read(offset, length)
}
