package attribute

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// faults gathers the wrong values: one fault for each line and subject.
func (r *reading) faults() []Fault {
	// Excuses cost the most to find and can only acquit, so they wait until there is a case.
	suspects := r.suspects()
	if len(r.convict(suspects)) == 0 {
		return nil
	}
	guilty := r.convict(r.withoutExcused(suspects))
	slices.SortStableFunc(guilty, func(a, b suspect) int { return int(a.from - b.from) })
	guilty = slices.CompactFunc(guilty, func(a, b suspect) bool { return a.from == b.from })
	type blame struct{ subject, term int32 }
	type place struct {
		line int32
		pair
	}
	var faults []Fault
	reported, places, moves := map[blame]bool{}, map[place]int{}, mixups{}
	for i := range guilty {
		s := &guilty[i]
		at := place{r.Sentences[s.sentence].Line, pair{s.subject, s.source}}
		n, ok := places[at]
		if !ok && reported[blame{s.subject, s.term}] {
			continue // a summary that repeats the mistake
		}
		if !ok {
			n, places[at] = len(faults), len(faults)
			faults = append(faults, Fault{Call: r.calls[s.subject].call, Sentence: r.passage(s)})
		}
		reported[blame{s.subject, s.term}] = true
		if f := &faults[n]; s.source != none {
			f.Source = r.calls[s.source].call
			moves.add(f.Call, f.Source)
		}
		r.addValue(&faults[n], s)
	}
	for i := range faults {
		if f := &faults[i]; f.Source != nil {
			f.Mixup = moves.of(f.Call, f.Source)
		}
	}
	return faults
}

func (r *reading) addValue(f *Fault, s *suspect) {
	span, token := r.span(s.value), &r.tokens[s.from]
	f.Sentence.End = max(f.Sentence.End, r.passage(s).End)
	if n := len(f.Values); n > 0 && token.Gap&^lex.Space == lex.Dash && f.Values[n-1].End == int(r.tokens[s.from-1].End) {
		f.Values[n-1].End = span.End // a range
		return
	}
	f.Values = append(f.Values, span)
}

// passage is the suspect's sentence, or its part of one that has several subjects.
func (r *reading) passage(s *suspect) Span {
	sentence := &r.Sentences[s.sentence]
	if ref := &r.binder.referents[s.referent]; s.shared {
		return Span{int(r.tokens[min(ref.from, s.from)].Start), int(r.tokens[max(ref.to, s.to)-1].End)}
	}
	if sentence.Record != none && r.answer[r.Sentences[sentence.Record].Start] != '{' {
		start := int(r.Sentences[sentence.Record].Start)
		row, _, _ := strings.Cut(r.answer[start:], "\n")
		if end := start + len(strings.TrimSpace(row)); !strings.Contains(row, `\n`) && end >= int(sentence.End) {
			return Span{start, end}
		}
	}
	text := r.answer[sentence.Start:sentence.End]
	start := int(sentence.End) - len(strings.TrimLeft(text, " \t"))
	return Span{start, start + len(strings.TrimSpace(text))}
}

// pair is a subject, and the call whose values it was given.
type pair struct{ subject, source int32 }
