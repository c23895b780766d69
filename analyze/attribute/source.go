package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// Longer arguments and values are content, such as a file to write, and name nothing.
	longestArguments = 8 << 10
	longestValue     = 400
	mostArguments    = 48
)

// source is what has been worked out about one call.
type source struct {
	call      *trace.Call
	arguments []argument
	names     []name // nil until asked for
	aliases   []name // those from the payload
	payload   payload
	slot      int // in the cache
	aliased   bool
	shape     shape
}

// shape is the kind of a payload, once that is known.
type shape uint8

const (
	record shape = iota + 1 // short, or structured
	document
)

// argument is a string or number anywhere in a call's arguments, and the nearest key above it.
type argument struct{ key, value string }

func (tr *Tracer) readArguments(span trace.Span) []argument {
	if span.Size() > longestArguments {
		return nil
	}
	text := tr.argumentTexts.head(tr.trace, span, longestArguments)
	if end, err := tr.doc.ParsePrefix(text); err == nil && tape.SkipSpace(text, end) == len(text) {
		return tr.argumentArena.keep(appendArguments(tr.argumentArena.room(mostArguments), "", tr.doc.Root()))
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
		if len(list) < mostArguments && len(v.Raw()) <= longestValue {
			if value := v.Text(); value != "" {
				list = append(list, argument{key, value})
			}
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
		if s.call.Result.Payload.Size() > longestRecord {
			if start := tr.opening(s, 256); !isStructured(start) && !isKeyedByLine(start) {
				s.shape = document
			}
		}
	}
	return s.shape == document
}

// opening reads the start of a payload. It is valid until the next opening is read.
func (tr *Tracer) opening(s *source, limit int) string {
	tr.passingText.reset()
	return tr.passingText.head(tr.trace, s.call.Result.Payload, limit)
}
