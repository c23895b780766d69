package tape

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Kind is a JSON value's type.
type Kind uint8

// The kinds of value. Absent is the kind of a member that is not there.
const (
	Absent Kind = iota
	Null
	False
	True
	Number
	String
	Array
	Object
)

// Value is a place in a Doc. Every method works on the zero Value, which is
// Absent, so lookups can be chained without checks.
type Value struct {
	doc   *Doc
	index uint32
}

// Doc is the document that holds v.
func (v Value) Doc() *Doc { return v.doc }

// Kind is v's type.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return Absent
	}
	return v.doc.nodes[v.index].kind
}

// Exists reports that v is there and is not null.
func (v Value) Exists() bool { return v.Kind() > Null }

// Offset is where v starts in the parsed text.
func (v Value) Offset() int {
	if v.doc == nil {
		return 0
	}
	return int(v.doc.nodes[v.index].start)
}

// Raw is v as it was written. It shares the memory of the parsed text.
func (v Value) Raw() string {
	if v.doc == nil {
		return ""
	}
	n := &v.doc.nodes[v.index]
	return v.doc.text[n.start:n.end]
}

// Str is a string's content, and empty for any other kind.
func (v Value) Str() string {
	if v.Kind() != String {
		return ""
	}
	return v.doc.str(v.index)
}

func (d *Doc) str(index uint32) string {
	n := &d.nodes[index]
	inside := d.text[n.start+1 : n.end-1]
	if n.escaped {
		return Unescape(inside)
	}
	return inside
}

// Text is a string's content or any other value's JSON, and empty for null.
func (v Value) Text() string {
	switch v.Kind() {
	case Absent, Null:
		return ""
	case String:
		return v.Str()
	default:
		return v.Raw()
	}
}

// Bool reports whether v is true.
func (v Value) Bool() bool { return v.Kind() == True }

// Float reads a number, or a string that holds one.
func (v Value) Float() (float64, bool) {
	// A word is turned away early, since making an error of it costs more than parsing a number.
	if kind := v.Kind(); kind != Number && (kind != String || v.Raw()[1] > '9') {
		return 0, false
	}
	number, err := strconv.ParseFloat(v.Text(), 64)
	return number, err == nil
}

// Has reports whether an object has the member, even as null.
func (v Value) Has(key string) bool { return v.Get(key).doc != nil }

// First is the first of the named members that exists.
func (v Value) First(keys ...string) Value {
	for _, key := range keys {
		if member := v.Get(key); member.Exists() {
			return member
		}
	}
	return Value{}
}

// Items yields an array's elements with their indexes.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != Array {
			return
		}
		nodes := v.doc.nodes
		for n, i := 0, v.index+1; i < nodes[v.index].next && yield(n, Value{v.doc, i}); i = nodes[i].next {
			n++
		}
	}
}

// Members yields an object's keys and values in the order written.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.Kind() != Object {
			return
		}
		nodes := v.doc.nodes
		for i := v.index + 1; i < nodes[v.index].next; i = nodes[i+1].next {
			if !yield(v.doc.str(i), Value{v.doc, i + 1}) {
				return
			}
		}
	}
}

// At is an array's element.
func (v Value) At(index int) Value {
	for i, item := range v.Items() {
		if i == index {
			return item
		}
	}
	return Value{}
}

// Len counts an array's elements or an object's members.
func (v Value) Len() int {
	count := 0
	for range v.Items() {
		count++
	}
	for range v.Members() {
		count++
	}
	return count
}

// Canonical spells text so that equal JSON gives equal strings, whatever its
// key order, spacing, escapes and number format. Other text is only trimmed.
func Canonical(text string) string {
	if v := Parse(text); v.Kind() != Absent {
		return string(v.AppendCanonical(make([]byte, 0, len(text))))
	}
	return strings.TrimSpace(text)
}

// AppendCanonical appends v as Canonical spells it.
func (v Value) AppendCanonical(out []byte) []byte {
	switch v.Kind() {
	case String:
		return AppendQuoted(out, v.Str())
	case Number:
		// Whole numbers stay as written: long IDs exceed a float's precision.
		if number, ok := v.Float(); ok && strings.ContainsAny(v.Raw(), ".eE") {
			return strconv.AppendFloat(out, number, 'f', -1, 64)
		}
	case Array:
		out = append(out, '[')
		for i, item := range v.Items() {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.AppendCanonical(out)
		}
		return append(out, ']')
	case Object:
		return v.appendSortedMembers(out)
	}
	return append(out, v.Raw()...)
}

func (v Value) appendSortedMembers(out []byte) []byte {
	type member struct {
		key   string
		value Value
	}
	members := make([]member, 0, 8)
	for key, value := range v.Members() {
		members = append(members, member{key, value})
	}
	slices.SortStableFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	out = append(out, '{')
	for i, m := range members {
		if i > 0 {
			out = append(out, ',')
		}
		out = m.value.AppendCanonical(append(AppendQuoted(out, m.key), ':'))
	}
	return append(out, '}')
}
