package message

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Streams is a log's responses whose chunks are still coming.
type Streams struct {
	// Done is given each response that has ended.
	Done func(*Exchange)
	open []*Stream
}

// Add takes a record that is a chunk in a dialect.
func (ss *Streams) Add(d *Dialect, chunk tape.Value) {
	id, opens := d.Stream.Name(chunk)
	s := ss.continuedBy(d, id, opens)
	if s == nil {
		// Streams that a log interleaves are told apart by ID. One that stays open this long was cut off.
		const interleaved = 64
		endsAll := id == "" || len(ss.open) > interleaved
		ss.flushWhere(func(s *Stream) bool { return s.finished || endsAll })
		s = NewStream(chunk, 0)
		s.dialect, s.reply.ID = d, strings.Clone(id)
		ss.open = append(ss.open, s)
	}
	s.addChunk(chunk)
	if s.Over {
		ss.flushWhere(func(s *Stream) bool { return s.Over })
	}
}

// continuedBy finds the stream that a chunk continues. Some servers give each chunk an ID of its own.
func (ss *Streams) continuedBy(d *Dialect, id string, opens bool) *Stream {
	for _, s := range slices.Backward(ss.open) {
		reusesID := opens && s.finished && len(s.ByKey) == 0
		if id != "" && s.reply.ID == id && !reusesID {
			return s
		}
	}
	if len(ss.open) == 0 {
		return nil
	}
	last := ss.open[len(ss.open)-1]
	repeatsOpening := d.Stream.RepeatsOpening && id == "" && !last.finished
	if last.dialect == d && (!opens || repeatsOpening) {
		return last
	}
	return nil
}

// ReadEndMark reports whether a line of text is the one that ends a stream of server-sent events, and ends it.
func (ss *Streams) ReadEndMark(line string) bool {
	if !strings.HasSuffix(line, "[DONE]") {
		return false
	}
	isOnly := len(ss.open) == 1
	ss.flushWhere(func(s *Stream) bool { return s.finished || isOnly })
	return true
}

// Flush ends every stream.
func (ss *Streams) Flush() {
	if len(ss.open) > 0 {
		ss.flushWhere(func(*Stream) bool { return true })
	}
}

// FlushFinished ends the streams whose model has stopped.
func (ss *Streams) FlushFinished() { ss.flushWhere(func(s *Stream) bool { return s.finished }) }

func (ss *Streams) flushWhere(hasEnded func(*Stream) bool) {
	for _, s := range ss.open {
		if hasEnded(s) && len(s.Pieces) > 0 {
			m := s.Assemble()
			ss.Done(&Exchange{Record: m.At, Dialect: s.dialect, Confidence: Likely, Reply: &s.reply, Model: s.reply.model})
		}
	}
	ss.open = slices.DeleteFunc(ss.open, hasEnded)
}
