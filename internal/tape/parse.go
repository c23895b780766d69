// Package tape reads JSON in one validating pass into a flat list of nodes.
//
// Unlike encoding/json and gjson it keeps every value's byte span, never
// recurses, and copies nothing: readers walk the nodes, not the bytes.
package tape

import (
	"fmt"
	"math"
	"strings"
)

// MaxDepth is the deepest nesting that Parse accepts, so walkers may recurse.
const MaxDepth = 1000

// MaxValues is the most keys and values that Parse accepts. Each takes 16 bytes, however short its text.
const MaxValues = 12_000_000

type node struct {
	start, end uint32
	next       uint32 // the node after this one's last descendant
	kind       Kind
	escaped    bool   // of a string
	tag        uint16 // of a key
}

// Doc is one parsed JSON value. Parsing into a Doc again reuses its memory and
// invalidates its Values.
type Doc struct {
	text   string
	nodes  []node
	open   []uint32
	cursor lineCursor
	// Origin is set by whoever knows where the text came from.
	Origin Origin
	// Lenient reports NaN, Infinity or a raw control character in a string:
	// loggers write them, but they are not JSON.
	Lenient bool
}

// SyntaxError says where and why text is not JSON.
type SyntaxError struct {
	Offset int
	// Cut reports that the text ended early, so more of it might parse.
	Cut bool
	// TooDeep reports nesting beyond MaxDepth, and TooMany more than MaxValues.
	TooDeep, TooMany bool
	want             string
	found            string
}

func (e *SyntaxError) Error() string {
	switch {
	case e.Cut:
		return "the JSON is cut off"
	case e.TooMany:
		return fmt.Sprintf("the JSON holds more than %d million values", MaxValues/1_000_000)
	case e.TooDeep:
		return fmt.Sprintf("the JSON is nested more than %d levels deep", MaxDepth)
	}
	return fmt.Sprintf("expected %s, found %s", e.want, e.found)
}

func expected(want, text string, at int) *SyntaxError {
	if at >= len(text) {
		return &SyntaxError{Offset: len(text), Cut: true}
	}
	found := "the end of the line"
	if text[at] != '\n' && text[at] != '\r' {
		found = fmt.Sprintf("%q", []rune(text[at:min(at+4, len(text))])[0])
	}
	return &SyntaxError{Offset: at, want: want, found: found}
}

// Parse returns the value that makes up the whole of text, or a Value that does not exist.
func Parse(text string) Value {
	doc := new(Doc)
	if end, err := doc.ParsePrefix(text); err != nil || SkipSpace(text, end) < len(text) {
		return Value{}
	}
	return doc.Root()
}

// Root is the value last parsed.
func (d *Doc) Root() Value { return Value{doc: d} }

// ParsePrefix parses the value at the start of text and returns where it ends.
//
// Every byte of a log passes through here, so the usual tokens are read without a call.
func (d *Doc) ParsePrefix(text string) (end int, err *SyntaxError) {
	text = text[:min(len(text), math.MaxInt32)]
	d.reset(text)
	inObject, wantKey := false, false
	for at := 0; ; {
		if at = SkipSpace(text, at); at >= len(text) {
			return 0, expected("a value", text, at)
		}
		if len(d.nodes) == cap(d.nodes) && !d.grow() {
			return 0, &SyntaxError{Offset: at, TooMany: true}
		}
		switch first := text[at]; {
		case first == '"':
			start := at
			stop, escaped := skipPlain(text, at+1)
			if at = stop + 1; stop >= len(text) || text[stop] != '"' {
				if at, escaped, err = d.stringEnd(stop, escaped); err != nil {
					return 0, err
				}
			}
			n := d.add(String, start, at)
			if n.escaped = escaped; wantKey {
				d.noteKey(n, text[start+1:at-1])
				if at = SkipSpace(text, at); at >= len(text) || text[at] != ':' {
					return 0, expected("':'", text, at)
				}
				at, wantKey = at+1, false
				continue
			}
		case wantKey:
			return 0, expected("a quoted key", text, at)
		case first == '{' || first == '[':
			if len(d.open) == MaxDepth {
				return 0, &SyntaxError{Offset: at, TooDeep: true}
			}
			d.open, inObject = append(d.open, uint32(len(d.nodes))), first == '{'
			d.add(containerKind(inObject), at, 0)
			if at = SkipSpace(text, at+1); at >= len(text) || text[at] != closer(inObject) {
				wantKey = inObject
				continue
			}
		default:
			if at, err = d.bare(at); err != nil {
				return 0, err
			}
		}
		// A value has ended: read closing brackets, up to and including the next comma.
		for {
			if len(d.open) == 0 {
				return at, nil
			}
			if at = SkipSpace(text, at); at < len(text) && text[at] == ',' {
				at, wantKey = at+1, inObject
				break
			}
			if at >= len(text) || text[at] != closer(inObject) {
				return 0, expected("',' or '"+string(closer(inObject))+"'", text, at)
			}
			at++
			inObject = d.close(at)
		}
	}
}

func (d *Doc) reset(text string) {
	d.text, d.nodes, d.open, d.Lenient = text, d.nodes[:0], d.open[:0], false
	d.cursor, d.Origin = lineCursor{}, Origin{}
}

// grow makes room for more nodes, unless there are too many.
func (d *Doc) grow() bool {
	size := min(max(min(len(d.text)/12+4, 256), len(d.nodes)+len(d.nodes)/2+4), MaxValues)
	if size > len(d.nodes) {
		d.nodes = append(make([]node, 0, size), d.nodes...)
	}
	return size > len(d.nodes)
}

// add needs room. It sets the fields one by one, which is much quicker than copying a new node.
func (d *Doc) add(kind Kind, start, end int) *node {
	count := len(d.nodes) + 1
	d.nodes = d.nodes[:count]
	n := &d.nodes[count-1]
	n.start, n.end, n.next, n.kind = uint32(start), uint32(end), uint32(count), kind
	return n
}

// close ends the innermost container, and reports whether the one around it is an object.
func (d *Doc) close(end int) (inObject bool) {
	last := len(d.open) - 1
	n := &d.nodes[d.open[last]]
	n.end, n.next, d.open = uint32(end), uint32(len(d.nodes)), d.open[:last]
	return last > 0 && d.nodes[d.open[last-1]].kind == Object
}

func containerKind(isObject bool) Kind {
	if isObject {
		return Object
	}
	return Array
}

func closer(ofObject bool) byte {
	if ofObject {
		return '}'
	}
	return ']'
}

// bare reads a value that has no quotes or brackets.
func (d *Doc) bare(at int) (int, *SyntaxError) {
	switch d.text[at] {
	case 't':
		return d.word("true", True, at)
	case 'f':
		return d.word("false", False, at)
	case 'n':
		return d.word("null", Null, at)
	case 'N':
		d.Lenient = true
		return d.word("NaN", Number, at)
	}
	return d.number(at)
}

func (d *Doc) word(word string, kind Kind, at int) (int, *SyntaxError) {
	rest := d.text[at:]
	if strings.HasPrefix(rest, word) {
		d.add(kind, at, at+len(word))
		return at + len(word), nil
	}
	if strings.HasPrefix(word, rest) {
		at = len(d.text)
	}
	return 0, expected("a value", d.text, at)
}

func (d *Doc) number(start int) (int, *SyntaxError) {
	text, at := d.text, start
	if text[at] == '-' {
		at++
	}
	if at < len(text) && text[at] == 'I' {
		d.Lenient = true
		return d.word(text[start:at]+"Infinity", Number, start)
	}
	end := skipDigits(text, at)
	if end == at {
		return 0, expected("a value", text, at)
	}
	if text[at] == '0' {
		end = at + 1
	}
	if end < len(text) && text[end] == '.' {
		at = end + 1
		if end = skipDigits(text, at); end == at {
			return 0, expected("a digit", text, at)
		}
	}
	if end < len(text) && text[end]|0x20 == 'e' {
		if at = end + 1; at < len(text) && (text[at] == '+' || text[at] == '-') {
			at++
		}
		if end = skipDigits(text, at); end == at {
			return 0, expected("a digit", text, at)
		}
	}
	d.add(Number, start, end)
	return end, nil
}

func skipDigits(text string, at int) int {
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return at
}

// SkipSpace returns the first offset from at that is not JSON white space.
func SkipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r') {
		at++
	}
	return at
}
