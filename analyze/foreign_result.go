package analyze

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/internal/lazy"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var foreignResult = &Rule{
	Name:     "foreign-result",
	Severity: Warning,
	Summary:  "A result is for a different record than the call asked for, or for a call of another conversation.",
	Fix:      "Key caches and pending calls by conversation and call ID, and check the record's ID before you return it.",
	check:    checkOwner,

	needsWholeTexts: true,
}

const (
	otherRecord       Pattern = "another record"
	otherConversation Pattern = "crossed with another conversation"
)

// mismatch is a field that a call asked by, and that its result gives another value.
type mismatch struct{ key, asked, given string }

func checkOwner(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		m, found := p.mismatchOf(call)
		if !found || p.hasFindingOn(call) {
			continue
		}
		f := Finding{Place: call.Result.Place, Call: call, Result: call.Result, Pattern: otherRecord}
		cause := "A cache or a shared connection gave this call the reply to another, or the tool ignores its argument."
		switch {
		case isCrossedNearby(t, call, m):
			f.Pattern, cause = otherConversation, "Another call in this log asked for that, and got this one's payload. Conversations share a queue, a cache or a variable."
		case !m.isOfIdentifiers() || nameHas(call.Tool, givesNewRecord):
			continue // A name may be another spelling of the same thing.
		}
		p.report(f, func() Explanation {
			return Explanation{
				Message: fmt.Sprintf(`The result of %s has the %s "%s", where "%s" was asked for.`,
					nameBriefly(call), plain.Excerpt(m.key, nameLength), plain.Excerpt(m.given, nameLength), plain.Excerpt(m.asked, nameLength)),
				Evidence: []Evidence{callEvidence(t, call), resultEvidence(t, call.Result)},
				Cause:    cause,
			}
		})
	}
}

// givesNewRecord are the words of tools whose result is rightly about another record.
const givesNewRecord = " create new copy clone duplicate fork next previous prev parent related similar latest resolve convert exchange" +
	" retry rerun renew rotate refresh replace merge move rename reply send generate random start resume search recommend "

// hasFindingOn reports that an earlier rule has explained a call's payload.
func (p *pass) hasFindingOn(call *trace.Call) bool {
	return slices.ContainsFunc(p.found, func(f *Finding) bool { return f.Call == call && f.SourceCall != nil })
}

// mismatchOf reads the first fields of a small lookup's result. One that holds the asked value anywhere has none.
func (p *pass) mismatchOf(call *trace.Call) (m mismatch, found bool) {
	const longestArguments, longestPayload = 300, 64 << 10
	t, result := p.trace, call.Result
	if result == nil || result.Status != trace.OK || call.Arguments.Size() > longestArguments || result.Payload.Size() > longestPayload {
		return m, false
	}
	if opening := strings.TrimSpace(t.Head(result.Payload.Escaped(), 4)); !strings.HasPrefix(opening, "{") {
		return m, false
	}
	if _, err := p.doc.ParsePrefix(t.Text(call.Arguments)); err != nil {
		return m, false
	}
	spelled := t.Text(result.Payload.Escaped())
	for key, asked := range p.doc.Root().Members() {
		if !isScalar(asked) || !strings.Contains(spelled, key) || strings.Contains(spelled, asked.Text()) {
			continue
		}
		payload := t.Text(result.Payload)
		given := fieldOf(tape.Parse(payload), key)
		if isScalar(given) && !strings.Contains(alphanumeric(payload), alphanumeric(asked.Text())) {
			return mismatch{strings.Clone(key), strings.Clone(asked.Text()), strings.Clone(given.Text())}, true
		}
	}
	return m, false
}

func isScalar(v tape.Value) bool { return v.Kind() == tape.String || v.Kind() == tape.Number }

// fieldOf looks in a record, and in the one that it only wraps.
func fieldOf(record tape.Value, key string) tape.Value {
	if !record.Has(key) {
		record = record.First("data", "result", "record")
	}
	return record.Get(key)
}

// alphanumeric spells a text so that case and punctuation do not count.
func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

var (
	identifierKey = lazy.Regexp(`(?i)(^|_)(id|uuid|sku|email|mrn|isbn|number|no|ref|reference|order|account|ticket|invoice)$|(?-i:[a-z](Id|ID|Number))$`)
	// These name the exchange and not a record.
	passingKey = lazy.Regexp(`(?i)request|trace|session|page|cursor|version|revision|snapshot|line|call`)
)

// isOfIdentifiers reports two IDs of one series: they are as long as each other, and have their punctuation in the same places.
func (m mismatch) isOfIdentifiers() bool {
	const shortest = 3
	outline := func(id string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return 'x'
			}
			return r
		}, id)
	}
	areAddresses := strings.Contains(m.asked, "@") && strings.Contains(m.given, "@")
	areNumbered := strings.ContainsFunc(m.asked, unicode.IsDigit) && len(m.asked) >= shortest && outline(m.asked) == outline(m.given)
	return identifierKey.MatchString(m.key) && !passingKey.MatchString(m.key) && (areAddresses || areNumbered)
}

// isCrossedNearby looks for the mirror image of a mismatch in the log just before the result: a call like this one that asks
// for the given value, and a field like this one that gives the asked value. One producer spells them all alike.
func isCrossedNearby(t *trace.Trace, call *trace.Call, m mismatch) bool {
	const reach = 64 << 10
	arguments, payload := t.Text(call.Arguments.Escaped()), t.Text(call.Result.Payload.Escaped())
	key, value := strings.Index(payload, m.key), strings.Index(payload, m.given)
	if key < 0 || value < key || slices.ContainsFunc(t.Calls[max(0, call.Issued-48):], func(other *trace.Call) bool {
		return other.Turn.Index <= call.Turn.Index && strings.Contains(t.Head(other.Arguments, len(arguments)+len(m.given)), m.given)
	}) {
		return false
	}
	end, _ := call.Result.Place.Record.Bounds()
	before := t.Text(trace.RawSpan(max(0, end-reach), int(min(end, reach))))
	mirrorField := payload[key:value] + m.asked
	return strings.Contains(before, strings.Replace(arguments, m.asked, m.given, 1)) &&
		strings.Contains(strings.ReplaceAll(before, arguments, ""), mirrorField)
}
