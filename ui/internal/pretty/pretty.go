// Package pretty lays out a log's text for reading: JSON indented and unfolded, Markdown rendered, edits as diffs,
// code coloured, and base64 folded.
package pretty

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/syntax"
)

// Marked tags the spans of Options.Mark.
const Marked = 1

// Palette is the styles of a payload's parts.
type Palette struct {
	Key, String, Literal, Punctuation, Remark, Mark styled.Style
	Keyword, Code, Rule, Added, Removed             styled.Style
}

// Range is some bytes of a text.
type Range struct{ Start, End int }

// Options say how to lay out a text.
type Options struct {
	Palette        Palette
	Width, MaxRows int
	// Mark is the part to highlight. It is followed through escapes and unfolding.
	Mark Range
	// Verbatim leaves every string as it was written.
	Verbatim bool
	// Partial says that the text is only the start of a longer one.
	Partial bool
	// Brief is for a preview: an edit starts at its change, and a patch has no unchanged lines.
	Brief bool
	// IsProse says that a text is Markdown, and Language that it is code. Either gives way to JSON.
	IsProse  bool
	Language *syntax.Language
}

// Rows lays out text, and reports whether all of it fitted in MaxRows.
func Rows(text string, o Options) (rows []styled.Line, whole bool) {
	p := printer{Options: o}
	if v := tape.Parse(text); v.Kind() == tape.Object || v.Kind() == tape.Array {
		p.value(v, o.Mark, 0)
	} else if inner := v.Unfold(); !o.Verbatim && v.Kind() == tape.String && inner.Kind() != tape.String {
		p.value(v, o.Mark, 0)
	} else if o.IsProse && !o.Verbatim {
		p.prose(text, o.Mark, 0)
	} else {
		p.text(text, o.Mark, styled.Style{}, 0)
	}
	p.flush()
	return p.rows, !p.full && !p.skipped
}

type printer struct {
	Options
	rows    []styled.Line
	line    styled.Line
	hang    int
	full    bool
	skipped bool // a preview left lines out
}

func (p *printer) flush() {
	for row := range p.line.Wrap(p.Width, p.hang) {
		if len(p.rows) >= p.MaxRows {
			p.full = true
			break
		}
		p.rows = append(p.rows, row)
	}
}

func (p *printer) newLine(depth, hang int) {
	p.flush()
	p.line = nil
	p.startLine(depth, hang)
}

// startLine is newLine, but leaves no empty row behind.
func (p *printer) startLine(depth, hang int) {
	if strings.TrimSpace(p.line.String()) != "" || p.line.Width() > min(2*depth, p.Width/2) {
		p.flush()
	}
	indent := min(2*depth, p.Width/2)
	p.line, p.hang = styled.Blank(indent), indent+hang
}

func (p *printer) punctuate(text string) { p.line = p.line.Add(text, p.Palette.Punctuation) }

// add writes text that has no line break, and highlights the marked part of it.
func (p *printer) add(text string, mark Range, style styled.Style) {
	start, end := max(0, mark.Start), min(len(text), mark.End)
	if start >= end {
		p.line = p.line.Add(text, style)
		return
	}
	p.line = p.line.Add(text[:start], style).AddTagged(text[start:end], p.Palette.Mark, Marked).Add(text[end:], style)
}

func (r Range) from(offset int) Range { return Range{r.Start - offset, r.End - offset} }

func (p *printer) value(v tape.Value, mark Range, depth int) {
	switch {
	case v.Kind() == tape.Object && !p.Verbatim && isEdit(v) && !marksKey(v, mark):
		p.edit(v, mark, depth)
	case v.Kind() == tape.Object:
		p.object(v, mark, depth)
	case v.Kind() == tape.Array:
		p.array(v, mark, depth)
	case v.Kind() != tape.String:
		p.add(v.Raw(), mark.from(v.Offset()), p.Palette.Literal)
	case p.Verbatim:
		p.add(v.Raw(), mark.from(v.Offset()), p.Palette.String)
	default:
		p.quoted(v, decodedRange(v, mark), depth)
	}
}

func (p *printer) object(v tape.Value, mark Range, depth int) {
	p.punctuate("{")
	outer := p.Language
	defer func() { p.Language = outer }()
	end := v.Offset() // of the previous member
	for key, member := range v.Members() {
		if p.full {
			return
		}
		if end > v.Offset() {
			p.punctuate(",")
		}
		p.newLine(depth+1, 2)
		var inKey Range
		if end <= mark.Start && mark.Start < member.Offset() && mark.End > mark.Start {
			inKey.End = len(key) + 2
		}
		p.add(`"`+key+`"`, inKey, p.Palette.Key)
		p.punctuate(": ")
		p.Language = cmp.Or(languageOf(v, key), outer)
		p.value(member, mark, depth+1)
		end = member.Offset() + len(member.Raw())
	}
	if end > v.Offset() {
		p.newLine(depth, 0)
	}
	p.punctuate("}")
}

func (p *printer) array(v tape.Value, mark Range, depth int) {
	raw := v.Raw()
	inline := len(raw) <= p.Width/2 && !strings.ContainsAny(raw[1:], `{[\`) || v.At(0).Kind() == tape.Absent
	p.punctuate("[")
	for i, item := range v.Items() {
		if p.full {
			return
		}
		if i > 0 {
			p.punctuate(", ")
		}
		if !inline {
			p.newLine(depth+1, 2)
		}
		p.value(item, mark, depth+1)
	}
	if !inline {
		p.newLine(depth, 0)
	}
	p.punctuate("]")
}

// decodedRange moves a range of a document into the content of one of its strings.
func decodedRange(v tape.Value, mark Range) Range {
	inside := v.Raw()[1 : len(v.Raw())-1]
	mark = mark.from(v.Offset() + 1)
	if mark.End <= 0 || mark.Start >= len(inside) {
		return Range{}
	}
	return Range{len(tape.Unescape(inside[:max(0, mark.Start)])), len(tape.Unescape(inside[:min(len(inside), mark.End)]))}
}

func (p *printer) quoted(v tape.Value, mark Range, depth int) {
	if inner := v.Unfold(); inner.Kind() != tape.String {
		p.line = p.line.Add("(JSON in a string) ", p.Palette.Remark)
		p.value(inner, mark, depth)
		return
	}
	text := v.Str()
	p.punctuate(`"`)
	if strings.Contains(strings.TrimSuffix(text, "\n"), "\n") {
		p.newLine(depth+1, 0)
	}
	p.text(text, mark, p.Palette.String, depth+1)
	p.punctuate(`"`)
}

// text writes lines as Markdown if they look like it, and otherwise as they are, with code and patches coloured.
func (p *printer) text(text string, mark Range, style styled.Style, depth int) {
	isLong := strings.Count(head(text), "\n") > 1
	code := colourer{lexer: syntax.Lexer{Language: p.Language}, numbered: isLong && numbering().MatchString(head(text))}
	if isLong && p.Language == nil && !p.Verbatim && !code.numbered && looksLikeMarkdown(text) {
		p.prose(text, mark, depth)
		return
	}
	first := true
	for line := range strings.Lines(text) {
		if p.full {
			return
		}
		marks, base := code.marks(withoutBreak(line), p.Palette), style
		if p.Brief && code.inPatch && isContext(line) {
			p.skipped, mark = true, mark.from(len(line))
			continue
		}
		if !first {
			p.newLine(depth, 0)
		}
		// A wrapped line hangs under its own indentation.
		p.hang = max(p.hang, min(2*depth, p.Width/2)+indentOf(line))
		if code.inPatch || p.Language != nil {
			base = styled.Style{}
		}
		if code.numbered && !code.inPatch && len(marks) > 0 { // the first is the line's number
			number := marks[0].End
			p.hang = min(2*depth, p.Width/2) + styled.Text(line[:number], base).Width() + indentOf(line[number:])
		}
		if code.inPatch {
			p.hang = max(p.hang, min(2*depth, p.Width/2)+1+indentOf(line[1:]))
		}
		p.paint(withoutBreak(line), marks, mark, base)
		first, mark = false, mark.from(len(line))
	}
}

func indentOf(line string) int {
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(plain.Text(indent))
}

func withoutBreak(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

func (p *printer) prose(text string, mark Range, depth int) {
	marks := append(p.base64Marks(text), p.highlight(mark))
	first := true
	for row := range (Prose{Text: text, Marks: marks, Palette: p.Palette, Width: p.Width - min(2*depth, p.Width/2)}).Rows() {
		if !first {
			p.newLine(depth, 0)
		}
		if p.full {
			return
		}
		p.line, first = append(p.line, row...), false
	}
}

func (p *printer) highlight(mark Range) Mark {
	return Mark{Range: mark, Style: p.Palette.Mark, Tag: Marked}
}

// paint writes a line with its marks, its base64 folded, and the marked part highlighted.
func (p *printer) paint(line string, marks []Mark, mark Range, style styled.Style) {
	brush := painter{text: line, base: style, waiting: marks}
	brush.add(append(p.base64Marks(line), p.highlight(mark))...)
	p.line = brush.paint(p.line, Range{0, len(line)})
}

func (p *printer) base64Marks(text string) (marks []Mark) {
	const shown = 12
	for at := 0; !p.Verbatim; {
		run, found := findBase64(text[at:])
		if !found {
			break
		}
		run = run.from(-at)
		size := Size(run.End - run.Start)
		if p.Partial && run.End == len(text) {
			size = "at least " + size
		}
		marks = append(marks, Mark{Range: Range{run.Start + shown, run.End}, Style: p.Palette.Remark, Open: "… (" + size + " of base64)", hidden: true})
		at = run.End
	}
	return marks
}

func isBase64(c byte) bool {
	return 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' || '0' <= c && c <= '9' || c == '+' || c == '/' || c == '='
}

// findBase64 finds the first run of base64 that is too long to be a word, a path or an ID.
func findBase64(text string) (Range, bool) {
	const long = 200
	start, hasUpper := 0, false
	for i := 0; i <= len(text); i++ {
		if i < len(text) && isBase64(text[i]) {
			hasUpper = hasUpper || 'A' <= text[i] && text[i] <= 'Z'
			continue
		}
		if i-start >= long && hasUpper {
			return Range{start, i}, true
		}
		start, hasUpper = i+1, false
	}
	return Range{}, false
}

// Size spells a number of bytes.
func Size(bytes int) string {
	switch {
	case bytes < 1e3:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 1e6:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	case bytes < 1e9:
		return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
	}
	return fmt.Sprintf("%.1f GB", float64(bytes)/1e9)
}
