package attribute

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// strength is how unlikely it is that a value matches a result by chance.
type strength uint8

const (
	slight strength = iota // a word, a digit
	fair
	strong // an identifier, a figure of many digits
)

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

func (r *reading) areBrief(s *suspect) bool { return r.isBrief(s.source) && r.isBrief(s.subject) }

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

// prepositions join the words of keys, and label nothing.
var prepositions = []string{"at", "to", "in", "of", "on", "by", "is", "a", "s", "and", "for", "the"}

// isLabelled reports whether the answer puts the same word beside the value as the source does.
func (r *reading) isLabelled(s *suspect) bool {
	const reach, shortest = 3, 3
	text, sentence := r.text(r.calls[s.source].source), &r.Sentences[s.sentence]
	labels := keyWords(cmp.Or(keyBefore(text, int(s.rival.start)), wordBefore(text, int(s.rival.start))))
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
		return slices.ContainsFunc(labels, func(label string) bool {
			return word == label && !slices.Contains(prepositions, word) || min(len(label), len(word)) > shortest && (strings.HasPrefix(word, label) || strings.HasPrefix(label, word))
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
