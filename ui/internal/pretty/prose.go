package pretty

import (
	"iter"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Prose is a text in Markdown. Its lines stay its lines, and whatever is not understood stays as it was written.
type Prose struct {
	Text    string
	Marks   []Mark
	Palette Palette
	Base    styled.Style
	Width   int
}

// Rows yields the text, wrapped. It parses only as far as it is read.
func (p Prose) Rows() iter.Seq[styled.Line] {
	return func(yield func(styled.Line) bool) {
		marks := slices.DeleteFunc(slices.Clone(p.Marks), func(m Mark) bool { return m.Start >= m.End })
		slices.SortStableFunc(marks, func(a, b Mark) int { return a.Start - b.Start })
		brush := &painter{text: p.Text, base: p.Base}
		for at := 0; at < len(p.Text); {
			size, parse := nextSection(p.Text[at:])
			count := sort.Search(len(marks), func(i int) bool { return marks[i].Start >= at+size })
			s := section{Prose: p, Range: Range{at, at + size}, given: marks[:count]}
			if parse {
				s.parse()
			}
			brush.add(append(s.found, s.given...)...)
			if !s.yieldRows(brush, yield) {
				return
			}
			at, marks = s.End, marks[count:]
		}
	}
}

// nextSection is how much of a text to parse at once. Some texts cost the parser the square of their size.
func nextSection(text string) (size int, parse bool) {
	const betweenBlocks, outsideCode, anywhere = 2 << 10, 16 << 10, 256 << 10
	inCode := false
	for line := range strings.Lines(text) {
		if len(line) > outsideCode && !inCode || len(line) > anywhere {
			if size == 0 {
				return len(line), false
			}
			break
		}
		size += len(line)
		words := strings.TrimSpace(line)
		if fenceOf(words) != "" {
			inCode = !inCode
		}
		endsBlock := words == "" && !strings.HasPrefix(text[size:], " ") || strings.HasPrefix(text[size:], "- ")
		if size > anywhere || !inCode && (endsBlock && size > betweenBlocks || size > outsideCode) {
			break
		}
	}
	return size, true
}

// fenceOf is the run of backticks or tildes with which a line opens or closes a block of code.
func fenceOf(line string) string {
	rest := strings.TrimLeft(line, "`~")
	if len(line)-len(rest) < len("```") || strings.Contains(rest, "`") {
		return ""
	}
	return line[:len(line)-len(rest)]
}

// lineAt is the line that holds a byte, without its line break, and where the next starts.
func lineAt(text string, at int) (line Range, next int) {
	line = Range{strings.LastIndexByte(text[:at], '\n') + 1, len(text)}
	next = len(text)
	if size := strings.IndexByte(text[at:], '\n'); size >= 0 {
		line.End, next = at+size, at+size+1
	}
	if line.End > line.Start && text[line.End-1] == '\r' {
		line.End--
	}
	return line, next
}

func (s *section) yieldRows(brush *painter, yield func(styled.Line) bool) bool {
	for at := s.Start; at < s.End; {
		var rows iter.Seq[styled.Line]
		if len(s.tables) > 0 && s.tables[0].Start <= at {
			rows, at = slices.Values(s.tables[0].rows(brush, s.Palette, s.Width)), s.tables[0].End
			s.tables = s.tables[1:]
		} else {
			part, next := lineAt(s.Text, at)
			rows, at = s.wrap(brush.paint(nil, part), part), next
		}
		for row := range rows {
			if !yield(row) {
				return false
			}
		}
	}
	return true
}

const gutter = "│ "

var listMarker = regexp.MustCompile(`^[ >]*(?:[-*+] |\d+\. )?`)

// wrap hangs a list item under its text, and sets code behind a rule. A line that is all markup has no rows.
func (s *section) wrap(line styled.Line, part Range) iter.Seq[styled.Line] {
	text := line.String()
	if strings.TrimSpace(text) == "" && strings.TrimSpace(s.Text[part.Start:part.End]) != "" {
		return slices.Values([]styled.Line(nil))
	}
	hang := len(listMarker.FindString(text))
	if !s.isCode[part.Start] {
		return line.Wrap(s.Width, hang)
	}
	return func(yield func(styled.Line) bool) {
		rule := styled.Text(gutter, s.Palette.Rule)
		for row := range line.Wrap(s.Width-rule.Width(), hang+2) {
			if !yield(styled.Join(rule, row)) {
				return
			}
		}
	}
}
