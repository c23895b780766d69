package analyze

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/trace"
)

// The ways in which an ID is damaged between a call and its result.
const (
	idRetyped   Pattern = "ID changed between number and string"
	idCutShort  Pattern = "ID cut short"
	idSanitised Pattern = "ID sanitised"
	idOfItem    Pattern = "ID with another prefix"
)

var damageCauses = map[Pattern]string{
	idRetyped:   `One ID is a number and the other a string: something converted it, and 1 is not "1".`,
	idCutShort:  "One ID is the start of the other: something cut it to a length limit, or added to it, on one side only.",
	idSanitised: "The IDs differ only in punctuation or case: something sanitised one and not the other.",
	idOfItem:    "The IDs have different prefixes: the result was given another ID of the call, such as its item ID (fc_) for its call ID (call_).",
}

// telling is the length of a run of characters that does not match by chance.
const telling = 6

// damage says how a result's ID could be a damaged copy of a call's, or is empty.
func damage(call *trace.Call, result *trace.Result) Pattern {
	a, b := call.ID, result.ID
	prefixA, restA, _ := strings.Cut(a, "_")
	prefixB, restB, _ := strings.Cut(b, "_")
	switch {
	case a == "" || b == "":
		return ""
	case a == b:
		if call.Has(trace.NumericID) != result.NumericID {
			return idRetyped
		}
	case lettersAndDigits(a) == lettersAndDigits(b):
		return idSanitised
	case min(len(a), len(b)) > telling && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a)):
		return idCutShort
	case restA == restB && len(restA) >= telling, a == restB, b == restA, prefixA == "call" && prefixB == "fc":
		return idOfItem
	}
	return ""
}

func lettersAndDigits(id string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, id)
}

// unanswered is the calls of a batch that have no result, indexed by what survives each kind of damage to an ID.
type unanswered struct {
	sorted  []*trace.Call // by ID
	lengths []int         // of the IDs
	byPart  map[idPart][]*trace.Call
}

type idPart struct{ kind, text string }

func compareID(call *trace.Call, id string) int { return strings.Compare(call.ID, id) }

func indexUnanswered(turn *trace.Turn) *unanswered {
	u := &unanswered{byPart: map[idPart][]*trace.Call{}}
	for _, call := range turn.Calls {
		if call.Result != nil || call.ID == "" {
			continue
		}
		u.sorted, u.lengths = append(u.sorted, call), append(u.lengths, len(call.ID))
		prefix, rest, _ := strings.Cut(call.ID, "_")
		for _, part := range []idPart{{"whole", call.ID}, {"letters", lettersAndDigits(call.ID)}, {"prefix", prefix}, {"rest", rest}} {
			u.byPart[part] = append(u.byPart[part], call)
		}
	}
	slices.SortFunc(u.sorted, func(a, b *trace.Call) int { return compareID(a, b.ID) })
	slices.Sort(u.lengths)
	u.lengths = slices.Compact(u.lengths)
	return u
}

// candidates lists groups of calls, among which are all that an ID could be a damaged copy of.
func (u *unanswered) candidates(id string) [][]*trace.Call {
	prefix, rest, _ := strings.Cut(id, "_")
	parts := []idPart{{"letters", lettersAndDigits(id)}, {"whole", rest}, {"rest", id}}
	if len(rest) >= telling {
		parts = append(parts, idPart{"rest", rest})
	}
	if prefix == "fc" {
		parts = append(parts, idPart{"prefix", "call"})
	}
	for _, length := range u.lengths {
		if length < len(id) {
			parts = append(parts, idPart{"whole", id[:length]})
		}
	}
	// The IDs that start with this one sort directly after it. Itself and two more are enough to show doubt.
	at, _ := slices.BinarySearchFunc(u.sorted, id, compareID)
	groups := [][]*trace.Call{u.sorted[at:min(at+3, len(u.sorted))]}
	for _, part := range parts {
		calls := u.byPart[part]
		groups = append(groups, calls[:min(3, len(calls))])
	}
	return groups
}

// intended is the one call whose ID an orphan nearly has, or nil.
func (u *unanswered) intended(orphan *trace.Result) (meant *trace.Call) {
	for _, call := range slices.Concat(u.candidates(orphan.ID)...) {
		if call == meant || damage(call, orphan) == "" {
			continue
		}
		if meant != nil {
			return nil
		}
		meant = call
	}
	return meant
}

// nearMatches pairs the orphans of a batch with the unanswered calls that they were meant for.
// A call that several orphans were meant for gets the first.
func nearMatches(turn *trace.Turn) (calls map[*trace.Result]*trace.Call, orphans map[*trace.Call]*trace.Result) {
	var index *unanswered
	for _, result := range turn.Results {
		if result.Pairing != trace.Orphan {
			continue
		}
		if index == nil {
			index, calls, orphans = indexUnanswered(turn), map[*trace.Result]*trace.Call{}, map[*trace.Call]*trace.Result{}
		}
		meant := index.intended(result)
		calls[result] = meant
		if orphans[meant] == nil {
			orphans[meant] = result
		}
	}
	return calls, orphans
}
