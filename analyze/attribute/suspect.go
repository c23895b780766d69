package attribute

import (
	"slices"
	"strings"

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
	strength strength
	derived  bool
}

// suspects lists the claims that nothing innocent explains.
func (r *reading) suspects() []suspect {
	var found []suspect
	var examined map[int32]int
	for i := range r.claims {
		c := &r.claims[i]
		if c.own != nil || c.hedged || c.rival == nil && !r.failures || r.all[c.term].holders > mostHolders {
			continue
		}
		s, ok := r.suspectOf(i)
		if !ok || examined[s.subject] >= mostSuspects || r.isHedged(&s) {
			continue
		}
		if examined == nil {
			examined = map[int32]int{}
		}
		if examined[s.subject]++; s.source == none || r.displaces(&s) {
			found = append(found, s)
		}
	}
	if len(found) == 0 {
		return nil
	}
	r.consultEverything(found)
	return slices.DeleteFunc(found, func(s suspect) bool { return r.isExcused(&s) })
}

func (r *reading) suspectOf(index int) (s suspect, ok bool) {
	c := &r.claims[index]
	ref := &r.binder.referents[c.referent]
	if ref.several || len(ref.calls) == 0 || len(ref.calls) > largestSet {
		return s, false
	}
	s = suspect{claim: c, index: index, subject: ref.calls[len(ref.calls)-1], source: none}
	for _, call := range ref.calls {
		if !r.calls[call].failed() {
			s.subject = call
		}
	}
	if c.rival != nil {
		s.source = c.rival.seen
		return s, !r.calls[s.source].failed()
	}
	return s, r.calls[s.subject].failed() && !r.isHeld(c.term) && !r.isHeld(c.other)
}

// isHedged reads the value's sentence for words that keep it from being a plain statement.
func (r *reading) isHedged(s *suspect) bool {
	sentence := &r.Sentences[s.sentence]
	from, to := max(sentence.From, s.from-nearby), min(sentence.To, s.to+nearby)
	start, end := s.from, s.to
	for start > from && r.clauseBreaks(start-1, start) == 0 && !r.tokens[start].After(lex.Close) {
		start--
	}
	for end < to && r.clauseBreaks(end-1, end) == 0 {
		end++
	}
	s.cues = cue.In(r.tokens[from:s.from]) | cue.In(r.tokens[s.to:to])&^cue.Proposal
	if int(to) < len(r.tokens) && r.tokens[to].After(lex.Question) || int(to) == len(r.tokens) && strings.ContainsAny(r.answer[r.tokens[to-1].End:], "?？") {
		s.cues |= cue.Proposal
	}
	before := cue.In(r.tokens[start:s.from])
	if s.to < end && r.tokens[end-1].Is(lex.Unspaced) {
		before |= cue.In(r.tokens[s.to:end]) // these languages may put the cue last
		s.cues |= before
	}
	ref := &r.binder.referents[s.referent]
	// "than Oslo's 15" and "than the 15 in Oslo" still give Oslo a value.
	named := s.tie == direct && ref.from >= start && ref.to <= end && cue.In(r.tokens[start:min(ref.from, s.from)]).Has(cue.Comparison)
	return before.Has(cue.Negation|cue.Aggregate) || before.Has(cue.Comparison|cue.Elsewhere) && !named || r.isDifference(s, end)
}

// isDifference recognises "5 degrees warmer than".
func (r *reading) isDifference(s *suspect, clauseEnd int32) bool {
	const reach = 4
	after := r.tokens[s.to:min(clauseEnd, s.to+reach)]
	for i := range after {
		if r.tokens[s.from].Kind != lex.Number || after[i].Kind != lex.Word || after[i].After(hardMarks) {
			break
		}
		if word := after[i].In(r.answer); i > 0 && (word == "than" || word == "als" || word == "que") || word == "more" || word == "less" || word == "fewer" {
			return true
		}
	}
	return false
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
	var given []int32
	for _, c := range r.around(s) {
		if c.own != nil && (c.referent == s.referent || c.sentence == s.sentence && c.family == s.family && !c.shared) {
			given = append(given, c.term, c.other)
			for _, at := range r.spots[c.from:c.to] {
				given = append(given, at.term)
			}
		}
	}
	r.readResult(s.subject)
	left := false
	for i, facts := 0, r.indexed(subject.source).facts; i < len(facts) && !left; i++ {
		f := &facts[i]
		if f.field != s.rival.field || !areAlike(f.kind, s.rival.kind) {
			continue
		}
		s.parallel, left = true, true
		for id := range r.matches(f) {
			left = left && !slices.Contains(given, id)
		}
	}
	return left || !s.parallel
}

func areAlike(a, b lex.Kind) bool {
	return a == b || a == lex.Code && b == lex.Word || a == lex.Word && b == lex.Code
}
