package ui

import (
	"slices"

	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// detailPane shows the selection's texts in full: arguments beside the result.
type detailPane struct {
	*scene
	window
	raw bool
	// shown and shownRaw are what the scroll position belongs to.
	shown    selection
	shownRaw bool
}

func (p *detailPane) draw(width, height int) []styled.Line {
	if p.selection.turn == nil {
		return nil
	}
	rows := []styled.Line{styled.Join(styled.Blank(1), p.title())}
	if height > 12 {
		rows = append(append(rows, p.remarks(width)...), nil)
	}
	height -= len(rows)
	columns := p.columns(p.parts(p.raw), width, allRows)
	longest := slices.MaxFunc(columns, func(a, b column) int { return len(a.rows) - len(b.rows) }).rows
	if p.selection != p.shown || p.raw != p.shownRaw {
		p.shown, p.shownRaw, p.top = p.selection, p.raw, markTop(columns, height-1)
	}
	p.limit(len(longest), height-1)
	rows[0] = styled.Spread(rows[0], styled.Text(" "+p.position(len(longest))+" ", p.theme.dim), width)
	return append(rows, p.drawColumns(columns, p.top, height)...)
}

// column is a part, laid out.
type column struct {
	heading styled.Line
	rows    []styled.Line
	width   int
}

// columns lays out parts side by side, or as one column where there is no room for two.
func (s *scene) columns(parts []part, width, maxRows int) []column {
	const twoFrom = 64
	lay := func(p part, width int) column {
		return column{p.heading(s.theme), s.document(p, width, maxRows), width}
	}
	if len(parts) == 1 {
		return []column{lay(parts[0], width)}
	}
	if width < twoFrom {
		first, second := lay(parts[0], width), lay(parts[1], width)
		first.rows = slices.Concat(first.rows, []styled.Line{nil, second.heading}, second.rows)
		return []column{first}
	}
	left := width * 9 / 20
	if parts[0].raw || parts[0].span.Size() > 4*left && parts[0].span.Size() > parts[1].span.Size() {
		left = width / 2
	}
	return []column{lay(parts[0], left), lay(parts[1], width-left-1)}
}

// markTop is the scroll position that shows the columns' mark.
func markTop(columns []column, height int) int {
	marked := 0
	for _, c := range columns {
		marked = max(marked, markedRow(c.rows))
	}
	if marked < height {
		return 0
	}
	return marked - height/3
}

// drawColumns scrolls columns together. A short one stops at its end, so that it stays in view.
func (s *scene) drawColumns(columns []column, top, height int) []styled.Line {
	visible := func(c column) []styled.Line {
		from, to := (&window{top: top}).limit(len(c.rows), max(0, height-1))
		return append([]styled.Line{c.heading}, c.rows[from:to]...)
	}
	if len(columns) == 1 {
		return visible(columns[0])
	}
	return s.theme.beside(visible(columns[0]), visible(columns[1]), columns[0].width, height)
}

func (p *detailPane) act(a action) {
	if p.scroll(a.distance(p.height)); a.sideways() == 0 || len(p.shownCalls()) == 0 {
		return
	}
	step := a.sideways()
	if p.selection.wired() == nil && (step < 0) == (p.shownCalls()[p.cursor()].Turn.Index < p.selection.turn.Index) {
		step = 0 // the nearest call already lies that way
	}
	p.selectShown(p.cursor() + step)
}

func (p *detailPane) click(int, int)  {}
func (p *detailPane) scroll(rows int) { p.top += rows }

func (p *detailPane) hints() []hint {
	raw := hint{toggleRaw, "raw"}
	if p.raw {
		raw.text = "pretty"
	}
	if p.startedSubagent(p.selection.call) {
		return []hint{{enter, "subagent"}, raw, {openEditor, "editor"}, {copyText, "copy"}}
	}
	return []hint{{moveRight, "next call"}, raw, {openEditor, "editor"}, {copyText, "copy"}}
}
