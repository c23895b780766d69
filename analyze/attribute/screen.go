package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// isPlainlyRight proves, without outlining the answer, that it has no suspect among the calls of a family.
//
// A suspect is a value that a sibling holds and its subject does not, or one whose subject failed.
// However a value is bound, its subject is among the calls that the answer names. So it is
// safe if all of those hold it, or the one that its line is plainly about, or none of the family.
func (r *reading) isPlainlyRight(family int32) bool {
	mentions := r.mentionsOf(family)
	named := r.namedBy(mentions)
	if named == nil || slices.ContainsFunc(named, func(call int32) bool { return r.calls[call].failed() }) {
		return false
	}
	prose := len(named) > 1 && isProse(r.answer)
	for from, to := int32(0), int32(0); int(from) < len(r.tokens); from = to {
		var oneSentence bool
		to, oneSentence = r.lineFrom(from)
		n := 0
		for n < len(mentions) && mentions[n].from < to {
			n++
		}
		subjects, names := named, mentions[:0]
		if prose && oneSentence && r.nameOneCall(mentions[:n], from) {
			subjects, names = mentions[0].calls, mentions[:n]
		}
		if !r.areBorneOut(from, to, names, subjects) {
			return false
		}
		mentions = mentions[n:]
	}
	return true
}

// namedBy is all the calls that could be a subject, or nil if they are too many.
func (r *reading) namedBy(mentions []mention) set {
	if len(mentions) == 0 {
		r.sets = append(r.sets, r.impliedSubject())
		return slices.Clip(r.sets[len(r.sets)-1:])
	}
	from := len(r.sets)
	for i := range mentions {
		for _, call := range mentions[i].calls {
			if len(r.sets)-from == largestSet {
				return nil
			}
			if !slices.Contains(r.sets[from:], call) {
				r.sets = append(r.sets, call)
			}
		}
	}
	return slices.Clip(r.sets[from:])
}

// isProse rules out JSON, tables and reasoning, where a line is not the bound of a sentence.
func isProse(text string) bool {
	for _, mark := range []byte(`{[|<\`) {
		if strings.IndexByte(text, mark) >= 0 {
			return false
		}
	}
	return true
}

func (r *reading) lineFrom(from int32) (to int32, oneSentence bool) {
	var marks lex.Gap
	for to = from + 1; int(to) < len(r.tokens) && !r.tokens[to].After(lex.Newline); to++ {
		marks |= r.tokens[to].Gap
	}
	return to, marks&lex.Stop == 0
}

// nameOneCall reports whether the mentions of a line are whole arguments of a single call.
// A number that opens the line may be that of a list, and so outside its sentence.
func (r *reading) nameOneCall(mentions []mention, lineStart int32) bool {
	for i := range mentions {
		m := &mentions[i]
		if len(m.calls) > 1 || m.calls[0] != mentions[0].calls[0] || m.grade != whole || m.from == lineStart && isDigit(r.answer[r.tokens[lineStart].Start]) {
			return false
		}
	}
	return len(mentions) > 0
}

// areBorneOut tests each value that could start in a run of tokens, apart from those in names.
func (r *reading) areBorneOut(from, to int32, names []mention, subjects set) bool {
	for at := from; at < to; at++ {
		if len(names) > 0 && names[0].from == at {
			at, names = names[0].to-1, names[1:]
			continue
		}
		spot := &r.spots[at]
		if (r.isHeld(spot.term) || r.isHeld(spot.other)) && !r.isBorneOut(&value{from: at, term: spot.term, other: spot.other}, subjects) ||
			spot.phrase != none && !r.isBorneOut(&value{from: at, term: spot.phrase, other: none}, subjects) {
			return false
		}
	}
	return true
}

// isBorneOut reports whether all the subjects hold a value, or none of their family does. A sign needs a closer look.
func (r *reading) isBorneOut(v *value, subjects set) bool {
	contested, holding := false, uint64(0)
	for h := range r.holders(v) {
		contested = contested || r.calls[h.seen].family == r.calls[subjects[0]].family
		if at := slices.Index(subjects, h.seen); at >= 0 {
			holding |= 1 << at
		}
	}
	return !contested || holding == 1<<len(subjects)-1 && !r.tokens[v.from].Is(lex.Negative)
}
