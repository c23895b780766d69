package outline

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// longestName is the size of the longest member that can say what its object is about.
const longestName = 64

// value adds a JSON value, with its key if that stands between start and the value.
// Offsets within the value count from base. It returns the sentence that stands for it.
func (o *Outline) value(v tape.Value, base, start int, at place) int32 {
	o.line++
	raw := v.Raw()
	offset := base + v.Offset()
	switch kind := v.Kind(); {
	case kind == tape.Object || kind == tape.Array:
		key := o.whole(start, offset, at)
		o.members(v, base, key)
		return key
	case kind == tape.String && (len(raw) > longestName || strings.Contains(raw, `\n`)):
		key := o.whole(start, offset, at)
		return o.prose(offset+1, offset+len(raw)-1, `\n`, place{key, None, Apart})
	}
	member := o.whole(start, offset+len(raw), at)
	if at.under != None && o.isRecord(at.under) {
		o.Sentences[member].Record = at.under
	}
	return member
}

func (o *Outline) isRecord(sentence int32) bool {
	s := &o.Sentences[sentence]
	return s.Start == s.End && o.text[s.Start] == '{'
}

func (o *Outline) members(v tape.Value, base int, key int32) {
	start := base + v.Offset()
	at := place{key, None, Apart}
	add := func(member tape.Value) {
		if start = tape.SkipSpace(o.text, start); o.text[start] == ',' {
			start = tape.SkipSpace(o.text, start+1)
		}
		if last := o.value(member, base, start, at); v.Kind() == tape.Object || member.Kind() == tape.String {
			at.before = last
		}
		start = base + member.Offset() + len(member.Raw())
	}
	if v.Kind() == tape.Object {
		at.under = o.whole(start, start, at)
	}
	start++
	for _, member := range v.Members() {
		add(member)
	}
	for _, item := range v.Items() {
		add(item)
	}
}
