package attribute

import (
	"strings"
	"unsafe"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// Longer arguments and values are content, such as a file to write, and name nothing.
	longestArguments = 8 << 10
	longestValue     = 400
	mostArguments    = 48
	// longestPayload is how much of a payload is searched.
	longestPayload = 8 << 20
)

// source is what has been worked out about one call.
type source struct {
	call      *trace.Call
	arguments []argument
	names     []name // nil until asked for
	aliased   bool   // names holds those from the payload too
	payload   *payload
}

// argument is a string or number anywhere in a call's arguments, and the nearest key above it.
type argument struct{ key, value string }

func (tr *Tracer) source(call *trace.Call) *source {
	s := tr.sources[call]
	if s == nil {
		if tr.sources == nil {
			tr.sources = map[*trace.Call]*source{}
		}
		s = &source{call: call, arguments: tr.readArguments(call.Arguments)}
		tr.sources[call] = s
	}
	return s
}

func (tr *Tracer) readArguments(span trace.Span) []argument {
	if span.Size() > longestArguments {
		return nil
	}
	text := strings.Clone(tr.trace.Text(span))
	if end, err := tr.doc.ParsePrefix(text); err == nil && tape.SkipSpace(text, end) == len(text) {
		return appendArguments(nil, "", tr.doc.Root())
	}
	if text = strings.TrimSpace(text); text != "" && len(text) <= longestValue {
		return []argument{{"", text}}
	}
	return nil
}

func appendArguments(list []argument, key string, v tape.Value) []argument {
	switch v.Kind() {
	case tape.Object:
		for name, member := range v.Members() {
			list = appendArguments(list, name, member)
		}
	case tape.Array:
		for _, item := range v.Items() {
			list = appendArguments(list, key, item)
		}
	case tape.String, tape.Number:
		if len(list) < mostArguments && len(v.Raw()) <= longestValue && v.Raw() != `""` {
			list = append(list, argument{key, v.Text()})
		}
	}
	return list
}

// passes reports whether the value is one of the call's arguments.
func (s *source) passes(value string) bool {
	for _, a := range s.arguments {
		if a.value == value {
			return true
		}
	}
	return false
}

// payload is the text of a result, and the facts in it once they are asked for.
type payload struct {
	text    string
	facts   []fact
	figures int // how many of the facts are numbers, dates or times
	indexed bool
}

// text reads the payload of a call that has a result.
func (tr *Tracer) text(s *source) string {
	if s.payload == nil {
		text := tr.trace.Head(s.call.Result.Payload, longestPayload)
		tr.makeRoom(len(text))
		s.payload = &payload{text: text}
		tr.loaded = append(tr.loaded, s)
	}
	return s.payload.text
}

// indexed reads the payload of a call that has a result, with its facts.
func (tr *Tracer) indexed(s *source) *payload {
	text := tr.text(s)
	p := s.payload
	if !p.indexed {
		p.facts, p.figures = factsOf(text)
		p.indexed = true
		tr.bytes += len(p.facts) * int(unsafe.Sizeof(fact{}))
	}
	return p
}

func (tr *Tracer) makeRoom(size int) {
	if tr.bytes += size; tr.bytes > maxCachedBytes {
		for _, s := range tr.loaded {
			s.payload = nil
		}
		tr.loaded, tr.bytes = tr.loaded[:0], size
	}
}
