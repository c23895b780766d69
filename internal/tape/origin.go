package tape

import (
	"slices"
	"strings"
)

// Origin is where a Doc's text stands in its log.
type Origin struct {
	Offset int64
	Length int
	Line   int
	// Verbatim reports that the text is the log's own bytes at Offset. Otherwise
	// it was decoded from them, and its values have no place of their own.
	Verbatim bool
	// MultiLine reports that the text has line breaks, and that they are the log's.
	MultiLine bool
}

// lineCursor remembers the last offset whose line was counted: readers mostly move forward.
type lineCursor struct{ offset, lines int }

// Origin is where v stands in the log.
func (v Value) Origin() Origin {
	if v.doc == nil {
		return Origin{}
	}
	origin := v.doc.Origin
	origin.Offset, origin.Length = v.Bounds()
	origin.Line = v.Line()
	return origin
}

// Bounds is the bytes of the log that spell v, or else those that it was decoded from.
func (v Value) Bounds() (offset int64, length int) {
	if v.doc == nil {
		return 0, 0
	}
	origin := &v.doc.Origin
	if n := &v.doc.nodes[v.index]; origin.Verbatim {
		return origin.Offset + int64(n.start), int(n.end - n.start)
	}
	return origin.Offset, origin.Length
}

// Line is the line of the log on which v starts.
func (v Value) Line() int {
	if v.doc == nil {
		return 0
	}
	if v.doc.Origin.MultiLine {
		return v.countLines()
	}
	return v.doc.Origin.Line
}

func (v Value) countLines() int {
	at, cursor := v.Offset(), &v.doc.cursor
	if at >= cursor.offset {
		cursor.lines += strings.Count(v.doc.text[cursor.offset:at], "\n")
	} else {
		cursor.lines -= strings.Count(v.doc.text[at:cursor.offset], "\n")
	}
	cursor.offset = at
	return v.doc.Origin.Line + cursor.lines
}

// Derive parses text that was decoded from v, and gives it v's place in the log.
func (v Value) Derive(text string) Value {
	derived := Parse(text)
	if derived.doc != nil {
		derived.doc.Origin = v.Origin()
		derived.doc.Origin.Verbatim, derived.doc.Origin.MultiLine = false, false
	}
	return derived
}

// Unfold is the object or array inside a string, or else v itself.
func (v Value) Unfold() Value {
	if v.Kind() != String {
		return v
	}
	text := v.Str()
	if at := SkipSpace(text, 0); at < len(text) && (text[at] == '{' || text[at] == '[') {
		if inner := v.Derive(text); inner.Exists() {
			return inner
		}
	}
	return v
}

// Locate is the value that starts at an offset of the parsed text, inside v.
func (v Value) Locate(offset int) Value {
	if v.doc == nil {
		return Value{}
	}
	nodes := v.doc.nodes[v.index:v.doc.nodes[v.index].next]
	at, found := slices.BinarySearchFunc(nodes, offset, func(n node, offset int) int { return int(n.start) - offset })
	if !found {
		return Value{}
	}
	return Value{v.doc, v.index + uint32(at)}
}

// Keep is a copy of v that stays valid when its Doc is reused, and holds no other memory.
func (v Value) Keep() Value {
	kept := Parse(strings.Clone(v.Raw()))
	if kept.doc != nil {
		kept.doc.Origin = v.Origin()
	}
	return kept
}

// Release lets go of the parsed text, and of nodes too many to be worth reusing.
func (d *Doc) Release() {
	const reusable = 1 << 14
	if d.text = ""; cap(d.nodes) > reusable {
		d.nodes = nil
	}
}
