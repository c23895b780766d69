package attribute

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/evidence"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/trace"
)

// Fault is a sentence that gives a call values that its result does not hold.
type Fault struct {
	Sentence Span // in the answer
	Values   []Span
	Call     *trace.Call
	// Source is the call whose result holds the values. It is nil if none does, and then Call has failed.
	Source *trace.Call
	Mixup  Mixup
	Reason Reason
}

// faults gathers the wrong values: one fault for each line and subject.
func (r *reading) faults(guilty []decided) (faults []Fault) {
	if len(guilty) == 0 {
		return nil
	}
	slices.SortStableFunc(guilty, func(a, b decided) int { return cmp.Compare(a.From, b.From) })
	guilty = slices.CompactFunc(guilty, func(a, b decided) bool { return a.From == b.From })
	type place struct{ line, call, source int32 }
	type slip struct {
		call int32
		key  uint64
	}
	places, reported, moves := map[place]int{}, map[slip]bool{}, mixups{}
	for i := range guilty {
		c := &guilty[i]
		at := place{r.text.Sentences[c.Sentence].Line, c.Call, c.Source}
		n, known := places[at]
		if !known && reported[slip{c.Call, c.Key}] {
			continue // It is a summary that repeats the mistake.
		}
		if !known {
			n, places[at] = len(faults), len(faults)
			faults = append(faults, Fault{Call: r.view.Calls[c.Call].Call.Call, Sentence: r.passage(&c.Case), Reason: c.why})
		}
		reported[slip{c.Call, c.Key}] = true
		if f := &faults[n]; c.IsBorrowed() {
			f.Source = r.view.Calls[c.Source].Call.Call
			moves.add(f.Call, f.Source)
		}
		r.addValue(&faults[n], &c.Case)
	}
	for i := range faults {
		if f := &faults[i]; f.Source != nil {
			f.Mixup = moves.of(f.Call, f.Source)
		}
	}
	return faults
}

func (r *reading) span(from, to int32) Span {
	return Span{int(r.text.Tokens[from].Start), int(r.text.Tokens[to-1].End)}
}

func (r *reading) addValue(f *Fault, c *evidence.Case) {
	span, n := r.span(c.From, c.To), len(f.Values)
	f.Sentence.End = max(f.Sentence.End, r.passage(c).End)
	endsRange := n > 0 && r.text.Tokens[c.From].Gap&^lex.Space == lex.Dash && f.Values[n-1].End == int(r.text.Tokens[c.From-1].End)
	if endsRange {
		f.Values[n-1].End = span.End
	} else {
		f.Values = append(f.Values, span)
	}
}

// passage is the case's sentence or table row, or its part of a sentence that has several subjects.
func (r *reading) passage(c *evidence.Case) Span {
	raw, sentence := r.text.Raw, &r.text.Sentences[c.Sentence]
	if c.Shared {
		return r.span(min(c.About().From, c.From), max(c.About().To, c.To))
	}
	if sentence.Record != claim.None {
		start := int(r.text.Sentences[sentence.Record].Start)
		row, _, _ := strings.Cut(raw[start:], "\n")
		isTableRow := raw[start] != '{' && !strings.Contains(row, `\n`)
		if end := start + len(strings.TrimSpace(row)); isTableRow && end >= int(sentence.End) {
			return Span{start, end}
		}
	}
	text := raw[sentence.Start:sentence.End]
	start := int(sentence.End) - len(strings.TrimLeft(text, " \t"))
	return Span{start, start + len(strings.TrimSpace(text))}
}
