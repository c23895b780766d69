package tape

import "strings"

// Origin is where a Doc's text stands in its log.
type Origin struct {
	Offset int64
	Length int
	Line   int
	// Verbatim reports that the text is the log's own bytes at Offset. Otherwise
	// it was decoded from them, and its values have no place of their own.
	Verbatim  bool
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
	if !origin.Verbatim {
		return origin
	}
	at := v.Offset()
	origin.Offset, origin.Length = origin.Offset+int64(at), len(v.Raw())
	if cursor := &v.doc.cursor; origin.MultiLine {
		if at >= cursor.offset {
			cursor.lines += strings.Count(v.doc.text[cursor.offset:at], "\n")
		} else {
			cursor.lines -= strings.Count(v.doc.text[at:cursor.offset], "\n")
		}
		cursor.offset = at
		origin.Line += cursor.lines
	}
	return origin
}

// Derive parses text that was decoded from v, and gives it v's place in the log.
func (v Value) Derive(text string) Value {
	derived := Parse(text)
	if derived.doc != nil {
		derived.doc.Origin = v.Origin()
		derived.doc.Origin.Verbatim = false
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
