package analyze

import (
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

// damage says how a result's ID could be a damaged copy of a call's, or is empty.
func damage(call *trace.Call, result *trace.Result) Pattern {
	const telling = 6 // shorter runs match by chance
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

// maxNearSearch keeps the search for damaged IDs from being quadratic in a huge batch.
const maxNearSearch = 200

// intendedCall is the one unanswered call of the batch whose ID an orphan nearly has.
func intendedCall(turn *trace.Turn, orphan *trace.Result) (meant *trace.Call, how Pattern) {
	if len(turn.Calls) > maxNearSearch {
		return nil, ""
	}
	for _, call := range turn.Calls {
		if call.Result != nil {
			continue
		}
		if pattern := damage(call, orphan); pattern != "" {
			if meant != nil {
				return nil, ""
			}
			meant, how = call, pattern
		}
	}
	return meant, how
}

// intendedResult is the orphan that was meant for an unanswered call.
func intendedResult(call *trace.Call) (*trace.Result, Pattern) {
	if len(call.Turn.Results) > maxNearSearch {
		return nil, ""
	}
	for _, result := range call.Turn.Results {
		if result.Pairing == trace.Orphan && damage(call, result) != "" {
			if meant, how := intendedCall(call.Turn, result); meant == call {
				return result, how
			}
		}
	}
	return nil, ""
}
