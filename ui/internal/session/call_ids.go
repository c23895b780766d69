package session

import (
	"encoding/binary"
	"hash/maphash"
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

// A trace that is not held leaves a short hash of each ID, so that it can be found without reading the log again.
const hashSize = 4

var idSeed = maphash.MakeSeed()

func appendHash(hashes []byte, id string) []byte {
	return binary.LittleEndian.AppendUint32(hashes, uint32(maphash.String(idSeed, id)))
}

func hashIDs(t *trace.Trace) string {
	hashes := make([]byte, 0, hashSize*len(t.Calls))
	for _, call := range t.Calls {
		hashes = appendHash(hashes, call.ID)
	}
	for _, result := range t.Results {
		if result.Call == nil {
			hashes = appendHash(hashes, result.ID)
		}
	}
	return string(hashes)
}

// HasID reports whether a call of a trace, or a result without one, has an ID. It is wrong about one ID in four billion.
func (s *Session) HasID(i int, id string) bool {
	e := s.entries[i]
	if s.growing[e.judge] != nil {
		t := e.judge.Trace()
		return slices.ContainsFunc(t.Calls, func(c *trace.Call) bool { return c.ID == id }) ||
			slices.ContainsFunc(t.Results, func(r *trace.Result) bool { return r.Call == nil && r.ID == id })
	}
	return e.hasHash(id)
}

func (e *entry) hasHash(text string) bool {
	wanted := appendHash(make([]byte, 0, hashSize), text)
	for hashes := e.label[e.codesEnd:]; hashes != ""; hashes = hashes[hashSize:] {
		if hashes[:hashSize] == string(wanted) {
			return true
		}
	}
	return false
}
