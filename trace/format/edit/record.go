package edit

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// record is a message of a list, or a line, and what is to become of it.
type record struct {
	start     int
	value     tape.Value
	holder    tape.Value
	inBlocks  bool
	changes   map[tape.Value]string // of the holder or of its blocks; empty to remove
	front     []string              // blocks to put first
	followers []string              // records to put after it
	edited    string                // all of it, once its links are changed too
	renamed   []renaming
	calls     map[string]tape.Value // its blocks by ID, filled on demand
}

func (e *Editor) recordAt(s *spelling, place trace.Place) (*record, error) {
	start, length := place.Record.Bounds()
	r := e.parse(s, int(start))
	switch {
	case r == nil || len(r.value.Raw()) != length:
		return nil, errNotJSON
	case r.holder.Has("role") || r.holder.Has("type"):
		return r, nil
	case r.holder.Has("output") || r.holder.Has("choices"):
		return nil, errResponse
	}
	return nil, errNotJSON
}

// callWithID is the block that has the ID, or else the holder.
func (r *record) callWithID(id string) tape.Value {
	if !r.content().Exists() {
		return r.holder
	}
	if r.calls == nil {
		r.calls = map[string]tape.Value{}
		for _, block := range r.content().Items() {
			r.calls[block.Get("id").Text()] = block
		}
	}
	return r.calls[id]
}

func (e *Editor) parse(s *spelling, start int) *record {
	if r := e.records[start]; r != nil {
		return r
	}
	doc := new(tape.Doc)
	if _, err := doc.ParsePrefix(e.text[start:]); err != nil {
		return nil
	}
	r := &record{start: start, value: doc.Root(), holder: s.holder(doc.Root())}
	r.inBlocks = s.inBlocks && r.holder.Get("role").Str() != "tool"
	e.records[start] = r
	return r
}

func (e *Editor) recordAfter(s *spelling, r *record) *record {
	return e.parse(s, len(e.text)-len(strings.TrimLeft(e.text[r.end():], ", \t\r\n")))
}

func (r *record) end() int { return r.start + len(r.value.Raw()) }

// content is the list of blocks, in a format that has one.
func (r *record) content() tape.Value {
	if content := r.holder.Get("content"); r.inBlocks && content.Kind() == tape.Array {
		return content
	}
	return tape.Value{}
}

func (r *record) takesResults() bool {
	return r.content().Exists() && r.holder.Get("role").Str() == "user"
}

func (r *record) holdsOnly(own tape.Value) bool {
	return own == r.holder || !r.content().At(1).Exists()
}

func (r *record) isUntouched() bool {
	return r.changes == nil && r.front == nil && r.followers == nil && r.edited == ""
}

func (r *record) replace(own tape.Value, json string) {
	if r.changes == nil {
		r.changes = map[tape.Value]string{}
	}
	r.changes[own] = json
}

// with is the record with one of its values replaced.
func (r *record) with(old tape.Value, json string) string {
	raw := r.value.Raw()
	return raw[:old.Offset()] + json + raw[old.Offset()+len(old.Raw()):]
}

// blockSeparator keeps the indentation of the content.
func (r *record) blockSeparator() string {
	content := r.content()
	if second := content.At(1); second.Exists() {
		return r.value.Raw()[content.At(0).Offset()+len(content.At(0).Raw()) : second.Offset()]
	}
	return "," + content.Raw()[1:tape.SkipSpace(content.Raw(), 1)]
}

// result is what the record has become, or empty if nothing is left of it.
func (r *record) result() string {
	json, changed := r.changes[r.holder]
	switch content := r.content(); {
	case r.edited != "":
		return r.edited
	case changed && json == "":
		return ""
	case changed:
		return r.with(r.holder, json)
	case r.changes == nil && r.front == nil:
		return r.value.Raw()
	default:
		blocks := slices.Clone(r.front)
		for _, block := range content.Items() {
			if json, changed := r.changes[block]; !changed {
				blocks = append(blocks, block.Raw())
			} else if json != "" {
				blocks = append(blocks, json)
			}
		}
		if len(blocks) == 0 {
			return ""
		}
		raw := content.Raw()
		opening, closing := raw[:tape.SkipSpace(raw, 1)], raw[max(tape.SkipSpace(raw, 1), len(strings.TrimRight(raw[:len(raw)-1], " \t\r\n"))):]
		return r.with(content, opening+strings.Join(blocks, r.blockSeparator())+closing)
	}
}

// startsLine reports a record that is a line of its own, behind a logger's prefix or not, and no element of a list.
func (e *Editor) startsLine(r *record) bool {
	after := strings.TrimLeft(e.text[r.end():], " \t\r\n")
	return after == "" || !strings.ContainsRune(",]}", rune(after[0]))
}

// Text is the log with all the changes made.
func (e *Editor) Text() string {
	e.relink()
	var out []byte
	at := 0
	for _, start := range slices.Sorted(maps.Keys(e.records)) {
		r := e.records[start]
		if r.isUntouched() {
			continue
		}
		out, at = append(out, e.text[at:start]...), r.end()
		if json := r.result(); json != "" {
			out = append(out, json...)
			for _, follower := range r.followers {
				out = append(append(out, e.separator(r)...), follower...)
			}
		} else {
			out, at = e.closeUp(out, r)
		}
	}
	return string(append(out, e.text[at:]...))
}

func (e *Editor) separator(r *record) string {
	if !e.startsLine(r) {
		return "," + e.text[len(strings.TrimRight(e.text[:r.start], " \t\r\n")):r.start]
	} else if strings.HasPrefix(e.text[r.end():], "\r") {
		return "\r\n"
	}
	return "\n"
}

// closeUp drops the comma or the line of a record that is gone, and returns where the text goes on.
func (e *Editor) closeUp(out []byte, gone *record) (_ []byte, resume int) {
	after := e.text[gone.end():]
	if e.startsLine(gone) {
		lineStart := bytes.LastIndexByte(out, '\n') + 1
		rest, _, _ := strings.Cut(after, "\n")
		if strings.TrimSpace(rest) != "" || bytes.HasSuffix(out, []byte("}")) {
			return out, gone.end()
		}
		return out[:lineStart], min(len(e.text), gone.end()+len(rest)+1)
	}
	if before := bytes.TrimRight(out, " \t\r\n"); bytes.HasSuffix(before, []byte(",")) {
		return before[:len(before)-1], gone.end()
	}
	return out, len(e.text) - len(strings.TrimLeft(after, ", \t\r\n"))
}
