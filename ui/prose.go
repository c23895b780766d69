package ui

import (
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// value is a part of an answer that can be selected: a value that was traced or
// found wrong, or a wrong sentence that has none.
type value struct {
	analyze.Quote
	source  *trace.Call   // the call that it came from, if any
	result  *trace.Result // the result that holds it
	found   analyze.Quote // where in the result, if that is known
	finding *analyze.Finding
	bare    bool // it is a whole sentence
}

// valuesOf lists the values of an answer in text order.
func valuesOf(findings []*analyze.Finding, origins []analyze.Origin) []value {
	origins = joinRanges(origins)
	values := make([]value, len(origins))
	for i, o := range origins {
		values[i] = value{Quote: o.Value, source: o.Result.Call, result: o.Result, found: o.Found}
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
			values = append(values, value{Quote: f.Sentence.Quote, finding: f, bare: true})
		}
		for _, wrong := range f.Sentence.Values {
			from, to := within(wrong)
			for i := from; i < to; i++ {
				values[i].finding = f
			}
			if from == to {
				v := value{Quote: wrong, source: f.SourceCall, finding: f}
				if v.source != nil {
					v.result = v.source.Result
				}
				values = append(values, v)
			}
		}
	}
	slices.SortStableFunc(values, func(a, b value) int { return a.Start - b.Start })
	return values
}

// joinRanges makes one value of two that a dash or the like joins in both answer and result, as in "21–29".
func joinRanges(origins []analyze.Origin) []analyze.Origin {
	const dashSize = len("–")
	touch := func(a, b analyze.Quote) bool { return a.End <= b.Start && b.Start-a.End <= dashSize }
	var joined []analyze.Origin
	for _, o := range origins {
		last := len(joined) - 1
		if last >= 0 && joined[last].Result == o.Result && touch(joined[last].Value, o.Value) && touch(joined[last].Found, o.Found) {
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

func (t *theme) marks(text string, values []value) []mark {
	var marks []mark
	for _, at := range emphasis.FindAllStringIndex(text, -1) {
		marks = append(marks, mark{start: at[0], end: at[1], style: t.strong},
			mark{start: at[0], end: at[0] + 2, hidden: true}, mark{start: at[1] - 2, end: at[1], hidden: true})
	}
	for _, at := range headline.FindAllStringSubmatchIndex(text, -1) {
		marks = append(marks, mark{start: at[0], end: at[1], style: t.strong}, mark{start: at[2], end: at[3], hidden: true})
	}
	marked := map[*analyze.Finding]bool{}
	for i, v := range values {
		if v.Start >= len(text) {
			break
		}
		if f := v.finding; f != nil && !marked[f] {
			marked[f] = true
			marks = append(marks, mark{start: f.Sentence.Start, end: f.Sentence.End, style: t.wrong, tag: -(i + 1)})
		}
		if !v.bare {
			marks = append(marks, mark{v.Start, v.End, t.call(v.source).Bold(), "[", "]" + t.footnote(v.source), false, i + 1})
		}
	}
	marks = slices.DeleteFunc(marks, func(m mark) bool { return m.start < 0 || m.start >= m.end || m.end > len(text) })
	slices.SortStableFunc(marks, func(a, b mark) int { return a.start - b.start })
	return marks
}

// prose splits a text into its lines, with its values marked and Markdown's bold and headings applied.
func (t *theme) prose(text string, values []value, base styled.Style) []styled.Line {
	lines, waiting := []styled.Line{nil}, t.marks(text, values)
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
		if style = style.With(m.style); tag == 0 || m.tag > 0 {
			tag = m.tag
		}
	}
	return piece, style, tag
}

// valueAt is the value that a span's tag stands for, or nil.
func valueAt(values []value, tag int) *value {
	if tag == 0 {
		return nil
	}
	return &values[max(tag, -tag)-1]
}

// findingIn is the finding of the first wrong sentence in a row, or the preferred one if it is there.
func findingIn(row styled.Line, values []value, preferred *analyze.Finding) *analyze.Finding {
	var first *analyze.Finding
	for _, span := range row {
		if v := valueAt(values, span.Tag); v != nil && v.finding != nil && (first == nil || v.finding == preferred) {
			first = v.finding
		}
	}
	return first
}

// hang is the indent for a line's later rows: under the text of a list item.
func hang(line styled.Line) int {
	return len(listMarker.FindString(line.String()))
}

var listMarker = regexp.MustCompile(`^ *(?:[-*+] |\d+\. )?`)
