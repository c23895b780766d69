// Package payload compares two copies of a result by their values, whatever their spelling.
package payload

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Values is what a payload says.
type Values struct {
	atoms  []string // its words and numbers in order, without JSON's keys
	set    map[string]bool
	fields map[string][]string // the scalars of JSON, by their keys
	keys   []string
}

var atom = lazy.Regexp(`-?\d+(\.\d+)?([eE][+-]?\d+)?|[\pL_]+`)

// Read takes JSON, also inside strings, or any text.
func Read(text string) *Values {
	const longest = 64 << 10
	v := &Values{set: map[string]bool{}, fields: map[string][]string{}}
	if parsed := tape.Parse(text); parsed.Kind() != tape.Absent && len(text) <= longest {
		v.addJSON("", parsed)
	} else {
		v.addText(text[:min(len(text), longest)])
	}
	return v
}

func (v *Values) addJSON(key string, value tape.Value) {
	value = value.Unfold()
	for inner, member := range value.Members() {
		v.addJSON(strings.ToLower(strings.ReplaceAll(inner, "_", "")), member)
	}
	for _, item := range value.Items() {
		v.addJSON(key, item)
	}
	if value.Kind() < tape.Array && value.Exists() {
		before := len(v.atoms)
		v.addText(value.Text())
		if v.fields[key] == nil {
			v.keys = append(v.keys, key)
		}
		v.fields[key] = append(v.fields[key], strings.Join(v.atoms[before:], " "))
	}
}

func (v *Values) addText(text string) {
	for _, word := range atom.FindAllString(text, -1) {
		word = strings.ToLower(word)
		if number, isNumber := numberOf(word); isNumber && len(word) < 16 {
			word = strconv.FormatFloat(number, 'f', -1, 64)
		}
		v.atoms, v.set[word] = append(v.atoms, word), true
	}
}

func numberOf(word string) (float64, bool) {
	number, err := strconv.ParseFloat(word, 64)
	return number, err == nil && strings.ContainsAny(word, "0123456789")
}

// TakenFrom counts the values that v has from a sibling's payload and not from its own. It is zero
// if v has any that only its own has, or is mostly something else.
func (v *Values) TakenFrom(sibling, own *Values) (taken int) {
	const wrapping = 4 // the words that an envelope may add
	foreign := 0
	for word := range v.set {
		switch {
		case own.set[word] && !sibling.set[word]:
			return 0
		case own.set[word]:
		case sibling.set[word]:
			taken++
		default:
			foreign++
		}
	}
	// Text that spells JSON out has its keys for words.
	if foreign > taken+wrapping+len(sibling.keys) || !slices.ContainsFunc(own.atoms, func(word string) bool { return !sibling.set[word] }) {
		return 0
	}
	return taken
}

// ChangeFrom names a value that v has in place of one of the original's. Respelling, wrapping and shortening are no change.
func (v *Values) ChangeFrom(original *Values) string {
	for _, key := range original.keys {
		was, is := original.fields[key], v.fields[key]
		if key == "" || slices.Contains(envelopeKeys, key) || len(was) != len(is) {
			continue
		}
		for i := range was {
			// A list may be sorted anew, and a value moved to another field.
			if isChange(was[i], is[i]) && !slices.Contains(is, was[i]) && !slices.Contains(was, is[i]) {
				return fmt.Sprintf("%s was %s, and became %s", key, was[i], is[i])
			}
		}
	}
	return changeInText(original.atoms, v.atoms)
}

// envelopeKeys are those that a wrapper fills in for itself.
var envelopeKeys = []string{"type", "role", "name", "id", "status", "content", "text", "result", "output", "timestamp", "time", "durationms"}

// changeInText finds a number that differs between two texts which are otherwise alike.
func changeInText(was, is []string) (change string) {
	if len(was) != len(is) || slices.Equal(slices.Sorted(slices.Values(was)), slices.Sorted(slices.Values(is))) {
		return ""
	}
	otherWords := 0
	for i := range was {
		_, wasNumber := numberOf(was[i])
		_, isNumber := numberOf(is[i])
		switch {
		case !isChange(was[i], is[i]):
		case !wasNumber || !isNumber:
			otherWords++
		case change == "":
			change = fmt.Sprintf("%s became %s", was[i], is[i])
		}
	}
	if 3*otherWords > len(was) {
		return ""
	}
	return change
}

var withheld = lazy.Regexp(`redacted|truncated|omitted|masked|hidden|removed|filtered|^x+$`)

func isChange(was, is string) bool {
	a, wasNumber := numberOf(was)
	b, isNumber := numberOf(is)
	if wasNumber && isNumber {
		// Rounding moves a number by less than the last digit that is left.
		_, decimals, _ := strings.Cut(is, ".")
		return math.Abs(a-b) >= math.Pow10(-len(decimals)) || len(was) <= len(is) && a != b
	}
	// A number that became text, such as a date, was spelled anew.
	isRespelled := wasNumber != isNumber || strings.Contains(was, is) || strings.Contains(is, was)
	isShortened := len(is) > 20 && strings.HasPrefix(was, is[:20])
	return !isRespelled && !isShortened && !withheld.MatchString(is) && !withheld.MatchString(was)
}
