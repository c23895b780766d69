package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

// identifierWords end the keys of identifiers.
var identifierWords = []string{"id", "uuid", "guid", "sku", "ref", "reference", "number", "no", "key", "sha", "hash", "token", "arn", "serial"}

// Graft is a call that names one call's subject, and passes an identifier from a sibling's result.
type Graft struct {
	Call    *trace.Call
	Subject *trace.Call // the earlier call that Name was the argument of
	Source  *trace.Call // its sibling, whose result holds Value
	Name    string
	Key     string
	Value   string
}

// Grafts finds the calls of a turn whose arguments mix two results.
func (tr *Tracer) Grafts(turn *trace.Turn) (grafts []Graft) {
	if len(turn.Calls) == 0 || turn.ResultsBefore < 2 {
		return nil
	}
	tr.trim()
	var search *graftSearch
	for _, call := range turn.Calls {
		s := tr.source(call)
		if len(s.arguments) < 2 || !slices.ContainsFunc(s.arguments, isIdentifier) {
			continue
		}
		if search == nil {
			search = tr.newGraftSearch(turn)
		}
		if graft, ok := search.check(s); ok {
			grafts = append(grafts, graft)
		}
	}
	return grafts
}

// isIdentifier tells an ID from a quantity, a date or text, which a call may well take from elsewhere.
func isIdentifier(a argument) bool {
	const shortest, longest, longNumber = 3, 80, 7
	value := a.value
	if len(value) < shortest || len(value) > longest || !hasDigit(value) {
		return false
	}
	var letters, dotted, dashed bool
	for _, c := range []byte(value) {
		if c == ' ' || c == '/' {
			return false
		}
		letters, dotted, dashed = letters || c|0x20-'a' < 26, dotted || c == '.' || c == ':', dashed || c == '-'
	}
	if !dotted && (letters && len(value) > shortest || len(value) >= longNumber && !dashed) {
		return true
	}
	words := keyWords(a.key)
	return len(words) > 0 && slices.Contains(identifierWords, words[len(words)-1])
}

// graftSearch holds the latest calls that had succeeded when a turn began.
type graftSearch struct {
	*Tracer
	turn    *trace.Turn
	earlier []*source
}

func (tr *Tracer) newGraftSearch(turn *trace.Turn) *graftSearch {
	g := &graftSearch{Tracer: tr, turn: turn, earlier: make([]*source, 0, min(recentCalls, turn.ResultsBefore))}
	first := int(turn.Calls[0].Issued) - 1
	for _, call := range tr.trace.Calls[max(0, first-recentCalls):first] {
		if result := resultBefore(call, turn); result != nil && result.Status == trace.OK && result.Payload.Size() <= longestPayload && !call.Turn.Rewound {
			g.earlier = append(g.earlier, tr.source(call))
		}
	}
	return g
}

func (g *graftSearch) check(s *source) (Graft, bool) {
	for _, name := range s.arguments {
		for _, subject := range g.lookupsOf(s, name) {
			if !g.thorough && !g.mayHaveLender(s, subject, name.value) {
				continue
			}
			for _, a := range s.arguments {
				if a.value == name.value || !isIdentifier(a) || g.holds(subject, a.value) {
					continue
				}
				if from := g.lender(s, subject, name.value, a); from != nil {
					return Graft{s.call, subject.call, from.call, strings.Clone(name.value), strings.Clone(a.key), strings.Clone(a.value)}, true
				}
			}
		}
	}
	return Graft{}, false
}

// lookupsOf lists the likeliest calls, by other tools, that were asked about a name and about little that s is not.
func (g *graftSearch) lookupsOf(s *source, name argument) (lookups []*source) {
	const most = 3
	for _, e := range g.earlier {
		if len(e.arguments) > longestLookup || e.call.Tool == s.call.Tool || !e.passes(name.value) || isSetting(name.key) {
			continue
		}
		unshared := 0
		for _, a := range e.arguments {
			if !s.passes(a.value) && !isSetting(a.key) {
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

// mayHaveLender tests what lender asks of the arguments, before any payload is searched.
func (g *graftSearch) mayHaveLender(s, subject *source, name string) bool {
	return slices.ContainsFunc(g.earlier, func(e *source) bool {
		return e.call.Tool == subject.call.Tool && !e.passes(name) && s.singlesOut(subject, e)
	})
}

func (g *graftSearch) holds(s *source, value string) bool { return indexWhole(g.text(s), value) >= 0 }

// lender is the subject's sibling that holds an identifier, provided that nothing else explains it.
func (g *graftSearch) lender(s, subject *source, name string, a argument) *source {
	at := slices.IndexFunc(g.earlier, func(e *source) bool {
		return e.call.Tool == subject.call.Tool && !e.passes(name) && g.holds(e, a.value)
	})
	if at < 0 {
		return nil
	}
	from := g.earlier[at]
	if g.holds(from, name) || !s.singlesOut(subject, from) || !g.fillsSameField(subject, from, a) || g.combines(s, subject, name, a) {
		return nil
	}
	for _, other := range g.earlier {
		followsUp := slices.ContainsFunc(other.arguments, func(b argument) bool {
			return b.value == a.value || from.passes(b.value) && !subject.passes(b.value)
		})
		if (other.passes(name) || other.call.Tool != subject.call.Tool && !followsUp) && g.holds(other, a.value) {
			return nil
		}
	}
	for text := range g.said(g.turn) {
		if indexWhole(text, a.value) >= 0 {
			return nil
		}
	}
	return from
}

// combines reports whether the call takes another identifier for the same key from a sibling
// that knows the name, as a journey takes its legs from several searches.
func (g *graftSearch) combines(s, subject *source, name string, a argument) bool {
	return slices.ContainsFunc(s.arguments, func(b argument) bool {
		return b.key == a.key && b.value != a.value && !g.holds(subject, b.value) && slices.ContainsFunc(g.earlier, func(e *source) bool {
			return e.call.Tool == subject.call.Tool && e.passes(name) && g.holds(e, b.value)
		})
	})
}

// singlesOut reports whether s passes all that tells the subject from its sibling, and nothing that tells the sibling.
func (s *source) singlesOut(subject, sibling *source) bool {
	return !slices.ContainsFunc(sibling.arguments, func(a argument) bool { return !subject.passes(a.value) && s.passes(a.value) }) &&
		!slices.ContainsFunc(subject.arguments, func(a argument) bool { return !isSetting(a.key) && !sibling.passes(a.value) && !s.passes(a.value) })
}

// fillsSameField reports whether the subject's result has a value of its own where the lender's has this one, or is an empty list.
func (g *graftSearch) fillsSameField(subject, from *source, a argument) bool {
	text := g.text(from)
	field := keyBefore(text, indexWhole(text, a.value))
	if field == "" {
		return len(text) <= longestRecord
	}
	// "new_item_id" asks for something that the subject does not have yet.
	if words := keyWords(a.key); len(words) > 1 && slices.Contains([]string{"new", "target", "to", "replacement", "destination"}, words[0]) {
		return false
	}
	own := strings.TrimSpace(g.text(subject))
	return own == "[]" || strings.Contains(own, field)
}
