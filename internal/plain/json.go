package plain

import (
	"bytes"
	"fmt"
	"unicode"
	"unicode/utf8"
)

// AppendJSON appends valid JSON, escaping the characters that JSON allows but a terminal or a CI runner would obey.
func AppendJSON(out, json []byte) []byte {
	if bytes.Contains(json, inlineCommand) {
		json = bytes.ReplaceAll(json, inlineCommand, []byte(`##\u005b`))
	}
	start := 0
	for at := 0; at < len(json); {
		if json[at] < 0x7f {
			at++
			continue
		}
		r, size := utf8.DecodeRune(json[at:])
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			out, start = fmt.Appendf(append(out, json[start:at]...), `\u%04x`, r), at+size
		}
		at += size
	}
	return append(out, json[start:]...)
}
