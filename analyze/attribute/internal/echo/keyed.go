package echo

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// soleValueOf reads what a payload gives under an argument's own key. It is
// empty if the payload gives the argument's value anywhere under that key.
func soleValueOf(text string, a fact.Argument) (value string, keyed bool) {
	const mostLooked = 32
	if a.Key == "" {
		return "", false
	}
	for range mostLooked {
		at := swar.Index(text, a.Key)
		if at < 0 {
			return value, keyed
		}
		startsWord := at == 0 || !words.IsAlphanumeric(text[at-1]) && text[at-1] != '_' || at > 1 && text[at-2] == '\\'
		text = text[at+len(a.Key):]
		next, isKey := valueAfterKey(text)
		switch {
		case !isKey || !startsWord:
		case sameValue(next, a.Value):
			return "", true
		case !keyed:
			value, keyed = next, true
		}
	}
	return "", keyed
}

// valueAfterKey reads the scalar of `": "value"` at any depth of escaping, of `=value`, or of `>value<`.
func valueAfterKey(text string) (string, bool) {
	rest := strings.TrimLeft(text[:min(len(text), longestEcho+16)], `\"' `)
	if rest == "" || strings.IndexByte(":=>", rest[0]) < 0 {
		return "", false
	}
	rest = strings.TrimLeft(rest[1:], ` \`)
	if rest == "" || rest[0] == '{' || rest[0] == '[' {
		return "", false
	}
	if quote := rest[:1]; quote == `"` || quote == "'" {
		value, _, closed := strings.Cut(rest[1:], quote)
		value = strings.TrimRight(value, `\`)
		if strings.Contains(value, `\u`) {
			value = tape.Unescape(value)
		}
		return value, closed
	}
	if end := strings.IndexAny(rest, ",;})]<\n\\"); end >= 0 {
		rest = rest[:end]
	}
	rest = strings.TrimSpace(rest)
	return rest, rest != ""
}

func sameValue(a, b string) bool {
	const longestNumber = 15
	if strings.EqualFold(a, b) {
		return true
	}
	if a == "" || b == "" || len(a) > longestNumber || len(a) == len(b) || !words.IsDigit(a[len(a)-1]) {
		return false
	}
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x == y
}

// fits reports whether a payload contradicts none of the arguments that tell the asker from the
// call. The result of a conversion does: it has the other call's unit, and not its figure.
func fits(asker, call *view.Call, text string) bool {
	return !slices.ContainsFunc(asker.Passed, func(a fact.Argument) bool {
		value, _ := soleValueOf(text, a)
		return value != "" && !slices.Contains(call.Passed, a) && (words.IsDigit(value[0]) || call.Passed.Pass(value))
	})
}
