package format

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// readChunk adds a record that is a chunk of a streamed response.
func (r *reader) readChunk(chunk tape.Value) bool {
	d := r.dialectOfChunk(chunk)
	if d == nil {
		return false
	}
	id, opens := d.stream.name(chunk)
	s := r.streamOf(d, id, opens)
	if s == nil {
		// Streams that a log interleaves are told apart by ID. One that stays open this long was cut off.
		const interleaved = 64
		r.flushStreamsWhere(func(s *streamed) bool { return s.finished || id == "" || len(r.streams) > interleaved })
		s = newStreamed(d, chunk, id)
		r.streams = append(r.streams, s)
	}
	d.stream.add(chunk, s)
	if s.over {
		r.flushStreamsWhere(func(s *streamed) bool { return s.over })
	}
	return true
}

// streamOf finds the stream that a chunk continues. Some servers give each chunk an ID of its own.
func (r *reader) streamOf(d *dialect, id string, opens bool) *streamed {
	for _, s := range slices.Backward(r.streams) {
		if id != "" && s.reply.id == id && (!opens || !s.finished || len(s.byKey) > 0) {
			return s
		}
	}
	if n := len(r.streams); n > 0 && r.streams[n-1].dialect == d && (!opens || d == openAIChat && id == "" && !r.streams[n-1].finished) {
		return r.streams[n-1]
	}
	return nil
}

// endStream reads the line that ends an OpenAI stream.
func (r *reader) endStream() {
	only := len(r.streams) == 1
	r.flushStreamsWhere(func(s *streamed) bool { return s.finished || only })
}

func (r *reader) flushStreams() {
	if len(r.streams) > 0 {
		r.flushStreamsWhere(func(*streamed) bool { return true })
	}
}

func (r *reader) flushStreamsWhere(ended func(*streamed) bool) {
	var done []*streamed
	for _, s := range r.streams {
		if ended(s) {
			done = append(done, s)
		}
	}
	r.streams = slices.DeleteFunc(r.streams, func(s *streamed) bool { return slices.Contains(done, s) })
	for _, s := range done {
		if len(s.pieces) > 0 {
			reply := s.result()
			r.readExchange(&exchange{record: reply.message.at, dialect: s.dialect, sure: likely, reply: reply, model: reply.model})
		}
	}
}
