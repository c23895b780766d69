package pretty

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	gfm "github.com/yuin/goldmark/v2/extension/ast"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// table is where a table's lines and cells are in a text. The first row is its header.
type table struct {
	Range
	cells   [][]Range
	toRight []bool // for each column
}

const cellGap = len(" | ")

// table notes one for laying out. It stays as written if its columns cannot fit,
// a row has cells to spare, or a match is in the rule under its header.
func (s *section) table(n *gfm.Table) {
	const narrowest = 5
	rows := []ast.Node{n.FirstChild()}
	if body := n.FirstChild().NextSibling(); body != nil {
		rows = slices.AppendSeq(rows, body.Children())
	}
	var t table
	for cell := range rows[0].Children() {
		t.toRight = append(t.toRight, cell.(*gfm.TableCell).Alignment == gfm.AlignRight)
	}
	if len(rows) == 1 || len(t.toRight)*(narrowest+cellGap)-cellGap > s.Width {
		return
	}
	for y, row := range rows {
		line, next := lineAt(s.source, row.Pos())
		cells, end := make([]Range, 0, len(t.toRight)), row.Pos()
		for cell := range row.Children() {
			var part Range
			if source := cell.(*gfm.TableCell).Source(); len(source) > 0 {
				part, end = Range{source[0].Start, source[0].Stop}, source[0].Stop
			}
			cells = append(cells, part.from(-s.Start))
		}
		if strings.Trim(s.source[min(end, line.End):line.End], "| \t") != "" {
			return
		}
		if y == 0 {
			t.Start = s.Start + line.Start
			if rule, _ := lineAt(s.source, next); s.holdsMark(rule) {
				return
			}
		}
		t.cells, t.End = append(t.cells, cells), s.Start+next
	}
	s.tables = append(s.tables, t)
}

// rows lays the table out in columns. Where it is too wide, the widest give way and their cells wrap.
func (t table) rows(brush *painter, palette Palette, width int) []styled.Line {
	widths := slices.Repeat([]int{1}, len(t.toRight))
	painted := make([][]styled.Line, len(t.cells))
	for y, cells := range t.cells {
		for x, part := range cells {
			cell := brush.paint(nil, part)
			if y == 0 {
				cell = cell.With(styled.Style{}.Bold())
			}
			painted[y], widths[x] = append(painted[y], cell), min(width, max(widths[x], cell.Width()))
		}
	}
	total := cellGap * (len(widths) - 1)
	for _, w := range widths {
		total += w
	}
	for ; total > width; total-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	rules := make([]string, len(widths))
	for x, w := range widths {
		rules[x] = strings.Repeat("─", w)
	}
	rows := append(t.row(painted[0], widths, palette), styled.Text(strings.Join(rules, "─┼─"), palette.Rule))
	for _, cells := range painted[1:] {
		rows = append(rows, t.row(cells, widths, palette)...)
	}
	return rows
}

func (t table) row(cells []styled.Line, widths []int, palette Palette) []styled.Line {
	wrapped, height := make([][]styled.Line, len(cells)), 0
	for x, cell := range cells {
		wrapped[x] = slices.Collect(cell.Wrap(widths[x], 0))
		height = max(height, len(wrapped[x]))
	}
	rows := make([]styled.Line, height)
	for y := range rows {
		for x, lines := range wrapped {
			var line styled.Line
			if y < len(lines) {
				line = lines[y]
			}
			if t.toRight[x] {
				line = styled.Join(styled.Blank(widths[x]-line.Width()), line)
			}
			if x < len(cells)-1 {
				line = line.Fit(widths[x]).Add(" │ ", palette.Rule)
			}
			rows[y] = append(rows[y], line...)
		}
	}
	return rows
}
