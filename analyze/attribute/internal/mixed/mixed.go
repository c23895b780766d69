// Package mixed finds calls whose arguments mix two results: the subject of one, and an identifier from its sibling.
package mixed

import (
	"slices"
	"strings"
	"unicode"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/name"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/words"
	"github.com/crosswire-tui/crosswire/trace"
)

// Case is a call that passes an identifier which its subject's result lacks, and a sibling's holds.
type Case struct {
	Call    *trace.Call
	Subject *trace.Call // the earlier call that Name was the argument of
	Source  *trace.Call // its sibling
	Name    string
	Passed  fact.Argument

	// Explained reports that the user gave the identifier, or that another call which could be about the subject did.
	Explained bool
	// Combined reports a call that takes identifiers for one key from several lookups, as a journey takes its legs.
	Combined bool
	// Displaces reports that the subject's result has a value of its own for the field, or is an empty list.
	Displaces bool
}

// search holds the latest calls that had succeeded when a turn began.
type search struct {
	trace   *trace.Trace
	turn    *trace.Turn
	earlier []*view.Call
}

// Cases lists those of one turn, by call.
func Cases(cache *view.Cache, turn *trace.Turn) (cases []Case) {
	if turn.ResultsBefore < 2 {
		return nil
	}
	var s *search
	for _, issued := range turn.Calls {
		call := cache.Of(issued)
		if len(call.Passed) < 2 || !slices.ContainsFunc(call.Passed, isIdentifier) {
			continue
		}
		if s == nil {
			s = newSearch(cache, turn)
		}
		for _, named := range call.Passed {
			for _, subject := range s.lookupsOf(call, named) {
				cases = s.appendCases(cases, call, subject, named.Value)
			}
		}
	}
	return cases
}

func newSearch(cache *view.Cache, turn *trace.Turn) *search {
	s := &search{trace: cache.Trace, turn: turn}
	first := int(turn.Calls[0].Issued) - 1
	for _, call := range s.trace.Calls[max(0, first-view.Recent):first] {
		result := view.ResultBefore(call, turn)
		if result != nil && result.Status == trace.OK && result.Payload.Size() <= view.LongestPayload && !call.Turn.Rewound {
			s.earlier = append(s.earlier, cache.Of(call))
		}
	}
	return s
}

var (
	// identifierWords end the keys of identifiers.
	identifierWords = words.NewList("id uuid guid sku ref reference number no key sha hash token arn serial")
	// targetWords start the keys of something that the subject does not have yet.
	targetWords = words.NewList("new target to replacement destination")
)

// isIdentifier tells an ID from a quantity, a date or text, which a call may well take from elsewhere.
func isIdentifier(a fact.Argument) bool {
	const shortest, longest, longNumber = 3, 80, 7
	value := a.Value
	if len(value) < shortest || len(value) > longest || !words.HasDigit(value) || strings.ContainsAny(value, " /") {
		return false
	}
	isCode := len(value) > shortest && strings.ContainsFunc(value, unicode.IsLetter)
	isLongNumber := len(value) >= longNumber && !strings.Contains(value, "-")
	return (isCode || isLongNumber) && !strings.ContainsAny(value, ".:") || identifierWords.HasLast(words.OfKey(a.Key))
}

// lookupsOf lists the likeliest calls, by other tools, that were asked about a name and about little that the call is not.
func (s *search) lookupsOf(call *view.Call, named fact.Argument) (lookups []*view.Call) {
	const most = 3
	for _, e := range s.earlier {
		if len(e.Passed) > name.LongestLookup || e.Tool == call.Tool || !e.Passed.Pass(named.Value) || named.IsSetting() {
			continue
		}
		unshared := 0
		for _, a := range e.Passed {
			if !call.Passed.Pass(a.Value) && !a.IsSetting() {
				unshared++
			}
		}
		switch unshared {
		case 0:
			lookups = slices.Insert(lookups, 0, e)
		case 1:
			lookups = append(lookups, e)
		}
	}
	return lookups[:min(len(lookups), most)]
}

func holds(call *view.Call, value string) bool { return words.HasWhole(call.Text(), value) }

func (s *search) appendCases(cases []Case, call, subject *view.Call, named string) []Case {
	isSibling := func(e *view.Call) bool { return e.Tool == subject.Tool && !e.Passed.Pass(named) }
	// The arguments are tested before any payload is searched.
	if !slices.ContainsFunc(s.earlier, func(e *view.Call) bool { return isSibling(e) && singlesOut(call, subject, e) }) {
		return cases
	}
	for _, a := range call.Passed {
		if a.Value == named || !isIdentifier(a) || holds(subject, a.Value) {
			continue
		}
		at := slices.IndexFunc(s.earlier, func(e *view.Call) bool { return isSibling(e) && holds(e, a.Value) })
		if at < 0 || !singlesOut(call, subject, s.earlier[at]) {
			continue
		}
		source := s.earlier[at]
		cases = append(cases, Case{
			Call: call.Call, Subject: subject.Call, Source: source.Call, Name: named, Passed: a,
			Explained: s.isExplained(subject, source, named, a.Value),
			Combined:  s.isCombined(call, subject, named, a),
			Displaces: displaces(subject, source, a),
		})
	}
	return cases
}

// singlesOut reports whether a call passes all that tells the subject from its sibling, and nothing that tells the sibling.
func singlesOut(call, subject, sibling *view.Call) bool {
	tellsSibling := func(a fact.Argument) bool { return !subject.Passed.Pass(a.Value) && call.Passed.Pass(a.Value) }
	isLeftOut := func(a fact.Argument) bool {
		return !a.IsSetting() && !sibling.Passed.Pass(a.Value) && !call.Passed.Pass(a.Value)
	}
	return !slices.ContainsFunc(sibling.Passed, tellsSibling) && !slices.ContainsFunc(subject.Passed, isLeftOut)
}

func (s *search) isExplained(subject, source *view.Call, named, value string) bool {
	for _, other := range s.earlier {
		followsUp := slices.ContainsFunc(other.Passed, func(a fact.Argument) bool {
			return a.Value == value || source.Passed.Pass(a.Value) && !subject.Passed.Pass(a.Value)
		})
		mayBeAboutSubject := other.Passed.Pass(named) || other.Tool != subject.Tool && !followsUp
		if mayBeAboutSubject && holds(other, value) {
			return true
		}
	}
	for text := range view.Said(s.trace, s.turn) {
		if words.HasWhole(text, value) {
			return true
		}
	}
	return holds(source, named)
}

func (s *search) isCombined(call, subject *view.Call, named string, a fact.Argument) bool {
	return slices.ContainsFunc(call.Passed, func(b fact.Argument) bool {
		isAnother := b.Key == a.Key && b.Value != a.Value && !holds(subject, b.Value)
		return isAnother && slices.ContainsFunc(s.earlier, func(e *view.Call) bool {
			return e.Tool == subject.Tool && e.Passed.Pass(named) && holds(e, b.Value)
		})
	})
}

func displaces(subject, source *view.Call, a fact.Argument) bool {
	text := source.Text()
	field := words.KeyBefore(text, words.IndexWhole(text, a.Value))
	if field == "" {
		return !source.IsDocument()
	}
	if key := words.OfKey(a.Key); len(key) > 1 && targetWords[key[0]] {
		return false
	}
	own := strings.TrimSpace(subject.Text())
	return own == "[]" || strings.Contains(own, field)
}
