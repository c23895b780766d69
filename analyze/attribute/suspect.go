package attribute

import (
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

const (
	// mostSuspects bounds how many values of one subject are looked into, and so how often its payload is walked.
	mostSuspects = 24
	// nearby is how many claims, or tokens, on either side count as a value's surroundings.
	nearby = 48
)

// suspect is a claim that the subject's own result does not bear out.
type suspect struct {
	*claim
	index   int   // in the reading's claims
	subject int32 // the call that stands for the referent
	source  int32 // the call that holds the value, or none
	cues    cue.Set
	// parallel reports that the subject's result has the field that the value fills in the source's.
	parallel bool
	picked   bool // it stands beside a choice from the subject's many values
	strength strength
	derived  bool // it could have been worked out
	computed bool // its words say that it was
	proposed bool // its own clause is a proposal
	vouched  bool // a result of another tool holds it too
	target   bool // it is what something is to be changed to
}

// suspects lists the plain statements that give a subject a value which it does not have.
func (r *reading) suspects() []suspect {
	var found []suspect
	var examined map[int32]int
	for i := range r.claims {
		c := &r.claims[i]
		if c.own != nil || c.hedged || c.rival == nil && !r.failures || r.all[c.term].holders > mostHolders {
			continue
		}
		s, ok := r.suspectOf(i)
		if !ok || r.isHopeless(&s) || examined[s.subject] >= mostSuspects || r.isHedged(&s) {
			continue
		}
		if examined == nil {
			examined = map[int32]int{}
		}
		if examined[s.subject]++; s.source == none || r.displaces(&s) {
			found = append(found, s)
		}
	}
	return found
}

// withoutExcused drops the suspects that have an innocent source.
func (r *reading) withoutExcused(suspects []suspect) []suspect {
	r.consultEverything(suspects)
	left := suspects[:0]
	for _, s := range suspects {
		if !r.isExcused(&s) {
			left = append(left, s)
		}
	}
	return left
}

// isHopeless spots early the matches that could never prove anything, which are most.
func (r *reading) isHopeless(s *suspect) bool {
	token := &r.tokens[s.from]
	if s.source == none || r.areBrief(s) {
		return false
	}
	if subject := &r.calls[s.subject]; r.hasDocument(subject) && !subject.read {
		return true
	}
	return token.Kind == lex.Word && s.tie > framed && !hasDigit(r.spelling(s.from, s.to)) || token.Len() == 1 && token.Kind == lex.Number && !r.isLabelled(s)
}

func (r *reading) suspectOf(index int) (s suspect, ok bool) {
	c := &r.claims[index]
	ref := &r.binder.referents[c.referent]
	if ref.several || len(ref.calls) == 0 || len(ref.calls) > largestSet {
		return s, false
	}
	s = suspect{claim: c, index: index, subject: ref.calls[len(ref.calls)-1], source: none}
	closest := -1
	for _, call := range ref.calls {
		if likeness := r.likeness(call, c.rival); !r.calls[call].failed() && likeness >= closest {
			s.subject, closest = call, likeness
		}
	}
	if result := r.calls[s.subject].result; result != nil && result.Payload.Size() > longestPayload {
		return s, false
	}
	if c.rival != nil {
		s.source = c.rival.seen
		return s, !r.calls[s.source].failed()
	}
	return s, r.calls[s.subject].failed() && !r.isHeld(c.term) && !r.isHeld(c.other)
}

// likeness counts the arguments that a call has in common with a holder.
func (r *reading) likeness(call int32, h *holding) (count int) {
	for _, a := range r.calls[call].arguments {
		if h != nil && slices.Contains(r.calls[h.seen].arguments, a) {
			count++
		}
	}
	return count
}

// around is the claims near a suspect, in its family.
func (r *reading) around(s *suspect) []claim {
	return r.claims[max(0, s.index-nearby):min(len(r.claims), s.index+nearby)]
}

// displaces reports whether the value stands in place of the subject's own. If the
// answer gives all the subject's values for that field as well, this one is something else.
func (r *reading) displaces(s *suspect) bool {
	subject := &r.calls[s.subject]
	if subject.failed() {
		return true
	}
	given := make([]int32, 0, 4*nearby)
	for _, c := range r.around(s) {
		if c.own != nil && (c.referent == s.referent && c.tie <= max(s.tie, carried) || c.sentence == s.sentence && c.family == s.family && !c.shared) {
			given = append(given, c.term, c.other)
			for _, at := range r.spots[c.from:c.to] {
				given = append(given, at.term)
			}
		}
	}
	r.readResult(s.subject)
	quoted, left := r.tally(subject, s.rival.field, s.rival.kind, given)
	if other, ok := standIn[s.rival.kind]; ok && quoted+left == 0 {
		quoted, left = r.tally(subject, s.rival.field, other, given)
	}
	// An answer picks from the hits of a search, so those left over were not pushed out.
	s.parallel, s.picked = quoted+left > 0, s.tie == direct && quoted > 0 && left > 1 && len(subject.arguments) > 1
	return left > 0 || !s.parallel
}

// standIn pairs the kinds that may fill the same field.
var standIn = map[lex.Kind]lex.Kind{lex.Code: lex.Word, lex.Word: lex.Code}

// tally counts a result's facts of one field and kind: those among the given terms, and the rest.
func (r *reading) tally(call *seen, field uint32, kind lex.Kind, given []int32) (quoted, left int) {
	for i, facts := 0, r.indexed(call.source).facts; i < len(facts); i++ {
		if f := &facts[i]; f.field == field && f.kind == kind {
			left++
			for id := range r.matches(f) {
				if slices.Contains(given, id) {
					quoted, left = quoted+1, left-1
					break
				}
			}
		}
	}
	return quoted, left
}
