package contract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// difference is a field that is not as expected.
type difference struct {
	path      string
	want, got tape.Value
}

func (s *selector) differences(got tape.Value) []difference {
	if s.arguments.Kind() == tape.Absent {
		return nil
	}
	return s.compare(nil, "", s.arguments, got)
}

func (s *selector) compare(found []difference, path string, want, got tape.Value) []difference {
	inside := func(key string) string { return strings.TrimPrefix(path+"."+key, ".") }
	switch {
	case s.ignores(path):
	case want.Kind() == tape.Object && got.Kind() == tape.Object:
		for key, value := range want.Members() {
			found = s.compare(found, inside(key), value, got.Get(key))
		}
		for key, value := range got.Members() {
			if !s.subset && !want.Has(key) {
				found = s.compare(found, inside(key), tape.Value{}, value)
			}
		}
	case want.Kind() == tape.Array && got.Kind() == tape.Array && want.Len() == got.Len():
		var items []tape.Value
		for _, item := range got.Items() {
			items = append(items, item)
		}
		for i, item := range want.Items() {
			found = s.compare(found, inside(strconv.Itoa(i)), item, items[i])
		}
	case want.Raw() != got.Raw() && string(want.AppendCanonical(nil)) != string(got.AppendCanonical(nil)):
		found = append(found, difference{path, want, got})
	}
	return found
}

// ignores matches a path against the ignored ones, in which * stands for any one key or index.
func (s *selector) ignores(path string) bool {
	return path != "" && slices.ContainsFunc(s.ignored, func(pattern string) bool {
		return slices.EqualFunc(strings.Split(pattern, "."), strings.Split(path, "."), func(a, b string) bool { return a == "*" || a == b })
	})
}

// spell words the first few differences, with instead between what was found and what was expected.
func spell(differences []difference, instead string) string {
	const shown, length = 3, 60
	value := func(v tape.Value) string {
		return cmp.Or(plain.Excerpt(string(v.AppendCanonical(nil)), length), "absent")
	}
	var words []string
	for _, d := range differences[:min(len(differences), shown)] {
		words = append(words, fmt.Sprintf("%s is %s, %s %s", cmp.Or(plain.Excerpt(d.path, length), "the whole"), value(d.got), instead, value(d.want)))
	}
	if more := len(differences) - shown; more > 0 {
		words = append(words, fmt.Sprintf("%d more differ", more))
	}
	return strings.Join(words, "; ")
}

// nearest is the index of the call of the selector's tool that differs from it least, or -1.
func (s *selector) nearest(calls []*actual) (at int, differences []difference) {
	// Comparing every pair would make a run in which all calls changed quadratic.
	const mostCompared = 200
	at, compared := -1, 0
	for i, call := range calls {
		if !s.names(call) {
			continue
		}
		if d := s.differences(call.arguments); at < 0 || len(d) < len(differences) {
			at, differences = i, d
		}
		if compared++; compared == mostCompared {
			break
		}
	}
	return at, differences
}
