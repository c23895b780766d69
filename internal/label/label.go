// Package label names calls by what tells them apart from their neighbours, and results by what they say.
package label

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

const (
	maxLabel  = 160
	maxFields = 32
)

// Call is a tool's name and the text of its arguments. Calls that were issued together have the same Batch.
type Call struct {
	Tool, Arguments string
	Batch           int32
}

type field struct {
	path, value string
	isFigure    bool // a number, a boolean or null
}

func (f field) name() string {
	return strings.TrimRight(f.path[strings.LastIndexByte(f.path, 0)+1:], "\x01")
}

// peers are the calls that one is compared with: those of its tool in its batch, or else those that are alone in theirs.
type peers struct {
	tool  string
	batch int32
}

const (
	alone = -1
	// fewestAlone is how many calls of different batches must share something for it to be a habit.
	fewestAlone = 3
)

func peersOf(calls []Call) (of []peers, sizes map[peers]int) {
	inBatch := map[peers]int{}
	for _, call := range calls {
		inBatch[peers{call.Tool, call.Batch}]++
	}
	sizes = map[peers]int{}
	for _, call := range calls {
		group := peers{call.Tool, call.Batch}
		if inBatch[group] == 1 {
			group.batch = alone
		}
		of = append(of, group)
		sizes[group]++
	}
	return of, sizes
}

// Arguments gives each call the argument values that tell it from its peers, or all its values
// if none do. An edit is named by its file and its lines. Labels are one line, and safe to print.
func Arguments(calls []Call) []string {
	type heldField struct {
		peers
		field
	}
	groups, sizes := peersOf(calls)
	labels, fields, holders := make([]string, len(calls)), make([][]field, len(calls)), map[heldField]int{}
	for i, call := range calls {
		fields[i] = fieldsOf(call.Arguments)
		if e, isEdit := editIn(fields[i]); isEdit {
			labels[i], fields[i] = e.String(), nil
		}
		for _, f := range fields[i] {
			holders[heldField{groups[i], f}]++
		}
	}
	for i, group := range groups {
		var telling []field
		for n, f := range fields[i] {
			held := holders[heldField{group, f}]
			isShared := held >= sizes[group]
			if group.batch == alone {
				// The first value is what the call is about, however often it comes.
				isShared = n > 0 && held >= fewestAlone && 2*held > sizes[group]
			}
			if !isShared {
				telling = append(telling, f)
			}
		}
		if telling != nil {
			fields[i] = telling
		}
	}
	trimSharedStarts(groups, fields)
	for i := range calls {
		labels[i] += spell(fields[i])
	}
	return labels
}

// fieldsOf lists the values of some arguments. Texts come first, and last the switches, which say least.
func fieldsOf(arguments string) []field {
	v := tape.Parse(arguments)
	switch {
	case arguments == "" || arguments == "null":
		return nil
	case !v.Exists():
		return []field{{value: withoutChangeOfFolder(arguments)}}
	}
	rank := func(f field) int {
		switch {
		case !f.isFigure:
			return 0
		case strings.HasSuffix(f.value, "=true") || strings.HasSuffix(f.value, "=false"):
			return 2
		}
		return 1
	}
	fields := flatten(nil, "", v)
	slices.SortStableFunc(fields, func(a, b field) int { return rank(a) - rank(b) })
	return fields
}

// trimSharedStarts cuts from one argument's values the long start that they all
// share, such as a folder or the head of a query, which would hide where they differ.
func trimSharedStarts(groups []peers, fields [][]field) {
	const worthCutting, separators = 16, ` /\`
	type argument struct {
		peers
		path string
	}
	values := map[argument][]string{}
	for i, group := range groups {
		for _, f := range fields[i] {
			key := argument{group, f.path}
			values[key] = append(values[key], f.value)
		}
	}
	cuts := map[argument]int{}
	for key, list := range values {
		if key.batch == alone && len(list) < fewestAlone {
			continue
		}
		shared, _ := sharedPrefix(list)
		// Every value keeps a word, even one that is all prefix.
		start := list[0][:shared]
		if slices.Contains(list, start) {
			start = strings.TrimRight(start, separators)
		}
		cuts[key] = strings.LastIndexAny(start, separators) + 1
	}
	for i, group := range groups {
		for n, f := range fields[i] {
			if cut := cuts[argument{group, f.path}]; cut >= worthCutting {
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
			fields = append(fields, field{path: path, value: withoutChangeOfFolder(text)})
		}
	case v.Exists():
		// A bare number or boolean says little without its name.
		f := field{path: path, isFigure: true}
		f.value = strings.TrimPrefix(f.name()+"="+v.Raw(), "=")
		fields = append(fields, f)
	}
	return fields
}

func spell(fields []field) string {
	var values []string
	for _, f := range fields {
		values = append(values, shortenPaths(plain.Excerpt(f.value, 2*maxLabel)))
	}
	return plain.Excerpt(strings.Join(values, ", "), maxLabel)
}

// changeOfFolder opens a command, and says only where it ran.
var changeOfFolder = lazy.Regexp(`^cd (?:"[^"]*"|\S+) && `)

func withoutChangeOfFolder(command string) string {
	return command[len(changeOfFolder.FindString(command)):]
}

// Squeeze drops the folders from a label's paths, if it has more than width characters.
func Squeeze(label string, width int) string {
	if utf8.RuneCountInString(label) <= width || !strings.Contains(label, "/") {
		return label
	}
	words := strings.Split(label, " ")
	for i, word := range words {
		const shortestFolder = 4
		folder, file := path.Split(word)
		if len(folder) >= shortestFolder && path.Ext(file) != "" && !strings.ContainsAny(folder, `:*'"=`) {
			words[i] = "…/" + file
		}
	}
	return strings.Join(words, " ")
}

// longPath matches a path of four parts or more, alone or as a word of a command.
var longPath = lazy.Regexp(`(?:^|[ "'=])(?:…|~)?(?:/[^/ "']+){4,}`)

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
	heads, tails := headsOf(ids, width), make([]string, len(ids))
	for i, id := range ids {
		runes := []rune(id)
		tails[i] = plain.Line(string(runes[max(0, len(runes)-width):]))
	}
	// IDs that are counted up or hold a time vary at their end. Random ones may clash by chance.
	if 4*countDistinct(heads) <= 3*countDistinct(tails) {
		return tails
	}
	return heads
}

func countDistinct(texts []string) int {
	return len(slices.Compact(slices.Sorted(slices.Values(texts))))
}

// headsOf cuts each ID from where the IDs begin to differ.
func headsOf(ids []string, width int) []string {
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
