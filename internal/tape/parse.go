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
	escaped    bool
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
func (d *Doc) ParsePrefix(text string) (end int, err *SyntaxError) {
	text = text[:min(len(text), math.MaxInt32)]
	if d.nodes == nil {
		d.nodes = make([]node, 0, min(len(text)/12+4, 256))
	}
	d.text, d.nodes, d.open, d.Lenient = text, d.nodes[:0], d.open[:0], false
	d.cursor, d.Origin = lineCursor{}, Origin{}
	at := 0
	for {
		if len(d.nodes) > MaxValues {
			return 0, &SyntaxError{Offset: at, TooMany: true}
		}
		var complete bool
		if at, complete, err = d.value(SkipSpace(text, at)); err != nil {
			return 0, err
		}
		if complete {
			if at, err = d.closeContainers(at); err != nil || len(d.open) == 0 {
				return at, err
			}
		}
		if d.nodes[d.open[len(d.open)-1]].kind == Object {
			if at, err = d.key(SkipSpace(text, at)); err != nil {
				return 0, err
			}
		}
	}
}

// value reads a scalar or an empty container, or else opens a container.
func (d *Doc) value(at int) (end int, complete bool, err *SyntaxError) {
	text := d.text
	if at >= len(text) {
		return 0, false, expected("a value", text, at)
	}
	switch first := text[at]; first {
	case '"':
		end, err = d.quoted(at)
	case '{', '[':
		kind := Object
		if first == '[' {
			kind = Array
		}
		if end = SkipSpace(text, at+1); end < len(text) && text[end] == closer(kind) {
			d.add(kind, at, end+1, false)
			return end + 1, true, nil
		}
		if len(d.open) == MaxDepth {
			return 0, false, &SyntaxError{Offset: at, TooDeep: true}
		}
		d.open = append(d.open, uint32(len(d.nodes)))
		d.add(kind, at, 0, false)
		return end, false, nil
	case 't':
		end, err = d.word("true", True, at)
	case 'f':
		end, err = d.word("false", False, at)
	case 'n':
		end, err = d.word("null", Null, at)
	case 'N':
		d.Lenient = true
		end, err = d.word("NaN", Number, at)
	default:
		end, err = d.number(at)
	}
	return end, true, err
}

// closeContainers reads closing brackets, up to and including the next comma.
func (d *Doc) closeContainers(at int) (int, *SyntaxError) {
	for len(d.open) > 0 {
		parent := &d.nodes[d.open[len(d.open)-1]]
		at = SkipSpace(d.text, at)
		if at < len(d.text) && d.text[at] == ',' {
			return at + 1, nil
		}
		if at >= len(d.text) || d.text[at] != closer(parent.kind) {
			return 0, expected(fmt.Sprintf("',' or '%c'", closer(parent.kind)), d.text, at)
		}
		at++
		parent.end, parent.next = uint32(at), uint32(len(d.nodes))
		d.open = d.open[:len(d.open)-1]
	}
	return at, nil
}

func closer(kind Kind) byte {
	if kind == Array {
		return ']'
	}
	return '}'
}

func (d *Doc) key(at int) (int, *SyntaxError) {
	if at >= len(d.text) || d.text[at] != '"' {
		return 0, expected("a quoted key", d.text, at)
	}
	at, err := d.quoted(at)
	if err != nil {
		return 0, err
	}
	d.noteKey()
	if at = SkipSpace(d.text, at); at >= len(d.text) || d.text[at] != ':' {
		return 0, expected("':'", d.text, at)
	}
	return at + 1, nil
}

func (d *Doc) add(kind Kind, start, end int, escaped bool) {
	d.nodes = append(d.nodes, node{uint32(start), uint32(end), uint32(len(d.nodes) + 1), kind, escaped, anyKey})
}

func (d *Doc) word(word string, kind Kind, at int) (int, *SyntaxError) {
	rest := d.text[at:]
	if strings.HasPrefix(rest, word) {
		d.add(kind, at, at+len(word), false)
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
	d.add(Number, start, end, false)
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
