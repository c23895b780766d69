package format

import (
	"bytes"
	"cmp"
	"iter"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// streamName is the format that Options.From takes for a stream in any dialect.
const streamName = "sse"

// chunking is how a dialect streams a response.
type chunking struct {
	claims func(chunk tape.Value) bool
	// name is the ID of a chunk's response, if it has one, and whether the chunk may be the response's first.
	name func(chunk tape.Value) (id string, opens bool)
	add  func(chunk tape.Value, s *streamed)
}

// streamed is a response being put together from its chunks.
type streamed struct {
	dialect *dialect
	reply   reply
	pieces  []*piece
	byKey   map[string]*piece // by whatever the dialect's chunks refer to a call with
	// finished reports that the model has stopped, and over that no chunk will follow.
	finished, over bool
}

// piece is a part whose text is still growing.
type piece struct {
	part
	text []byte
}

func newStreamed(d *dialect, first tape.Value, id string) *streamed {
	s := &streamed{dialect: d, byKey: map[string]*piece{}}
	s.reply.id, s.reply.message = strings.Clone(id), message{role: trace.Assistant, at: first.Keep()}
	return s
}

func (s *streamed) describe(model, created tape.Value) {
	if s.reply.model == "" {
		s.reply.model, s.reply.time = strings.Clone(model.Str()), timeOf(created)
	}
}

func (s *streamed) say(kind partKind, text string) {
	if text == "" {
		return
	}
	if n := len(s.pieces); n == 0 || s.pieces[n-1].kind != kind {
		s.pieces = append(s.pieces, &piece{part: part{kind: kind}})
	}
	last := s.pieces[len(s.pieces)-1]
	last.text = append(last.text, text...)
}

// call begins a call whose arguments will follow.
func (s *streamed) call(key string, at tape.Value, id, tool string) *piece {
	p := &piece{part: part{kind: callPart, at: at.Keep(), id: strings.Clone(id), tool: strings.Clone(tool), traits: trace.Unfinished}}
	s.pieces, s.byKey[strings.Clone(key)] = append(s.pieces, p), p
	return p
}

// addWhole adds the parts of a value that the dialect can decode as it is.
func (s *streamed) addWhole(key string, v tape.Value, decode func(tape.Value, *message)) {
	m := message{role: trace.Assistant}
	decode(v.Keep(), &m)
	for _, p := range m.parts {
		if p.kind == textPart || p.kind == reasoningPart {
			s.say(p.kind, p.body.text())
			continue
		}
		added := &piece{part: p}
		s.pieces, s.byKey[strings.Clone(key)] = append(s.pieces, added), added
	}
}

// extend adds to the arguments of a call.
func (s *streamed) extend(key, text string) {
	p := s.byKey[key]
	if p == nil || p.kind != callPart {
		return
	}
	if strings.HasPrefix(text, `{"`) && p.isWhole() {
		p.traits |= trace.Merged
	}
	p.text = append(p.text, text...)
}

// isWhole reports whether a call's arguments are a complete object, so that more of them must be another call's.
func (p *piece) isWhole() bool {
	text := bytes.TrimSpace(p.text)
	return bytes.HasSuffix(text, []byte("}")) && p.traits&trace.Merged == 0 && tape.Parse(string(text)).Exists()
}

func (s *streamed) finishCall(key string) {
	if p := s.byKey[key]; p != nil {
		p.traits &^= trace.Unfinished
	}
}

func (s *streamed) finishCalls() {
	s.finished = true
	for _, p := range s.pieces {
		p.traits &^= trace.Unfinished
	}
}

func (s *streamed) result() *reply {
	m, lastCall := &s.reply.message, 0
	for _, p := range s.pieces {
		if p.kind == textPart {
			sayWithReasoning(m, string(p.text))
			continue
		}
		if len(p.text) > 0 {
			p.body = body{literal: string(p.text)}
		}
		if p.own > 0 {
			p.own = lastCall
		}
		if m.parts = append(m.parts, p.part); p.kind == callPart {
			lastCall = len(m.parts)
		}
	}
	return &s.reply
}

func (d *detector) dialectOfChunk(chunk tape.Value) *dialect {
	for _, dialect := range d.dialects {
		if dialect.stream != nil && dialect.stream.claims(chunk) {
			return dialect
		}
	}
	return nil
}

// chunksOf yields the JSON of a body: the elements of a list, the lines of a string, or else the body itself.
func chunksOf(body tape.Value) iter.Seq[tape.Value] {
	return func(yield func(tape.Value) bool) {
		if body.Kind() == tape.Object {
			yield(body)
		}
		for _, chunk := range body.Items() {
			if !yield(chunk.Unfold()) {
				return
			}
		}
		for line := range strings.Lines(body.Str()) {
			line = strings.TrimSpace(strings.TrimPrefix(line, "data:"))
			if strings.HasPrefix(line, "{") && !yield(body.Derive(line)) {
				return
			}
		}
	}
}

// replyOfChunks joins a stream that is the body of one response.
func (d *detector) replyOfChunks(body tape.Value) (*dialect, *reply) {
	var s *streamed
	for chunk := range chunksOf(body) {
		dialect := d.dialectOfChunk(chunk)
		if dialect != nil && s == nil {
			s = newStreamed(dialect, chunk, "")
		}
		if dialect != nil && dialect == s.dialect {
			id, _ := dialect.stream.name(chunk)
			s.reply.id = cmp.Or(s.reply.id, id)
			dialect.stream.add(chunk, s)
		}
	}
	if s == nil {
		return nil, nil
	}
	return s.dialect, s.result()
}
