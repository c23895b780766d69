// Package prose lays out the text of a turn, with the values of an answer marked.
package prose

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Value is a part of an answer that can be selected: a value that was traced or
// found wrong, or a wrong sentence that has none.
type Value struct {
	analyze.Quote
	Source  *trace.Call   // the call that it came from, if any
	Result  *trace.Result // the result that holds it
	Found   analyze.Quote // where in the result, if that is known
	Finding *analyze.Finding
	LetGo   string // why it is no finding, if it stands under another call's subject
	Bare    bool   // it is a whole sentence
}

// ValuesOf lists the values of an answer in text order.
func ValuesOf(findings []*analyze.Finding, origins []analyze.Origin) []Value {
	origins = joinRanges(origins)
	values := make([]Value, len(origins))
	for i, o := range origins {
		values[i] = Value{Quote: o.Value, Source: o.Result.Call, Result: o.Result, Found: o.Found, LetGo: o.LetGo.Sentence}
	}
	// within gives the traced values that overlap a quote.
	within := func(q analyze.Quote) (from, to int) {
		from = sort.Search(len(origins), func(i int) bool { return origins[i].Value.End > q.Start })
		return from, max(from, sort.Search(len(origins), func(i int) bool { return origins[i].Value.Start >= q.End }))
	}
	for _, f := range findings {
		if f.Sentence == nil {
			continue
		}
		if len(f.Sentence.Values) == 0 {
			values = append(values, Value{Quote: f.Sentence.Quote, Finding: f, Bare: true})
		}
		for _, wrong := range f.Sentence.Values {
			from, to := within(wrong)
			for i := from; i < to; i++ {
				values[i].Finding = f
			}
			if from == to {
				v := Value{Quote: wrong, Source: f.SourceCall, Finding: f}
				if v.Source != nil {
					v.Result = v.Source.Result
				}
				values = append(values, v)
			}
		}
	}
	slices.SortStableFunc(values, func(a, b Value) int { return a.Start - b.Start })
	return values
}

// joinRanges makes one value of two that a dash or the like joins in both answer and result, as in "21–29".
func joinRanges(origins []analyze.Origin) []analyze.Origin {
	const dashSize = len("–")
	touch := func(a, b analyze.Quote) bool { return a.End <= b.Start && b.Start-a.End <= dashSize }
	continues := func(a, b analyze.Origin) bool {
		return a.Result == b.Result && touch(a.Value, b.Value) && touch(a.Found, b.Found)
	}
	var joined []analyze.Origin
	for _, o := range origins {
		if last := len(joined) - 1; last >= 0 && continues(joined[last], o) {
			joined[last].Value.End, joined[last].Found.End = o.Value.End, o.Found.End
		} else {
			joined = append(joined, o)
		}
	}
	return joined
}

// marksOf marks the values and wrong sentences. A value's tag is its index plus one, and
// the rest of a wrong sentence has its first value's, negated.
func marksOf(look *theme.Theme, text string, values []Value) []pretty.Mark {
	var marks []pretty.Mark
	marked := map[*analyze.Finding]bool{}
	for i, v := range values {
		if v.Start >= len(text) {
			break
		}
		if f := v.Finding; f != nil && !marked[f] {
			marked[f] = true
			marks = append(marks, pretty.Mark{Range: pretty.Range{Start: f.Sentence.Start, End: f.Sentence.End}, Style: look.Wrong, Tag: -(i + 1)})
		}
		if !v.Bare {
			marks = append(marks, pretty.Mark{
				Range: pretty.Range{Start: v.Start, End: v.End}, Style: look.Call(v.Source).Bold(), Tag: i + 1, Open: "[", Close: "]" + look.Footnote(v.Source),
			})
		}
	}
	return slices.DeleteFunc(marks, func(m pretty.Mark) bool { return m.Start < 0 || m.Start >= m.End || m.End > len(text) })
}

// Rows yields a text in rows no wider than width, with its Markdown rendered and its values marked.
func Rows(look *theme.Theme, text string, values []Value, base styled.Style, width int) iter.Seq[styled.Line] {
	return pretty.Prose{Text: text, Marks: marksOf(look, text, values), Palette: look.Payload, Base: base, Width: width}.Rows()
}

// IndexOfTag is the index of the value that a span's tag stands for, or -1.
func IndexOfTag(tag int) int { return max(tag, -tag) - 1 }

// FindingIn is the finding of the first wrong sentence in a row, or the preferred one if it is there.
func FindingIn(row styled.Line, values []Value, preferred *analyze.Finding) *analyze.Finding {
	var first *analyze.Finding
	for _, span := range row {
		if span.Tag == 0 {
			continue
		}
		f := values[IndexOfTag(span.Tag)].Finding
		if f != nil && f == preferred {
			return f
		}
		first = cmp.Or(first, f)
	}
	return first
}
