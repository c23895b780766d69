package attribute

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// strength is how unlikely it is that a value matches a result by chance.
type strength uint8

const (
	slight strength = iota // a word, a digit
	fair
	strong // an identifier, a figure of many digits
)

// pair is a subject, and the call whose values it was given.
type pair struct{ subject, source int32 }

// loan is a subject, and a field for which it was given a sibling's value.
type loan struct {
	subject int32
	field   uint32
}

// anyField stands for all the fields of brief results, whose wording may differ too much to line them up.
const anyField = math.MaxUint32

// convict keeps the suspects that the evidence is enough for.
func (r *reading) convict(suspects []suspect) (guilty []suspect) {
	if len(suspects) == 0 {
		return nil
	}
	loans := map[loan]*suspect{}
	for i := range suspects {
		s := &suspects[i]
		s.strength, s.derived = r.strengthOf(s), s.derived || r.isDerived(s)
		if s.source == none || s.target {
			continue
		}
		for _, key := range [...]loan{{s.subject, s.rival.field}, {s.subject, anyField}} {
			if loans[key] == nil || loans[key].strength < s.strength {
				loans[key] = s
			}
		}
	}
	for i := range suspects {
		s := &suspects[i]
		if s.source == none && r.isUnsupported(s) || s.source != none && r.isMisattributed(s, r.isMutual(s, loans), r.hasCompany(suspects, i)) {
			guilty = append(guilty, *s)
		}
	}
	return guilty
}

// isMutual reports whether a suspect's source is in turn given another's value for the field.
func (r *reading) isMutual(s *suspect, loans map[loan]*suspect) bool {
	if r.areBrief(s) {
		return loans[loan{s.source, s.rival.field}] != nil || !s.parallel && loans[loan{s.source, anyField}] != nil
	}
	// Larger results match by chance more often, so the chain must go on, and hold more than slight values.
	back := loans[loan{s.source, s.rival.field}]
	return back != nil && back.strength >= min(s.strength, fair) && loans[loan{back.source, s.rival.field}] != nil
}

// isMisattributed weighs one suspect. It has company if other values moved with it.
func (r *reading) isMisattributed(s *suspect, mutual, company bool) bool {
	grade := r.binder.referents[s.referent].best.grade
	switch {
	case s.target || grade == partial && !r.areParallel(s.subject, s.source):
		return false
	case r.hasDocument(&r.calls[s.source]) || r.hasDocument(&r.calls[s.subject]):
		return mutual && s.parallel && s.strength == strong && s.tie <= framed && grade == whole && r.isLabelled(s)
	case s.cues.Has(cue.Proposal) && (s.proposed || !mutual || !r.areBrief(s)):
		return !s.vouched && s.tie <= framed && grade >= alias && s.parallel && s.strength == strong && (mutual || r.isAmongOwn(s))
	case s.vouched:
		return mutual && s.parallel && s.strength == strong && s.tie <= framed && grade == whole
	case mutual:
		return r.isProvedMutually(s, company)
	}
	return r.isProvedAlone(s, company)
}

func (r *reading) areBrief(s *suspect) bool { return r.isBrief(s.source) && r.isBrief(s.subject) }

// isProvedMutually needs little: two mistakes that mirror each other are seldom chance.
func (r *reading) isProvedMutually(s *suspect, company bool) bool {
	grade := r.binder.referents[s.referent].best.grade
	switch {
	case r.areBrief(s):
		return s.tie <= carried || s.strength > slight || company
	case s.tie > carried || grade == faint:
		return s.strength == strong && s.parallel && !s.derived && (grade == whole || s.tie <= framed)
	case s.strength > slight:
		return !s.derived || s.strength == strong || company
	}
	return s.parallel && grade >= alias && s.tie <= framed && !s.derived && r.tokens[s.from].Len() > 1 && (company || r.isTerse(s))
}

// isProvedAlone needs a distinctive value, firmly tied to a subject that is beyond doubt.
func (r *reading) isProvedAlone(s *suspect, company bool) bool {
	subject, source := &r.calls[s.subject], &r.calls[s.source]
	grade, strength := r.binder.referents[s.referent].best.grade, s.strength
	if company && (strength == fair || strength == slight && (r.areBrief(s) && !r.isWordy(s.value) || s.parallel && r.isWordy(s.value))) {
		strength++
	}
	switch {
	case strength == slight || s.derived && (!company || s.strength < strong && !r.areBrief(s)) || r.mayBeRetry(s) || s.shared && (!r.sourceHasItsOwn(s) || r.knows(s.source, r.binder.referents[s.referent].best)):
		return false
	case s.family == loners && !areAskedAlike(subject.source, source.source):
		return false
	case !s.parallel && !subject.failed() && strength < strong:
		return false
	case !s.shared && s.tie == direct && s.cues.Has(cue.Comparison):
		return false
	case s.tie == implied:
		return r.areBrief(s) && !r.quotesOwn(s)
	case s.tie == distant:
		return grade == whole && strength == strong && s.parallel && r.isAmongOwn(s)
	case s.tie == carried && !r.staysOnSubject(s):
		return false
	case grade == whole || grade > faint && r.areBrief(s):
		return true
	}
	return strength == strong && s.parallel && (r.isAmongOwn(s) || grade == alias && s.tie == direct && source.named)
}

// staysOnSubject reports whether a sentence that names no subject is still about that of the one before.
func (r *reading) staysOnSubject(s *suspect) bool {
	if r.isAmongOwn(s) || r.opensWithPronoun(s) {
		return true
	}
	start := r.Sentences[s.sentence].From
	opening := &r.tokens[start]
	if start < s.from && opening.Len() > 1 && !cue.Of(opening).Has(cue.Filler) && !r.calls[s.source].named {
		return false // it may open with a name that was not recognised
	}
	newName := slices.ContainsFunc(r.tokens[min(s.from, max(start+1, s.from-nearby)):s.from], func(t lex.Token) bool { return t.Is(lex.Capital) && t.Len() > 1 })
	return !newName && !r.cues(max(start, s.from-nearby), s.from).Has(cue.Ordinal) && (r.calls[s.source].named || s.strength == strong && s.parallel)
}

// mayBeRetry reports whether the source could be the same question, asked again in other words.
func (r *reading) mayBeRetry(s *suspect) bool {
	subject, source := &r.calls[s.subject], &r.calls[s.source]
	if source.named || source.call.Turn.Index <= subject.call.Turn.Index {
		return false
	}
	if slices.ContainsFunc(source.arguments, func(a argument) bool { return !subject.passes(a.value) && r.wasTold(flatten(a.value)) }) {
		return false // the user asked about both
	}
	best := r.binder.referents[s.referent].best
	return subject.failed() || !s.parallel || !hasDigit(r.spelling(best.from, best.to)) && r.areBrief(s) && !r.quotesOwn(s)
}

// quotesOwn reports whether the answer gives any value that the subject's result alone holds.
func (r *reading) quotesOwn(s *suspect) bool {
	return slices.ContainsFunc(r.around(s), func(c claim) bool { return c.referent == s.referent && c.own != nil && c.rival == nil })
}

// areParallel reports whether two calls ask the same of different things, so that the words they differ in name them.
func (r *reading) areParallel(a, b int32) bool {
	x, y := &r.calls[a], &r.calls[b]
	if x.call.Turn == y.call.Turn || len(x.arguments)+len(y.arguments) == 0 {
		return true
	}
	shared, total := 0, 0
	for i := range min(len(x.arguments), len(y.arguments)) {
		others := strings.Fields(flatten(y.arguments[i].value))
		words := strings.Fields(flatten(x.arguments[i].value))
		for _, word := range words {
			if slices.Contains(others, word) {
				shared++
			}
		}
		total += max(len(words), len(others))
	}
	return total <= 4 || 2*shared >= total
}

func (r *reading) strengthOf(s *suspect) strength {
	token, level := &r.tokens[s.from], slight
	crowd := 1.0
	if s.source != none {
		crowd = float64(max(1, r.calls[s.source].figures))
	}
	switch {
	case s.to-s.from > 1 && hasDigit(r.spelling(s.from, s.to)), token.Kind == lex.Code && token.Len() > 3:
		return strong
	case r.isWordy(s.value):
		if r.isTerse(s) && s.parallel && (r.isBrief(s.source) || r.isLabelled(s)) {
			return fair
		}
		return slight
	case token.Kind != lex.Number:
		level = oddsOf(200 / crowd)
	case token.Value > 1 || token.Step < 0:
		level = oddsOf(math.Pow10(int(token.Digits)-max(0, int(token.Step))*min(1, int(token.Digits)/5)) / crowd)
		if level == slight && token.After(lex.Currency) && token.Digits > 1 {
			level = fair
		}
	}
	if level < strong && s.source != none && r.isLabelled(s) {
		level++
	}
	return level
}

// oddsOf grades the odds against a match by chance.
func oddsOf(odds float64) strength {
	switch {
	case odds >= 40:
		return strong
	case odds > 10:
		return fair
	}
	return slight
}

func (r *reading) isBrief(call int32) bool {
	s := &r.calls[call]
	return s.result == nil || s.result.Payload.Size() <= briefPayload
}

// isTerse reports whether a value's clause says little else, as in "Oslo: sunny".
func (r *reading) isTerse(s *suspect) bool {
	const few = 5
	from := r.Sentences[s.sentence].From
	if ref := &r.binder.referents[s.referent]; s.tie == direct {
		if ref.from > s.from {
			return ref.from-s.to <= 1
		}
		from = ref.to
	}
	return s.from-from <= few
}

// isLabelled reports whether the answer puts the same word beside the value as the source does.
func (r *reading) isLabelled(s *suspect) bool {
	const reach, shortest = 3, 3
	text, sentence := r.text(r.calls[s.source].source), &r.Sentences[s.sentence]
	labels := keyWords(keyBefore(text, int(s.rival.start)))
	if after := text[s.rival.end:min(len(text), int(s.rival.end)+24)]; strings.HasPrefix(after, " ") {
		unit, _, _ := strings.Cut(after[1:], " ")
		labels = append(labels, keyWords(unit)...)
	}
	beside := r.spelling(max(sentence.From, s.from-reach), s.to)
	if s.to < sentence.To && !r.tokens[s.to].After(hardMarks) {
		beside += " " + r.spelling(s.to, min(sentence.To, s.to+2))
	}
	if sentence.Column != none && len(r.sentenceTokens(sentence.Column)) > 0 {
		head := &r.Sentences[sentence.Column]
		beside += " " + r.spelling(head.From, min(head.To, head.From+reach))
	}
	return slices.ContainsFunc(keyWords(beside), func(word string) bool {
		return len(word) >= shortest && slices.ContainsFunc(labels, func(label string) bool {
			return word == label || len(label) > shortest && strings.HasPrefix(word, label)
		})
	})
}

// hasCompany reports whether another value of the same source moved to the same place.
func (r *reading) hasCompany(suspects []suspect, i int) bool {
	s := &suspects[i]
	return slices.ContainsFunc(suspects[max(0, i-mostSuspects):min(len(suspects), i+mostSuspects)], func(other suspect) bool {
		return other.referent == s.referent && other.source == s.source && other.term != s.term &&
			(other.sentence == s.sentence || max(s.tie, other.tie) <= framed) && (other.strength > slight || r.isBrief(s.source))
	})
}

// isAmongOwn reports whether the value stands in a line with values that only the
// subject's result holds, and with no other of the source's: the subject is then beyond doubt.
func (r *reading) isAmongOwn(s *suspect) bool {
	own := false
	for _, c := range r.around(s) {
		if c.family != s.family || c.referent != s.referent || r.Sentences[c.sentence].Line != r.Sentences[s.sentence].Line {
			continue
		}
		own = own || c.sentence == s.sentence && c.own != nil && c.rival == nil && !r.isWordy(c.value) && r.tokens[c.from].Len() > 2
	}
	return own && !r.isWordy(s.value) && !s.cues.Has(cue.Comparison)
}

// sourceHasItsOwn reports whether a source named in the same sentence has its own value
// for the field there. If it has none, the suspect may be that value.
func (r *reading) sourceHasItsOwn(s *suspect) bool {
	if !r.binder.referents[r.wholeOf(s)].calls.has(s.source) {
		return true
	}
	return slices.ContainsFunc(r.around(s), func(c claim) bool {
		ref := &r.binder.referents[c.referent]
		given := cmp.Or(c.own, c.rival)
		return c.sentence == s.sentence && given != nil && given.field == s.rival.field && !ref.several && ref.calls.has(s.source)
	})
}

// wholeOf is the referent that covers all those of a shared sentence.
func (r *reading) wholeOf(s *suspect) int32 {
	at := s.referent
	for !r.binder.referents[at].several {
		at++
	}
	return at
}

func (r *reading) opensWithPronoun(s *suspect) bool {
	tokens := r.sentenceTokens(s.sentence)
	return cue.In(tokens[:min(len(tokens), 3)]).Has(cue.Pronoun)
}
