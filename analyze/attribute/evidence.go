package attribute

import (
	"math"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
)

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
		s.strength = r.strengthOf(s)
		// An average may well be a field of the result, and a long one seldom matches a sibling's by chance.
		s.computed = s.computed && (!s.parallel || s.strength < strong || !r.isLabelled(s))
		s.derived = s.derived || s.computed || r.isDerived(s)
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
	case s.cues.Has(cue.Proposal) && (s.proposed && !company || !mutual || !r.areBrief(s)):
		return !s.vouched && s.tie <= framed && grade >= alias && s.parallel && s.strength == strong && (mutual || r.isAmongOwn(s))
	case s.vouched:
		return mutual && s.parallel && s.strength == strong && s.tie <= framed && grade == whole
	case mutual:
		return r.isProvedMutually(s, company)
	}
	return r.isProvedAlone(s, company)
}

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
	grade, strength := r.binder.referents[s.referent].best.grade, s.strength
	if company && r.gainsByCompany(s) {
		strength++
	}
	switch {
	case strength == slight || r.hasInnocentReading(s, company):
		return false
	case !s.parallel && !r.calls[s.subject].failed() && strength < strong:
		return false
	case s.tie == implied:
		return r.areBrief(s) && !r.quotesOwn(s)
	case s.tie == distant:
		return grade == whole && strength == strong && s.parallel && (r.isAmongOwn(s) || r.isInOwnBlock(s))
	case s.tie == carried && !r.staysOnSubject(s) && !r.isInOwnBlock(s):
		return false
	case grade == whole || grade > faint && r.areBrief(s):
		return true
	}
	return strength == strong && s.parallel && (r.isAmongOwn(s) || grade == alias && s.tie == direct && r.calls[s.source].named)
}

func (r *reading) gainsByCompany(s *suspect) bool {
	if s.strength != slight {
		return s.strength == fair
	}
	if r.isWordy(s.value) {
		return s.parallel
	}
	return r.areBrief(s)
}

// hasInnocentReading lists the ways in which a right answer gives a subject one sibling's value.
func (r *reading) hasInnocentReading(s *suspect, company bool) bool {
	switch {
	case s.derived && (!company || s.strength < strong && !r.areBrief(s)):
		return true
	case s.shared && (!r.sourceHasItsOwn(s) || r.knows(s.source, r.binder.referents[s.referent].best)):
		return true
	case !s.shared && s.tie == direct && s.cues.Has(cue.Comparison):
		return true
	case !company && r.mayAllude(s), r.mayBeJoined(s):
		return true
	case s.family == loners && !areAskedAlike(r.calls[s.subject].source, r.calls[s.source].source):
		return true
	}
	return s.picked || r.mayBeRetry(s) || company && r.mayBeReused(s)
}
