package message

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Stream is a response being put together from its chunks.
type Stream struct {
	dialect *Dialect
	reply   Reply
	Pieces  []*Piece
	ByKey   map[string]*Piece // by whatever the dialect's chunks refer to a call with
	// finished reports that the model has stopped, and Over that no chunk will follow.
	finished, Over bool
}

// Piece is a part whose text is still growing.
type Piece struct {
	Part
	Text []byte
}

// NewStream begins a response at its first chunk, which was written at a time that may be unknown.
func NewStream(first tape.Value, at trace.Time) *Stream {
	s := &Stream{ByKey: map[string]*Piece{}}
	s.reply.Message = Message{Role: trace.Assistant, At: first.Keep(), Time: at}
	return s
}

// addChunk also takes a chunk's usage, which grows, and of which each may state a part.
func (s *Stream) addChunk(chunk tape.Value) {
	s.dialect.Stream.Add(chunk, s)
	u, stated := &s.reply.Message.Usage, field.UsageIn(chunk)
	*u = trace.Usage{Input: max(u.Input, stated.Input), Output: max(u.Output, stated.Output), Cached: max(u.Cached, stated.Cached), Cost: max(u.Cost, stated.Cost)}
}

// Describe takes the model and the time from the first chunk that names a model.
func (s *Stream) Describe(model, created tape.Value) {
	if s.reply.model == "" {
		s.reply.model, s.reply.Time = strings.Clone(model.Str()), field.Time(created)
	}
}

// Say adds to the text or the reasoning.
func (s *Stream) Say(kind PartKind, text string) {
	if text == "" {
		return
	}
	if n := len(s.Pieces); n == 0 || s.Pieces[n-1].Kind != kind {
		s.Pieces = append(s.Pieces, &Piece{Part: Part{Kind: kind}})
	}
	last := s.Pieces[len(s.Pieces)-1]
	last.Text = append(last.Text, text...)
}

// Call begins a call whose arguments will follow.
func (s *Stream) Call(key string, at tape.Value, id, tool string) *Piece {
	p := &Piece{Part: Part{Kind: CallPart, At: at.Keep(), ID: strings.Clone(id), Tool: strings.Clone(tool), Traits: trace.Unfinished}}
	s.add(key, p)
	return p
}

func (s *Stream) add(key string, p *Piece) {
	s.Pieces = append(s.Pieces, p)
	s.ByKey[strings.Clone(key)] = p
}

// AddWhole adds the parts of a value that the dialect can decode as it is.
func (s *Stream) AddWhole(key string, v tape.Value, decode func(tape.Value, *Message)) {
	m := Message{Role: trace.Assistant}
	decode(v.Keep(), &m)
	s.reply.Message.Reasons = s.reply.Message.Reasons || m.Reasons
	for _, p := range m.Parts {
		if p.Kind == TextPart || p.Kind == ReasoningPart {
			s.Say(p.Kind, p.Body.Text())
			continue
		}
		s.add(key, &Piece{Part: p})
	}
}

// Extend adds to the arguments of a call.
func (s *Stream) Extend(key, text string) {
	p := s.ByKey[key]
	if p == nil || p.Kind != CallPart {
		return
	}
	if strings.HasPrefix(text, `{"`) && p.IsWhole() {
		p.Traits |= trace.Merged
	}
	p.Text = append(p.Text, text...)
}

// IsWhole reports whether a call's arguments are a complete object, so that more of them must be another call's.
func (p *Piece) IsWhole() bool {
	text := bytes.TrimSpace(p.Text)
	return bytes.HasSuffix(text, []byte("}")) && p.Traits&trace.Merged == 0 && tape.Parse(string(text)).Exists()
}

// FinishCall says that a call's arguments are complete.
func (s *Stream) FinishCall(key string) {
	if p := s.ByKey[key]; p != nil {
		p.Traits &^= trace.Unfinished
	}
}

// FinishCalls says that the model has stopped.
func (s *Stream) FinishCalls() {
	s.finished = true
	for _, p := range s.Pieces {
		p.Traits &^= trace.Unfinished
	}
}

// Assemble puts the pieces together. It is called once, after the last chunk.
func (s *Stream) Assemble() *Message {
	m, lastCall := &s.reply.Message, 0
	for _, p := range s.Pieces {
		if p.Kind == TextPart {
			m.sayWithReasoning(string(p.Text))
			continue
		}
		if len(p.Text) > 0 {
			p.Body = Body{Literal: string(p.Text)}
		}
		if p.own > 0 {
			p.own = lastCall
		}
		m.Parts = append(m.Parts, p.Part)
		if p.Kind == CallPart {
			lastCall = len(m.Parts)
		}
	}
	return m
}

// DialectOfChunk finds the dialect of a chunk of a streamed response, or nil.
func (d *Detector) DialectOfChunk(chunk tape.Value) *Dialect {
	for _, dialect := range d.Dialects {
		if dialect.Stream != nil && dialect.Stream.Claims(chunk) {
			return dialect
		}
	}
	return nil
}

// replyOfChunks joins a stream that is the body of one response.
func (d *Detector) replyOfChunks(body tape.Value) (*Dialect, *Reply) {
	var s *Stream
	for chunk := range field.Chunks(body) {
		dialect := d.DialectOfChunk(chunk)
		if dialect != nil && s == nil {
			s = NewStream(chunk, 0)
			s.dialect = dialect
		}
		if dialect != nil && dialect == s.dialect {
			id, _ := dialect.Stream.Name(chunk)
			s.reply.ID = cmp.Or(s.reply.ID, id)
			s.addChunk(chunk)
		}
	}
	if s == nil {
		return nil, nil
	}
	s.Assemble()
	return s.dialect, &s.reply
}
