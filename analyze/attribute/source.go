package attribute

import (
	"slices"
	"strings"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// Longer arguments and values are content, such as a file to write, and name nothing.
	longestArguments = 8 << 10
	longestValue     = 400
	mostArguments    = 48
	// longestPayload is how much of a payload is searched. No value is held against a call with a longer one.
	longestPayload = 2 << 20
)

// source is what has been worked out about one call.
type source struct {
	call      *trace.Call
	arguments []argument
	names     []name // nil until asked for
	aliased   bool   // names holds those from the payload too
	shape     shape
	payload   *payload
}

// shape is the kind of a payload, once that is known.
type shape uint8

const (
	record shape = iota + 1 // short, or structured
	document
)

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
		return appendArguments(make([]argument, 0, 1+min(len(text)/24, mostArguments)), "", tr.doc.Root())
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
		if len(list) < mostArguments && len(v.Raw()) <= longestValue && v.Text() != "" {
			list = append(list, argument{key, v.Text()})
		}
	}
	return list
}

// isSetting recognises the keys that say how a tool should work, and not what on.
func isSetting(key string) bool {
	return strings.HasPrefix(key, "max") || strings.HasSuffix(key, "_ms") ||
		slices.Contains([]string{"limit", "offset", "timeout", "count", "page_size", "per_page", "top_k"}, key)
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

// isDocument reports whether the payload of a call that has a result is long text, such as a file or a page.
func (tr *Tracer) isDocument(s *source) bool {
	if s.shape == 0 {
		s.shape = record
		if payload := s.call.Result.Payload; payload.Size() > longestRecord && !isStructured(tr.trace.Head(payload, 256)) {
			s.shape = document
		}
	}
	return s.shape == document
}

// payload is the text of a result, and the facts in it once they are asked for.
type payload struct {
	text    string
	facts   []fact
	figures int // how many of the facts are numbers, dates or times
	indexed bool
}

// payloads are kept apart by size, so that a small one never holds the memory of a large one.
var payloads [2]sync.Pool

func poolFor(text string) *sync.Pool { return &payloads[min(1, len(text)/(8<<10))] }

// unload drops the payloads, and lets their memory be reused.
func (tr *Tracer) unload() {
	for _, s := range tr.loaded {
		pool := poolFor(s.payload.text)
		*s.payload = payload{facts: s.payload.facts[:0]}
		pool.Put(s.payload)
		s.payload = nil
	}
	tr.loaded, tr.bytes = tr.loaded[:0], 0
}

// text reads the payload of a call that has a result.
func (tr *Tracer) text(s *source) string {
	if s.payload == nil {
		text := tr.trace.Head(s.call.Result.Payload, longestPayload)
		if tr.bytes+len(text) > maxCachedBytes {
			tr.unload()
		}
		tr.bytes += len(text)
		if s.payload, _ = poolFor(text).Get().(*payload); s.payload == nil {
			s.payload = new(payload)
		}
		s.payload.text = text
		tr.loaded = append(tr.loaded, s)
	}
	return s.payload.text
}

// indexed reads the payload of a call that has a result, with its facts. It is valid until another is read.
func (tr *Tracer) indexed(s *source) *payload {
	text := tr.text(s)
	p := s.payload
	if !p.indexed {
		p.facts, p.figures = appendFacts(p.facts, text)
		p.indexed = true
		tr.bytes += len(p.facts) * factSize
	}
	return p
}
