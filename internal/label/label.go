// Package label names calls by what tells them apart from their neighbours, and results by what they say.
package label

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

const (
	maxLabel  = 160
	maxFields = 32
)

// Call is a tool's name and the text of its arguments.
type Call struct{ Tool, Arguments string }

type field struct{ path, value string }

// Arguments gives each call the argument values that differ among the calls of
// its tool, or all its values if none do. Labels are one line, and safe to print.
func Arguments(calls []Call) []string {
	type toolField struct {
		tool string
		field
	}
	fields := make([][]field, len(calls))
	callsOf, holders := map[string]int{}, map[toolField]int{}
	for i, call := range calls {
		text := call.Arguments
		if v := tape.Parse(text); v.Exists() {
			fields[i] = flatten(nil, "", v)
		} else if text != "null" {
			fields[i] = []field{{"", text}}
		}
		callsOf[call.Tool]++
		for _, f := range fields[i] {
			holders[toolField{call.Tool, f}]++
		}
	}
	labels := make([]string, len(calls))
	for i, call := range calls {
		var telling []field
		for _, f := range fields[i] {
			if holders[toolField{call.Tool, f}] < callsOf[call.Tool] {
				telling = append(telling, f)
			}
		}
		if telling == nil {
			telling = fields[i]
		}
		fields[i] = telling
	}
	trimSharedStarts(calls, fields)
	for i := range calls {
		labels[i] = spell(fields[i])
	}
	return labels
}

// trimSharedStarts cuts from one argument's values the long start that they all
// share, such as a folder or the head of a query, which would hide where they differ.
func trimSharedStarts(calls []Call, fields [][]field) {
	const worthCutting, separators = 16, ` /\`
	type argument struct{ tool, path string }
	values := map[argument][]string{}
	for i, call := range calls {
		for _, f := range fields[i] {
			key := argument{call.Tool, f.path}
			values[key] = append(values[key], f.value)
		}
	}
	cuts := map[argument]int{}
	for key, list := range values {
		shared, _ := sharedPrefix(list)
		// Every value keeps a word, even one that is all prefix.
		start := list[0][:shared]
		if slices.Contains(list, start) {
			start = strings.TrimRight(start, separators)
		}
		cuts[key] = strings.LastIndexAny(start, separators) + 1
	}
	for i, call := range calls {
		for n, f := range fields[i] {
			if cut := cuts[argument{call.Tool, f.path}]; cut >= worthCutting {
				fields[i][n].value = "…" + f.value[cut-1:]
			}
		}
	}
}

func flatten(fields []field, path string, v tape.Value) []field {
	switch {
	case len(fields) >= maxFields:
	case v.Kind() == tape.Object:
		for key, member := range v.Members() {
			fields = flatten(fields, path+"\x00"+key, member)
		}
	case v.Kind() == tape.Array:
		for _, item := range v.Items() {
			fields = flatten(fields, path+"\x01", item)
		}
	case v.Kind() == tape.String:
		if text := v.Str(); text != "" {
			fields = append(fields, field{path, text})
		}
	case v.Exists():
		// A bare number or boolean says little without its name.
		name := strings.TrimRight(path[strings.LastIndexByte(path, 0)+1:], "\x01")
		fields = append(fields, field{path, strings.TrimPrefix(name+"="+v.Raw(), "=")})
	}
	return fields
}

func spell(fields []field) string {
	var values, switches []string
	for _, f := range fields {
		value := shortenPaths(plain.Excerpt(f.value, 4*maxLabel))
		// A switch says least of what a call is about, so it is the first to be cut off.
		if strings.HasSuffix(value, "=true") || strings.HasSuffix(value, "=false") {
			switches = append(switches, value)
		} else {
			values = append(values, value)
		}
	}
	return plain.Excerpt(strings.Join(append(values, switches...), ", "), maxLabel)
}

// longPath matches a path of four parts or more, alone or as a word of a command.
var longPath = regexp.MustCompile(`(?:^|[ "'=])(?:…|~)?(?:/[^/ "']+){4,}`)

func shortenPaths(text string) string {
	if strings.Count(text, "/") < 4 {
		return text
	}
	return longPath.ReplaceAllStringFunc(text, shortenPath)
}

// shortenPath keeps the end of a long path, which is the part that names the file.
func shortenPath(match string) string {
	const long = 32
	if len(match) <= long {
		return match
	}
	before, parts := match[:strings.IndexAny(match, "…~/")], strings.Split(match, "/")
	return before + "…/" + strings.Join(parts[len(parts)-2:], "/")
}

// IDs cuts each ID down to about width characters, from the part that tells it
// from the others. Labels are safe to print.
func IDs(ids []string, width int) []string {
	shared, distinct := sharedPrefix(ids)
	labels := make([]string, len(ids))
	for i, id := range ids {
		runes := []rune(id)
		if len(runes) > width {
			from := utf8.RuneCountInString(id[:min(shared, len(id))])
			if !distinct {
				from = utf8.RuneCountInString(id[:strings.IndexByte(id, '_')+1])
			}
			// Shared characters fill what room is left, but never those of a kind such as "call_".
			if filled := len(runes) - width; filled < from {
				from = min(from, max(filled, utf8.RuneCountInString(id[:strings.IndexByte(id, '_')+1])))
			}
			if from == len(runes) {
				from -= width
			}
			runes = runes[from:min(len(runes), from+width)]
		}
		labels[i] = plain.Line(string(runes))
	}
	return labels
}

// sharedPrefix is the length of the prefix that all non-empty IDs share, if any two differ.
func sharedPrefix(ids []string) (length int, distinct bool) {
	first := ""
	for _, id := range ids {
		if first == "" {
			first, length = id, len(id)
		}
		if id == "" || id == first {
			continue
		}
		same := 0
		for same < min(length, len(id)) && id[same] == first[same] {
			same++
		}
		length, distinct = same, true
	}
	if !distinct {
		return 0, false
	}
	return length, true
}
