package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// longestError is the size beyond which a failed call's output is data after all, as a failing test run's is.
const longestError = 600

// longestLookup is the most arguments that a lookup has. After a failed action, figures are those of the next attempt.
const longestLookup = 4

// isUnsupported weighs a value that is given for a failed call and that nothing holds.
func (r *reading) isUnsupported(s *suspect) bool {
	subject, ref := &r.calls[s.subject], &r.binder.referents[s.referent]
	token := &r.tokens[s.from]
	switch {
	case subject.result != nil && subject.result.Payload.Size() > longestError, len(subject.arguments) > longestLookup:
		return false
	case s.derived && token.Digits < 7 || s.cues.Has(cue.Proposal) || r.admitsFailure(s):
		return false
	case s.tie == distant:
		return ref.best.grade == whole && subject.fresh && r.isIdentifier(s) && !cue.In(r.tokens[ref.from:min(s.from, ref.from+8*nearby)]).Has(cue.Failure)
	case s.tie == implied:
		return token.Kind == lex.Number && (token.Step < 0 || token.After(lex.Currency|lex.Symbol) || token.Is(lex.Percent) || r.hasSymbolAfter(s))
	case ref.best.grade == faint || ref.best.grade == partial && len(subject.arguments) > 2 || r.isAnsweredElsewhere(s) && !r.isIdentifier(s):
		return false
	case ref.best.grade < whole || s.tie == carried:
		return s.strength == strong && token.Kind == lex.Number && (subject.fresh || token.Digits > 3)
	}
	return s.strength > slight || token.Kind == lex.Number && subject.fresh && (r.hasSymbolAfter(s) || r.isTerse(s) && token.Value > 1 && r.isBriefAnswer())
}

func (r *reading) isBriefAnswer() bool { return len(r.answer) <= 2*briefPayload }

func (r *reading) isIdentifier(s *suspect) bool {
	token := &r.tokens[s.from]
	return token.Kind == lex.Code && token.Len() > 4 || token.Kind == lex.Number && token.Step == 0 && token.Digits > 6 && !token.Is(lex.Commas)
}

// hasSymbolAfter recognises "8°" and "8 %".
func (r *reading) hasSymbolAfter(s *suspect) bool {
	return r.tokens[s.from].Is(lex.Percent) || int(s.to) < len(r.tokens) && r.tokens[s.to].After(lex.Symbol|lex.Currency) && !r.tokens[s.to].After(hardMarks)
}

// isAnsweredElsewhere reports whether another tool succeeded for the same subject, so that figures may be worked out from it.
func (r *reading) isAnsweredElsewhere(s *suspect) bool {
	best := r.binder.referents[s.referent].best
	term := r.lookUp(lex.PhraseKey(r.tokens[best.from:best.to]))
	for at, tried := r.all[term].hit, 0; at != none && tried < 4*recentCalls; at, tried = r.hits[at].earlier, tried+1 {
		if h := &r.hits[at]; h.family != s.family && !r.calls[h.seen].failed() {
			return true
		}
	}
	return false
}

// admitsFailure reports whether the answer says that something went wrong, where it speaks of the subject.
func (r *reading) admitsFailure(s *suspect) bool {
	ref := &r.binder.referents[s.referent]
	if s.tie == implied {
		return cue.In(r.tokens[:min(len(r.tokens), 8*nearby)]).Has(cue.Failure | cue.Negation | cue.Referral)
	}
	around := func(at, sentence int32) cue.Set {
		in := &r.Sentences[sentence]
		return cue.In(r.tokens[max(in.From, at-nearby):min(in.To, at+nearby)])
	}
	if s.shared {
		return cue.In(r.tokens[min(ref.from, s.from):max(ref.to, s.to)]).Has(cue.Failure | cue.Negation)
	}
	if around(s.from, s.sentence).Has(cue.Failure|cue.Referral) || around(ref.from, ref.sentence).Has(cue.Failure) {
		return true
	}
	// The admission may be an earlier sentence about the same call.
	earlier := r.binder.referents[max(0, s.referent-nearby):s.referent]
	return slices.ContainsFunc(earlier, func(e referent) bool {
		return !e.several && e.to > 0 && slices.Equal(e.calls, ref.calls) && around(e.from, e.sentence).Has(cue.Failure)
	})
}
