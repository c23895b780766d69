package engine

import (
	"hash/maphash"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// A shipper that is unsure of a delivery sends it again. The same bytes with the same time are one record.
// Without a time nothing tells a second delivery from a second event, so both are read.

// remembered is how many records back a repeat is known, at least. Shippers send 10,000 at most in a batch.
const remembered = 1 << 14

// fingerprint stands for a record's bytes and time. It is zero for a record without a time.
type fingerprint uint64

var seed = maphash.MakeSeed()

// repeats is the latest records, in two generations, and how many came again.
type repeats struct {
	newer, older map[fingerprint]struct{}
	latest       trace.Time
	count        int
	first        source.Problem // where the first one stands
}

func (s *repeats) has(f fingerprint) bool {
	_, found := s.newer[f]
	if !found {
		_, found = s.older[f]
	}
	return found
}

func (s *repeats) add(f fingerprint) {
	if len(s.newer) == remembered {
		clear(s.older)
		s.newer, s.older = s.older, s.newer
	}
	if s.newer == nil {
		s.newer = map[fingerprint]struct{}{}
	}
	s.newer[f] = struct{}{}
}

// stamp gives a step its time and its fingerprint. It is safe on any goroutine.
func (s *step) stamp() {
	record := &s.record
	if record.Kind != source.JSON {
		return
	}
	var prefix uint64
	s.written = field.RecordTime(record.Value)
	s.time = s.written
	if s.time == 0 {
		s.time = field.Stamp(record.Value)
	}
	if s.time == 0 && record.Prefix != "" {
		s.time, prefix = field.PrefixTime(record.Prefix), maphash.String(seed, record.Prefix)
	}
	if s.time != 0 {
		s.fingerprint = fingerprint(maphash.String(seed, record.Text) + prefix)
	}
}

// isRepeat reports, and counts, a record of the log that has been read before.
func (r *reader) isRepeat(s *step) bool {
	if s.fingerprint == 0 || r.order.asWritten {
		return false
	}
	isLatest := s.time > r.repeats.latest // as most records are, and then there is no need to look
	r.repeats.latest = max(r.repeats.latest, s.time)
	if isLatest || !r.repeats.has(s.fingerprint) {
		r.repeats.add(s.fingerprint)
		return false
	}
	if s.whole == nil {
		if record, _ := r.unwrap(s.record.Value, 0); r.mayRecur(record) {
			return false
		}
	}
	r.countRepeat(s.record.Offset, s.record.Line)
	return true
}

// readOnce is readValue for a value inside a record, where each delivery may have a wrapper of its own.
func (r *reader) readOnce(v tape.Value, around wrapping) bool {
	at := field.Stamp(v)
	if at != 0 {
		around.time = at
	}
	if around.time == 0 || v.Kind() != tape.Object || r.order.asWritten {
		return r.readValue(v)
	}
	around.key = r.KeyOf(v)
	f := fingerprint(maphash.String(seed, v.Raw()) + maphash.Comparable(seed, around))
	if r.repeats.has(f) {
		if record, _ := r.unwrap(v, 0); !r.mayRecur(record) {
			r.countRepeat(r.record.Offset, v.Line())
			return true
		}
	}
	claimed := r.readValue(v)
	if claimed {
		r.repeats.add(f)
	}
	return claimed
}

// mayRecur reports a record that can truly come twice in one instant, such as a piece of a streamed text.
func (r *reader) mayRecur(record tape.Value) bool {
	j, payload := r.config.journalOf(record), record.Get("payload")
	// A server may answer twice in one write. Once other lines have come twice, a shipper is the likelier cause.
	if j != nil && j.IsFirstHand != nil && j.IsFirstHand(record) && r.repeats.count == 0 {
		return true
	}
	// An agent that forks a session writes all of its history again, under one time.
	if j != nil && !j.SharesLog && payload.Exists() && !payload.Has("call_id") {
		return true
	}
	kind := record.Get("type").Str() + payload.Get("type").Str()
	return j != nil && j.HasPieces || record.Has("delta") || strings.Contains(kind, "delta") || r.detector.DialectOfChunk(record) != nil
}

func (r *reader) countRepeat(offset int64, line int) {
	if r.repeats.count == 0 {
		r.repeats.first = source.Problem{Source: r.log.NameAt(offset), Line: line, Minor: true}
	}
	r.repeats.count++
}

func (r *reader) tellRepeats() {
	if r.repeats.count == 0 {
		return
	}
	note := r.repeats.first
	note.Repeats = r.repeats.count
	note.Cause = "passed over " + plain.Count(note.Repeats, "record") + " delivered twice, with the same bytes and the same time"
	r.sink.Problem(note)
}
