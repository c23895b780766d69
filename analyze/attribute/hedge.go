package attribute

import (
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/cue"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// isHedged reads the value's sentence for words that keep it from being a plain
// statement. It reports those that settle the matter, and notes the rest in s.
func (r *reading) isHedged(s *suspect) bool {
	sentence := &r.Sentences[s.sentence]
	from, to := max(sentence.From, s.from-nearby), min(sentence.To, s.to+nearby)
	start, end := s.from, s.to
	if start-from > 1 && r.tokens[start-2].Kind == lex.Number && cue.Of(&r.tokens[start-1]).Has(cue.Conjunction) && !r.tokens[start-1].After(hardMarks) {
		start -= 2 // the "and" of "between 5 and 7" starts no clause
	}
	for start > from && r.clauseBreaks(start-1, start) == 0 && !r.tokens[start].After(lex.Close) && (!s.shared || !r.tokens[start].After(lex.Colon)) {
		start--
	}
	for end < to && r.clauseBreaks(end-1, end) == 0 {
		end++
	}
	before := r.cues(start, s.from)
	if s.to < end && r.tokens[end-1].Is(lex.Unspaced) {
		before |= r.cues(s.to, end) // these languages may put the cue last
	}
	s.cues = before | r.cues(from, s.from) | r.cues(s.to, to)&cue.Comparison
	if ref := &r.binder.referents[s.referent]; s.tie == direct && ref.from > from && cue.Of(&r.tokens[ref.from-1]).Has(cue.Bound) {
		s.cues |= cue.Comparison // "since 2024" is a starting point
	}
	if r.isQuestion(to) {
		s.cues |= cue.Proposal
	}
	s.target, s.proposed = r.isTarget(s, from), before.Has(cue.Proposal)
	s.derived, s.computed = before.Has(cue.Aggregate), before.Has(cue.Computed)
	r.adjustTie(s, from)
	if s.paired {
		return before.Has(cue.Negation)
	}
	// "than Oslo's 15" and "than the 15 in Oslo" still give Oslo a value, as does "the latter has 15".
	ref := &r.binder.referents[s.referent]
	named := s.tie == direct && ref.from >= start && ref.to <= end &&
		(r.cues(start, min(ref.from, s.from)).Has(cue.Comparison) || r.cues(ref.from, ref.to).Has(cue.Elsewhere) && !before.Has(cue.Comparison))
	return before.Has(cue.Negation) || before.Has(cue.Comparison|cue.Elsewhere) && !named ||
		r.cues(s.to, end).Has(cue.Denial) || r.isDifference(s, end) || r.isRelative(s, start) || r.isPartOfSubject(s)
}

// isRelative recognises "two days after 4 May", "below 131", "less sunny" and "9:00, before Oslo".
func (r *reading) isRelative(s *suspect, clauseStart int32) bool {
	if ref := &r.binder.referents[s.referent]; s.tie == direct && ref.from > s.to && cue.Ending(r.tokens[s.to:ref.from]).Has(cue.Bound|cue.Comparison) {
		return true
	}
	if r.tokens[s.from].After(hardMarks) {
		return false
	}
	relations := cue.Bound
	if r.isWordy(s.value) {
		relations = cue.Margin
	}
	return cue.Ending(r.tokens[clauseStart:s.from]).Has(relations)
}

// isPartOfSubject recognises "12 of the invoices".
func (r *reading) isPartOfSubject(s *suspect) bool {
	ref := &r.binder.referents[s.referent]
	return r.tokens[s.from].Kind == lex.Number && ref.from > s.to && ref.from-s.to <= 2 && cue.At(r.tokens[s.to:ref.from]).Has(cue.Partitive)
}

// adjustTie loosens the tie across a "whereas", a "because" or a semicolon, and tightens it for an "It" that starts a line.
func (r *reading) adjustTie(s *suspect, from int32) {
	ref := &r.binder.referents[s.referent]
	if s.tie == distant && r.Sentences[s.sentence].Before == ref.sentence && cue.Of(&r.tokens[from]).Has(cue.Pronoun) && r.tokens[from].Len() <= len("its") {
		s.tie = carried
	}
	for at := max(from, ref.to); s.tie == direct && at < s.from; at++ {
		word := cue.At(r.tokens[at:s.from])
		// "; the worst is 7" starts afresh, and "; total 7" goes on.
		afresh := r.tokens[at].After(lex.Semicolon) && word.Has(cue.Filler) && !word.Has(cue.Pronoun|cue.Conjunction)
		if afresh || word.Has(cue.Cause) || word.Has(cue.Contrast) && !cue.Of(&r.tokens[at+1]).Has(cue.Pronoun) {
			s.tie = distant
		}
	}
}

// isQuestion reports whether a question mark stands before a token, or ends the answer.
func (r *reading) isQuestion(end int32) bool {
	if int(end) < len(r.tokens) {
		return r.tokens[end].After(lex.Question)
	}
	return strings.ContainsAny(r.answer[r.tokens[end-1].End:], "?？")
}

// isTarget recognises "change it to 5", "3 → 5", "new size: 5", and a value under such words.
func (r *reading) isTarget(s *suspect, from int32) bool {
	const levels = 2
	ref := &r.binder.referents[s.referent]
	if r.announcesTarget(from, s.from) || s.from > from && s.from != ref.to && r.followsArrow(s.from) {
		return true
	}
	if column := r.Sentences[s.sentence].Column; column != none && r.announcesTarget(r.Sentences[column].From, r.Sentences[column].To) {
		return true
	}
	for at, level := r.Sentences[s.sentence].Under, 0; at != none && level < levels; at = r.Sentences[at].Under {
		above := &r.Sentences[at]
		switch {
		case above.From == above.To:
			continue
		case at < ref.sentence && (s.tie != direct || level > 0):
			return false
		case !r.announcesTarget(max(above.From, above.To-nearby), above.To):
			level++
		default:
			// "Move A to this address:" announces one. "New order A:" does not.
			return at != ref.sentence || r.cues(max(ref.to, above.To-nearby), above.To).Has(cue.Target) && r.answer[above.End-1] == ':'
		}
	}
	return false
}

func (r *reading) announcesTarget(from, to int32) bool {
	if r.cues(from, to).Has(cue.Fresh) {
		return true
	}
	for at := to - 1; at >= from; at-- {
		if cue.Of(&r.tokens[at]).Has(cue.Change) && (at == from || !r.tokens[at].Is(lex.Capital) || r.tokens[at].After(hardMarks|lex.Dash)) {
			return r.cues(at, to).Has(cue.Target)
		}
	}
	return false
}

func (r *reading) followsArrow(at int32) bool {
	gap := r.answer[r.tokens[at-1].End:r.tokens[at].Start]
	return strings.Contains(gap, "→") || strings.Contains(gap, "->") || strings.Contains(gap, "=>")
}

// isDifference recognises "5 degrees warmer than" and "5 more".
func (r *reading) isDifference(s *suspect, clauseEnd int32) bool {
	const reach = 4
	for at := s.to; at < min(clauseEnd, s.to+reach) && r.tokens[s.from].Kind == lex.Number; at++ {
		if token := &r.tokens[at]; token.Kind != lex.Word || token.After(hardMarks) {
			break
		} else if cue.Of(token).Has(cue.Margin) {
			return true
		}
	}
	return false
}
