package tape

// Readers try many keys that an object does not have. So each key is hashed as it is
// parsed, and an object's first key, which has no use for its next, holds a filter of them all.

// anyKey is the tag of a key with escapes, which may equal any other.
const anyKey = 0

// tagOf looks at only a few bytes, which is enough to tell the keys of one object apart.
func tagOf(key string) uint16 {
	if key == "" {
		return 1
	}
	return uint16(len(key)*0x9e5+int(key[0])*0x1b3+int(key[len(key)/2])*0x47+int(key[len(key)-1])*0x2d) | 1<<15
}

func filterBit(tag uint16) uint32 { return 1 << (tag & 31) }

// noteKey tags the node just added, as a key of the innermost open object.
func (d *Doc) noteKey(key *node, name string) {
	bits := ^uint32(0)
	if key.tag, key.next = anyKey, 0; !key.escaped {
		key.tag = tagOf(name)
		bits = filterBit(key.tag)
	}
	d.nodes[d.open[len(d.open)-1]+1].next |= bits
}

// Keys is a filter of some keys. It may have one that was not put in, and never lacks one that was.
type Keys uint32

// With adds a key.
func (k Keys) With(key string) Keys { return k | Keys(filterBit(tagOf(key))) }

// MayHave is false if some of the wanted keys are surely missing.
func (k Keys) MayHave(wanted Keys) bool { return k&wanted == wanted }

// Keys is the filter of an object's keys. Any other value has none.
func (v Value) Keys() Keys {
	if v.Kind() != Object || v.doc.nodes[v.index].next == v.index+1 {
		return 0
	}
	return Keys(v.doc.nodes[v.index+1].next)
}

// Get is an object's member.
func (v Value) Get(key string) Value {
	if v.doc == nil {
		return Value{}
	}
	nodes := v.doc.nodes
	object, tag := &nodes[v.index], tagOf(key)
	if object.kind != Object || object.next == v.index+1 || nodes[v.index+1].next&filterBit(tag) == 0 {
		return Value{}
	}
	for i := v.index + 1; i < object.next; i = nodes[i+1].next {
		if n := &nodes[i]; n.tag == tag && v.doc.text[n.start+1:n.end-1] == key || n.tag == anyKey && v.doc.str(i) == key {
			return Value{v.doc, i + 1}
		}
	}
	return Value{}
}
