package attribute

import (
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

// convict keeps the suspects that the evidence is enough for.
func (r *reading) convict(suspects []suspect) (guilty []suspect) {
	type lending struct {
		subject int32
		field   uint32
	}
	borrowers := map[lending]bool{}
	for i := range suspects {
		s := &suspects[i]
		s.strength, s.derived = r.strengthOf(s), r.isDerived(s)
		if s.source != none && s.tie <= distant {
			borrowers[lending{s.subject, s.rival.field}], borrowers[lending{s.subject, math.MaxUint32}] = true, true
		}
	}
	for i := range suspects {
		s := &suspects[i]
		if s.source == none {
			if r.isUnsupported(s) {
				guilty = append(guilty, *s)
			}
			continue
		}
		field := s.rival.field
		if !s.parallel && r.isBrief(s.source) && r.isBrief(s.subject) {
			field = math.MaxUint32
		}
		if r.isMisattributed(s, borrowers[lending{s.source, field}], r.hasCompany(suspects, i)) {
			guilty = append(guilty, *s)
		}
	}
	return guilty
}

// isMisattributed weighs one suspect. It is mutual if its source is in turn given
// another's value for the field, and has company if other values moved with it.
func (r *reading) isMisattributed(s *suspect, mutual, company bool) bool {
	ref := &r.binder.referents[s.referent]
	strength, brief := s.strength, r.isBrief(s.source) && r.isBrief(s.subject)
	if company && strength < strong {
		strength++
	}
	switch {
	case s.shared && !mutual && !r.sourceHasItsOwn(s):
		return false
	case r.isDocument(&r.calls[s.source]) || r.isDocument(&r.calls[s.subject]):
		return mutual && s.parallel && s.strength == strong && s.tie <= framed && ref.best.grade == whole && r.isLabelled(s)
	case s.cues.Has(cue.Proposal):
		return s.tie <= framed && ref.best.grade >= alias && s.parallel && (mutual && s.strength == strong && !r.isWordy(s.value) || r.isAmongOwn(s))
	case mutual && s.tie <= carried && ref.best.grade > faint:
		return strength > slight || brief || s.parallel && ref.best.grade >= alias && s.tie <= framed && r.isTerse(s)
	case s.derived && !company || strength == slight:
		return false
	case mutual:
		return strength == strong || brief
	case s.family == loners && !areAskedAlike(r.calls[s.subject].source, r.calls[s.source].source):
		return false
	case !s.parallel && !r.calls[s.subject].failed() && (strength < strong || s.offered):
		return false
	case !s.shared && s.cues.Has(cue.Comparison) && s.tie == direct:
		return r.isAmongOwn(s)
	case s.tie == implied:
		return brief && !slices.ContainsFunc(r.around(s), func(c claim) bool { return c.own != nil && c.family == s.family && c.own.field == s.rival.field })
	case s.tie == distant || ref.best.grade == faint:
		return strength == strong && r.isAmongOwn(s)
	case s.tie == carried && !r.isAmongOwn(s) && !r.calls[s.source].named && !r.opensWithPronoun(s):
		return false
	case ref.best.grade < whole:
		return brief || strength == strong && r.isAmongOwn(s)
	}
	return true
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
		return c.sentence == s.sentence && c.own != nil && c.own.field == s.rival.field && !ref.several && ref.calls.has(s.source)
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
