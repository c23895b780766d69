package analyze

import (
	"strings"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// likeness tells which calls are the same, for the rules about repeats. Most differ in a hash that is quick to make.
type likeness struct {
	hashes []uint32 // by call
}

func (l *likeness) hash(t *trace.Trace, call *trace.Call) uint32 {
	for _, next := range t.Calls[min(len(l.hashes), int(call.Issued)):call.Issued] {
		l.hashes = append(l.hashes, callHash(t, next))
	}
	return l.hashes[call.Issued-1]
}

func (l *likeness) isSameCall(t *trace.Trace, a, b *trace.Call) bool {
	if a.Tool != b.Tool || l.hash(t, a) != l.hash(t, b) || a.Has(trace.Unrecorded) || a.Turn.Rewound || b.Turn.Rewound {
		return false
	}
	first, second := t.Text(a.Arguments), t.Text(b.Arguments)
	return first == second || tape.Canonical(first) == tape.Canonical(second)
}

func callHash(t *trace.Trace, call *trace.Call) uint32 {
	// Long arguments are file contents, which nobody respells: their length and start tell them apart.
	const respelled = 256
	hash := wordsHash(t.Head(call.Arguments.Escaped(), respelled))
	if size := call.Arguments.Size(); size > respelled {
		hash += uint32(size)
	}
	return hash
}

// wordsHash is the same for JSON in any spacing and order of keys.
func wordsHash(text string) uint32 {
	const basis, prime = 2166136261, 16777619
	sum, word := uint32(0), uint32(basis)
	for i := range len(text) {
		if b := text[i]; b > ',' && b != ':' && b != '\\' && b != '{' && b != '}' {
			word = (word ^ uint32(b)) * prime
		} else if word != basis {
			sum, word = sum+(word^word>>15), basis
		}
	}
	return sum + word
}

// stamps are what differs between two runs that had one outcome: IDs, times and durations.
var stamps = lazy.Regexp(`(?i)\b(chunk|request|req|trace|correlation)[ _-]?(id)?\W{1,4}[\w-]*\d[\w-]*|chunk id: \w+|\d\d:\d\d:\d\d[\d.]*|[\d.]+ ?(ms|s|seconds)\b|duration_\w+\W+[\d.]+`)

func isSameOutcome(t *trace.Trace, a, b *trace.Call) bool {
	if a.Result == nil || b.Result == nil || a.Result.Status != b.Result.Status {
		return false
	}
	const slack = 32
	if difference := a.Result.Payload.Size() - b.Result.Payload.Size(); difference > slack || difference < -slack {
		return false
	}
	first, second := t.Text(a.Result.Payload), t.Text(b.Result.Payload)
	// A poll's elapsed time is its progress, but a failure's is only a stamp.
	const longestNotice = 4 << 10
	hasStamps := len(first) <= longestNotice && (a.Result.Status != trace.OK || strings.Contains(first, "Wall time"))
	return first == second || hasStamps && stamps.ReplaceAllString(first, "") == stamps.ReplaceAllString(second, "")
}

// userSpokeBetween reports a prompt after one call and before a later one.
func userSpokeBetween(t *trace.Trace, earlier, later *trace.Call) bool {
	for _, turn := range t.Turns[earlier.Turn.Index:later.Turn.Index] {
		if turn.Role == trace.User {
			return true
		}
	}
	return false
}

var nameWords = lazy.Regexp(`[A-Z]+[a-z]*|[a-z]+`)

// nameHas reports whether a word of a tool's name is in a list that has a space around each.
func nameHas(tool, words string) bool {
	for _, word := range nameWords.FindAllString(tool, -1) {
		if strings.Contains(words, " "+strings.ToLower(word)+" ") {
			return true
		}
	}
	return false
}
