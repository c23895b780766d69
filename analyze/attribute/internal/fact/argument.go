package fact

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Argument is a string or number anywhere in a call's arguments, and the nearest key above it.
type Argument struct{ Key, Value string }

// Arguments are those of one call.
type Arguments []Argument

// Longer arguments and values are content, such as a file to write, and name nothing.
const (
	LongestArguments = 8 << 10
	longestValue     = 400
	mostArguments    = 48
)

// AppendArguments takes JSON, or else the text as one argument. It parses into doc.
func AppendArguments(list Arguments, doc *tape.Doc, text string) Arguments {
	if end, err := doc.ParsePrefix(text); err == nil && tape.SkipSpace(text, end) == len(text) {
		return appendValues(list, len(list)+mostArguments, "", doc.Root())
	}
	text = strings.TrimSpace(text)
	if text == "" || len(text) > longestValue {
		return list
	}
	return append(list, Argument{"", text})
}

func appendValues(list Arguments, most int, key string, v tape.Value) Arguments {
	switch v.Kind() {
	case tape.Object:
		for name, member := range v.Members() {
			list = appendValues(list, most, name, member)
		}
	case tape.Array:
		for _, item := range v.Items() {
			list = appendValues(list, most, key, item)
		}
	case tape.String, tape.Number:
		if len(list) < most && len(v.Raw()) <= longestValue && v.Raw() != `""` {
			list = append(list, Argument{key, v.Text()})
		}
	}
	return list
}

// Pass reports whether the value is among the arguments, under any key.
func (list Arguments) Pass(value string) bool {
	for _, a := range list {
		if a.Value == value {
			return true
		}
	}
	return false
}

// IsSetting recognises an argument that says how a tool should work, and not what on.
func (a Argument) IsSetting() bool {
	switch a.Key {
	case "limit", "offset", "timeout", "count", "page_size", "per_page", "top_k", "cursor", "page_token", "pageToken", "output_mode":
		return true
	}
	return strings.HasPrefix(a.Key, "max") || strings.HasPrefix(a.Key, "-") || strings.HasSuffix(a.Key, "_ms") || strings.HasSuffix(a.Key, "_limit")
}

// IsListed reports whether an argument is one of a list.
func (list Arguments) IsListed(i int) bool {
	return i > 0 && list[i-1].Key == list[i].Key || i+1 < len(list) && list[i+1].Key == list[i].Key
}
