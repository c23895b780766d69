// Package prose lays out the text of a turn, with the values of an answer marked.
package prose

import (
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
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

// mark is a style on a part of a text.
type mark struct {
	start, end  int
	style       styled.Style
	open, close string // written around the part
	hidden      bool
	// tag is a value's index plus one. The rest of a wrong sentence has its first value's, negated.
	tag int
}

var (
	emphasis = regexp.MustCompile(`\*\*[^*\s][^*\n]*\*\*`)
	// A single # is left alone: in code it starts a comment.
	headline = regexp.MustCompile(`(?m)^(#{2,6} ).+`)
)

func marksOf(look *theme.Theme, text string, values []Value) []mark {
	var marks []mark
	for _, at := range emphasis.FindAllStringIndex(text, -1) {
		marks = append(marks, mark{start: at[0], end: at[1], style: look.Strong},
			mark{start: at[0], end: at[0] + 2, hidden: true}, mark{start: at[1] - 2, end: at[1], hidden: true})
	}
	for _, at := range headline.FindAllStringSubmatchIndex(text, -1) {
		marks = append(marks, mark{start: at[0], end: at[1], style: look.Strong}, mark{start: at[2], end: at[3], hidden: true})
	}
	marked := map[*analyze.Finding]bool{}
	for i, v := range values {
		if v.Start >= len(text) {
			break
		}
		if f := v.Finding; f != nil && !marked[f] {
			marked[f] = true
			marks = append(marks, mark{start: f.Sentence.Start, end: f.Sentence.End, style: look.Wrong, tag: -(i + 1)})
		}
		if !v.Bare {
			marks = append(marks, mark{v.Start, v.End, look.Call(v.Source).Bold(), "[", "]" + look.Footnote(v.Source), false, i + 1})
		}
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool { return m.start < 0 || m.start >= m.end || m.end > len(text) })
	slices.SortStableFunc(marks, func(a, b mark) int { return a.start - b.start })
	return marks
}

// Lines splits a text into its lines, with its values marked and Markdown's bold and headings applied.
func Lines(look *theme.Theme, text string, values []Value, base styled.Style) []styled.Line {
	lines, waiting := []styled.Line{nil}, marksOf(look, text, values)
	var active []mark
	for at := 0; at < len(text); {
		for len(waiting) > 0 && waiting[0].start == at {
			active, waiting = append(active, waiting[0]), waiting[1:]
		}
		end := len(text)
		if len(waiting) > 0 {
			end = waiting[0].start
		}
		for _, m := range active {
			end = min(end, m.end)
		}
		piece, style, tag := merge(active, text, at, end)
		for i, part := range strings.Split(piece, "\n") {
			if i > 0 {
				lines = append(lines, nil)
			}
			last := &lines[len(lines)-1]
			*last = last.AddTagged(strings.TrimSuffix(part, "\r"), base.With(style), tag)
		}
		at, active = end, slices.DeleteFunc(active, func(m mark) bool { return m.end == end })
	}
	return lines
}

// merge applies marks to a piece of text that they all cover.
func merge(marks []mark, text string, start, end int) (piece string, style styled.Style, tag int) {
	if !slices.ContainsFunc(marks, func(m mark) bool { return m.hidden }) {
		piece = text[start:end]
	}
	for _, m := range marks {
		if m.start == start {
			piece = m.open + piece
		}
		if m.end == end {
			piece += m.close
		}
		style = style.With(m.style)
		if tag == 0 || m.tag > 0 {
			tag = m.tag
		}
	}
	return piece, style, tag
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

// Hang is the indent for a line's later rows: under the text of a list item.
func Hang(line styled.Line) int {
	return len(listMarker.FindString(line.String()))
}

var listMarker = regexp.MustCompile(`^ *(?:[-*+] |\d+\. )?`)
