package attribute

import (
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// mayAllude reports whether a sentence may speak of a value's source without naming it, as in
// "the 9:00 class", "288 GB on the replica" or "dropping A leaves you paying just $85".
func (r *reading) mayAllude(s *suspect) bool {
	if r.calls[s.source].named || r.tokens[s.from].Kind == lex.Date || r.isIdentifier(s) {
		return false
	}
	ref := &r.binder.referents[s.referent]
	if s.from > r.Sentences[s.sentence].From && ref.from != s.to && cue.Of(&r.tokens[s.from-1]).Has(cue.Definite) {
		return true
	}
	if s.tie == direct && ref.from > s.to && r.clauseBreaks(s.from, min(ref.from, s.to+nearby)) > 0 && r.quotesOwn(s) && !r.isLabelled(s) {
		return true
	}
	return !r.isWordy(s.value) && !r.isAmongOwn(s) && (r.leadsToDefinite(s) || r.isFarFromSubject(s) && !r.isLabelled(s))
}

// mayBeJoined reports whether the source describes a part of the subject, and is not a rival of it:
// the subject's result refers to it, as a line's does to its plan, or it is a record of another kind.
func (r *reading) mayBeJoined(s *suspect) bool {
	subject, source := &r.calls[s.subject], &r.calls[s.source]
	if subject.failed() || s.parallel && source.named || s.family == loners {
		return false
	}
	if !s.parallel && r.firstField(subject) != r.firstField(source) && r.firstField(subject) != 0 {
		return true
	}
	return len(source.arguments) == 1 && len(source.arguments[0].value) > 2 && !subject.passes(source.arguments[0].value) &&
		indexWhole(r.text(subject.source), source.arguments[0].value) >= 0
}

// firstField stands for the kind of a structured result. It is 0 for any other.
func (r *reading) firstField(s *seen) uint32 {
	if p := r.indexed(s.source); len(p.facts) > 0 && isStructured(p.text) {
		return p.facts[0].field
	}
	return 0
}

// leadsToDefinite reports whether a figure's clause goes on to something known that is not its subject.
func (r *reading) leadsToDefinite(s *suspect) bool {
	const reach = 4
	for at := s.to; at < min(r.Sentences[s.sentence].To, s.to+reach) && r.clauseBreaks(at-1, at) == 0; at++ {
		if cue.Of(&r.tokens[at]).Has(cue.Definite) && r.binder.referents[s.referent].from != at+1 {
			return true
		}
	}
	return false
}

// isFarFromSubject reports whether more than a plain verb phrase leads from a subject, or its pronoun, to its value.
func (r *reading) isFarFromSubject(s *suspect) bool {
	const plain = 2
	words := 0
	for at := max(r.binder.referents[s.referent].to, s.from-nearby); s.tie == direct && at < s.from; at++ {
		if token := &r.tokens[at]; cue.Of(token).Has(cue.Pronoun) {
			words = 0
		} else if !token.Is(lex.Unspaced) && isTelling(token) && !r.isHeld(r.spots[at].term) {
			words++
		}
	}
	return words > plain
}
