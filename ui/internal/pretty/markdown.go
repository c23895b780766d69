package pretty

import (
	"path"
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	gfm "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/syntax"
)

// markdown leaves out HTML, underlined headings and references, which in a log are mostly something else.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 1), util.Prioritized(parser.NewListParser(), 2),
			util.Prioritized(parser.NewListItemParser(), 3), util.Prioritized(parser.NewCodeBlockParser(), 4),
			util.Prioritized(parser.NewATXHeadingParser(), 5), util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
			util.Prioritized(parser.NewBlockquoteParser(), 7), util.Prioritized(parser.NewParagraphParser(), 8),
		),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 1), util.Prioritized(parser.NewLinkParser(), 2),
			util.Prioritized(parser.NewEmphasisParser(), 3),
		),
		parser.WithExtensions(extension.NewTableParser()),
	)
})

// section is a part of some prose, and what its Markdown comes to. Its methods take offsets in source.
type section struct {
	Prose
	Range
	source       string
	given, found []Mark
	tables       []table
	isCode       map[int]bool // by the start of a line
}

func (s *section) parse() {
	s.source = s.Text[s.Start:s.End]
	if strings.ContainsAny(s.source, "*`#[|>~") || strings.Contains(s.source, "---") {
		s.isCode = map[int]bool{}
		s.visit(markdown().ParseStringSource(s.source))
	}
}

func (s *section) style(part Range, style styled.Style) {
	s.found = append(s.found, Mark{Range: part.from(-s.Start), Style: style})
}

// holdsMark reports whether a value or a match lies within a part.
func (s *section) holdsMark(part Range) bool {
	part = part.from(-s.Start)
	i := sort.Search(len(s.given), func(i int) bool { return s.given[i].Start >= part.Start })
	return i < len(s.given) && s.given[i].End <= part.End
}

// replace shows other text in place of some markup, unless a mark would go with it.
func (s *section) replace(part Range, with string) {
	if !s.holdsMark(part) {
		s.found = append(s.found, Mark{Range: part.from(-s.Start), Open: with, hidden: true})
	}
}

// unwrap hides the markup on both sides of a part, and returns the whole.
func (s *section) unwrap(inside Range, size int) Range {
	s.replace(Range{inside.Start - size, inside.Start}, "")
	s.replace(Range{inside.End, inside.End + size}, "")
	return Range{inside.Start - size, inside.End + size}
}

// visit marks a node. For an inline one it returns the bytes that it takes, or none if they are not known.
func (s *section) visit(node ast.Node) Range {
	var inside Range
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		part := s.visit(child)
		if child == node.FirstChild() {
			inside = part
		}
		if inside.End > 0 {
			inside.End = part.End
		}
	}
	switch n := node.(type) {
	case *ast.Text:
		return Range{n.Value.Index().Start, n.Value.Index().Stop}
	case *ast.Emphasis:
		return s.stress(inside, "*", styled.Italic)
	case *ast.Strong:
		return s.stress(inside, "**", styled.Bold)
	case *ast.CodeSpan:
		return s.codeSpan(n)
	case *ast.Link:
		return s.link(inside, s.source[n.Destination.Index().Start:n.Destination.Index().Stop])
	case *ast.Heading:
		s.heading(n)
	case *ast.CodeBlock:
		s.codeBlock(n)
	case *ast.ThematicBreak:
		line, _ := lineAt(s.source, n.Pos())
		line.Start = n.Pos()
		s.style(line, s.Palette.Rule)
		s.replace(line, strings.Repeat("─", max(1, min(s.Width/2, 24))))
	case *ast.Paragraph:
		if lines := n.Source(); len(lines) > 0 && n.Parent().Kind() == ast.KindBlockquote {
			s.style(Range{lines[0].Start, lines[len(lines)-1].Stop}, styled.Style{Attr: styled.Italic})
		}
	case *gfm.Table:
		s.table(n)
	}
	return Range{}
}

// stress leaves underscores alone, and stars in a word or a path: __init__, 2*3*4 and a/**/b/**/c are code.
func (s *section) stress(inside Range, stars string, attribute styled.Attribute) Range {
	if inside.End <= inside.Start {
		return Range{}
	}
	before, opens := strings.CutSuffix(s.source[:inside.Start], stars)
	if !opens || !strings.HasPrefix(s.source[inside.End:], stars) {
		return Range{}
	}
	if before != "" && isBase64(before[len(before)-1]) || s.source[inside.Start] == '/' && s.source[inside.End-1] == '/' {
		return Range{}
	}
	s.style(inside, styled.Style{Attr: attribute})
	return s.unwrap(inside, len(stars))
}

// codeSpan keeps the backticks where no colour takes their place.
func (s *section) codeSpan(n *ast.CodeSpan) Range {
	if n.Value.IsOwned() || len(n.Value.Indices()) == 0 {
		return Range{}
	}
	start := n.Value.Index().Start
	ticks := s.source[len(strings.TrimRight(s.source[:start], "`")):start]
	size := strings.Index(s.source[start:], ticks)
	if ticks == "" || size < 0 {
		return Range{}
	}
	inside := Range{start, start + size}
	if s.Palette.Code == (styled.Style{}) {
		return Range{start - len(ticks), inside.End + len(ticks)}
	}
	s.style(inside, s.Palette.Code)
	return s.unwrap(inside, len(ticks))
}

// link shows a label, and then its target unless the label says as much. It never makes a terminal's hyperlink.
func (s *section) link(label Range, target string) Range {
	if label.End <= label.Start {
		return Range{}
	}
	before, opens := strings.CutSuffix(s.source[:label.Start], "[")
	isIndex := before != "" && isBase64(before[len(before)-1]) // as in handlers[i](x)
	whole := "](" + target + ")"
	if !opens || isIndex || !strings.HasPrefix(s.source[label.End:], whole) {
		return Range{}
	}
	s.style(label, s.Palette.Key)
	s.replace(Range{label.Start - 1, label.Start}, "")
	after := Range{label.End, label.End + len(whole)}
	name := strings.Trim(s.source[label.Start:label.End], "`")
	file, line, _ := strings.Cut(strings.Replace(target, "#L", ":", 1), ":")
	namesFile := strings.HasPrefix(file, "/") && strings.Contains(name, path.Base(file))
	switch {
	case s.holdsMark(after) || name != target && !namesFile:
		s.replace(Range{after.Start, after.Start + 1}, " ")
	case namesFile && line != "" && !strings.HasSuffix(name, line):
		s.replace(after, ":"+line)
	default:
		s.replace(after, "")
	}
	s.style(after, s.Palette.Punctuation)
	return Range{label.Start - 1, after.End}
}

func (s *section) heading(n *ast.Heading) {
	line, next := lineAt(s.source, n.Pos())
	following, _ := lineAt(s.source, next)
	mayBeComment := n.Level == 1 && next < len(s.source) && following.End > following.Start
	if len(n.Source()) == 0 || mayBeComment {
		return
	}
	s.replace(Range{n.Pos(), n.Source()[0].Start}, "")
	s.style(Range{n.Pos(), line.End}, s.Palette.Key.Bold())
}

func (s *section) codeBlock(n *ast.CodeBlock) {
	if n.CodeBlockKind != ast.CodeBlockKindFenced {
		return
	}
	opening, next := lineAt(s.source, n.Pos())
	opening.Start = min(n.Pos(), opening.End)
	info := strings.TrimSpace(s.source[opening.Start:opening.End])
	fence := fenceOf(info)
	name, more, _ := strings.Cut(strings.TrimSpace(info[len(fence):]), " ")
	if more == "" {
		s.replace(opening, "")
	}
	code := colourer{lexer: syntax.Lexer{Language: syntax.Named(name)}, isPatch: name == "diff" || name == "patch"}
	for _, segment := range n.Value.Segments() {
		var line Range
		line, next = lineAt(s.source, segment.Start)
		s.isCode[s.Start+line.Start] = true
		for _, m := range code.marks(s.source[min(segment.Start, line.End):line.End], s.Palette) {
			s.style(m.from(-segment.Start), m.Style)
		}
	}
	closing, _ := lineAt(s.source, next)
	if words := strings.TrimLeft(s.source[closing.Start:closing.End], "> \t"); closing.Start == next && fenceOf(words) == strings.TrimSpace(words) {
		s.replace(closing, "")
	}
}
