// Package literal turns what programs print of a value, and what people type, into JSON:
// Python's repr, Node's inspect, and JSON with comments or trailing commas. One grammar reads them all.
package literal

import (
	"errors"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// ClassKey is the member that holds the class of an object printed as Name(field=value) or Name { field: value }.
const ClassKey = "__class__"

// The ways in which text is not a literal.
var (
	ErrCut    = errors.New("the value is cut off")
	ErrSyntax = errors.New("not a printed value")
)

// Value is a literal that has been read.
type Value struct {
	// JSON keeps the line breaks between tokens, so line numbers stay true.
	JSON string
	// End is where the literal ends in the text, or where it breaks.
	End   int
	Holes []Hole
}

// Read converts the value at the start of text.
func Read(text string) (Value, error) {
	r := reader{text: text}
	return r.finish(r.value())
}

type reader struct {
	text  string
	at    int
	out   []byte
	depth int
	keys  []string // of the members around the value being read
	holes []Hole
}

func (r *reader) finish(isWhole bool) (Value, error) {
	switch {
	case isWhole:
		return Value{string(r.out), r.at, r.holes}, nil
	case r.at >= len(r.text):
		return Value{End: len(r.text)}, ErrCut
	}
	return Value{End: r.at}, ErrSyntax
}

func (r *reader) rest() string { return r.text[r.at:] }

func (r *reader) write(json string) { r.out = append(r.out, json...) }

func (r *reader) writeString(text string) { r.out = tape.AppendQuoted(r.out, text) }

// take moves past a token, if it comes next.
func (r *reader) take(token string) bool {
	found := strings.HasPrefix(r.rest(), token)
	if found {
		r.at += len(token)
	}
	return found
}

func (r *reader) value() bool {
	if r.depth >= tape.MaxDepth {
		return false
	}
	r.depth++
	defer func() { r.depth-- }()
	switch first := r.peek(); {
	case first == '{':
		return r.braced("")
	case first == '[':
		return r.bracketed()
	case first == '(':
		return r.parenthesised()
	case first == '<':
		return r.angled()
	case r.startsString():
		return r.strings()
	}
	return r.atom()
}

// sequence converts elements with commas between them, from the bracket at r.at to its closer.
// The JSON has been opened, and isEmpty tells whether it has an element yet.
func (r *reader) sequence(closer byte, isEmpty bool, element func() bool) bool {
	r.at++
	for isFirst := true; ; isFirst = false {
		start := r.at
		next := r.peek()
		r.noteComment(start, isFirst && next == closer, closer)
		if next == closer {
			r.at++
			return true
		}
		if r.takeEllipsis(closer) || next == '[' && r.match(hiddenLength) != "" {
			r.peek()
			r.take(",")
			continue
		}
		if !isEmpty {
			r.write(",")
		}
		isEmpty = false
		if !element() {
			return false
		}
		start = r.at
		next = r.peek()
		r.noteComment(start, false, closer)
		if !r.take(",") && next != closer && ellipsis(r.nearby()) == "" {
			return false
		}
	}
}

func (r *reader) list(closer byte) bool {
	r.write("[")
	isWhole := r.sequence(closer, true, r.value)
	r.write("]")
	return isWhole
}

// hiddenLength is what Node's %o adds to a list.
var hiddenLength = lazy.Regexp(`^\[length\]: \d+`)

func (r *reader) object(class string, closer byte, member func() bool) bool {
	r.write("{")
	if class == "Map" || class == "Object" {
		class = "" // It says nothing, and would be taken for data.
	}
	if class != "" {
		r.write(`"` + ClassKey + `":`)
		r.writeString(class)
	}
	isWhole := r.sequence(closer, class == "", member)
	r.write("}")
	return isWhole
}

// braced is an object, or else a list: of a set's elements, or of a map's keys and values if those keys are no text.
func (r *reader) braced(class string) bool {
	ahead := reader{text: r.text, at: r.at + 1}
	first := ahead.peek()
	_, hasKey := ahead.key()
	next := ahead.peek()
	isObject := hasKey && (next == ':' || next == '=') || first == '}' || next == 0 || ellipsis(ahead.nearby()) != ""
	// Only Python's sets have no class, and any more than text in those is not worth taking prose for one.
	if isObject || class == "" && (!hasKey || next != ',' && next != '}' || first != '\'' && first-'0' > 9) {
		return r.object(class, '}', r.member)
	}
	r.write("[")
	isWhole := r.sequence('}', true, r.entry)
	r.write("]")
	return isWhole
}

// entry is an element of a set, or a key with its value.
func (r *reader) entry() bool {
	if !r.value() {
		return false
	}
	r.peek()
	if !r.take("=>") {
		return true
	}
	r.write(",")
	return r.value()
}

func (r *reader) member() bool {
	key, found := r.key()
	if !found {
		return false
	}
	r.peek()
	return (r.take(":") || r.take("=>")) && r.valueOf(key)
}

// key is a string, a bare word, or one of Node's in brackets, such as [Symbol(id)].
func (r *reader) key() (_ string, found bool) {
	switch {
	case r.startsString():
		text, closed := r.appendString(nil)
		return string(text), closed
	case strings.HasPrefix(r.rest(), "["), strings.HasPrefix(r.rest(), "Symbol("):
		key := r.match(symbolKey)
		return key, key != ""
	case strings.HasPrefix(r.rest(), "<") && r.match(enumStart) != "":
		r.skipColours()
		key := r.word()
		if r.startsString() {
			text, _ := r.appendString(nil)
			key = string(text)
		}
		return key, r.take(">")
	}
	r.take(":") // as Ruby writes a symbol
	key := r.word()
	return key, key != ""
}

func (r *reader) valueOf(key string) bool {
	r.writeString(key)
	r.write(":")
	r.keys = append(r.keys, key)
	isWhole := r.value()
	r.keys = r.keys[:len(r.keys)-1]
	return isWhole
}

// parenthesised is a tuple, or a string that pprint broke into lines.
func (r *reader) parenthesised() bool {
	start := *r
	r.at++
	r.peek()
	if r.startsString() && r.strings() && r.peek() == ')' {
		r.at++
		return true
	}
	*r = start
	return r.list(')')
}

// call converts Name(field=value). Arguments without a name are numbered.
func (r *reader) call(class string) bool {
	position := 0
	return r.object(class, ')', func() bool {
		name := r.fieldName()
		if name == "" {
			name = strconv.Itoa(position)
			position++
		}
		if name == "0" && takesContentFirst(class) {
			name = "content"
		}
		return r.valueOf(name)
	})
}

// takesContentFirst spots the classes that people write as HumanMessage("Hi").
func takesContentFirst(class string) bool { return strings.HasSuffix(class, "Message") }

// fieldName moves past "name=", if that comes next.
func (r *reader) fieldName() string {
	start := r.at
	name := r.word()
	r.skipColours()
	if name == "" || !r.take("=") {
		r.at = start
		return ""
	}
	return name
}

func (r *reader) word() string {
	start := r.at
	for r.at < len(r.text) && isWordByte(r.text[r.at]) {
		r.at++
	}
	return r.text[start:r.at]
}

func isWordByte(b byte) bool {
	return b|0x20-'a' < 26 || b-'0' < 10 || b == '_' || b == '.' || b == '-' || b == '+' || b == '$'
}

func isCapital(b byte) bool { return b-'A' < 26 }
