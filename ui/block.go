package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// block is one turn in the wires pane: an excerpt of its text above its batch.
type block struct {
	scene  *scene
	turn   *trace.Turn // nil for the block that closes the trace
	width  int
	rows   []proseRow
	values []value
	batch  *batch // nil without calls or results
}

type proseRow struct {
	label, text styled.Line
	// stop marks the rows that the arrow keys come to.
	stop bool
	// finding is set on the row of one that stands alone.
	finding *analyze.Finding
}

const roleWidth = 10

func hasProse(turn *trace.Turn) bool { return !turn.Text.IsEmpty() || !turn.Reasoning.IsEmpty() }

func newBlock(s *scene, turn *trace.Turn, width int) *block {
	b := &block{scene: s, turn: turn, width: width, batch: newBatch(s, turn, width)}
	if s.filter.kind <= byFindings {
		b.addReasoning()
		b.addText()
	}
	b.markStops()
	b.addLoneFindings()
	if b.height() > 0 && s.shownTurn(int(turn.Index)-1, -1) >= 0 {
		previous := s.trace.Turns[turn.Index-1]
		if len(b.rows) > 0 && !turn.Text.IsEmpty() && previous.Role != trace.System || len(s.shownOf(turn)) > 1 || len(s.shownOf(previous)) > 1 {
			b.rows = slices.Insert(b.rows, 0, proseRow{})
		}
	}
	return b
}

func (b *block) textWidth() int { return b.width - marginWidth - roleWidth - 1 }

func (b *block) addReasoning() {
	look := b.scene.theme
	if text := plain.Line(b.scene.trace.Head(b.turn.Reasoning, 4*b.width)); text != "" {
		b.rows = append(b.rows, proseRow{label: styled.Text("thinking", look.dim), text: styled.Text(text, look.payload.Remark).Cut(b.textWidth())})
	}
}

func (b *block) speaker() (name styled.Line, body styled.Style, limit int) {
	look := b.scene.theme
	switch role := b.turn.Role; {
	case b.turn.Rewound:
		return styled.Text("rewound", look.dim), look.dim, 1
	case role == trace.User:
		return styled.Text(role.String(), look.accent.Bold()), styled.Style{}, 4
	case role == trace.Assistant && len(b.turn.Calls) > 0:
		return styled.Text(role.String(), look.strong), styled.Style{}, 3
	case role == trace.Assistant:
		return styled.Text(role.String(), look.strong), styled.Style{}, 8
	}
	return styled.Text(b.turn.Role.String(), look.dim), look.dim, 1
}

// addText adds the start of the turn's text, and every wrong sentence in it.
func (b *block) addText() {
	const lead = 2 // rows of a long text that are kept above its wrong sentences
	name, style, limit := b.speaker()
	b.values = valuesOf(b.scene.judge.At(b.turn), nil)
	size := 8 * (limit + 1) * max(1, b.width)
	if last := len(b.values) - 1; last >= 0 {
		size = b.reach(b.values[last].finding.Sentence.End + size)
	}
	rows, cut := b.wrap(b.scene.trace.Head(b.turn.Text, size), style, limit), b.turn.Text.Size() > size
	if len(rows) > limit && len(b.values) > 0 {
		limit = lead
	}
	var kept []styled.Line
	elided := false
	for y, row := range rows {
		wanted := y < limit || findingIn(row, b.values, nil) != nil
		if wanted {
			kept = append(kept, row)
		}
		if !elided && !wanted || wanted && cut && y == len(rows)-1 {
			kept[len(kept)-1] = kept[len(kept)-1].Add(" …", b.scene.theme.dim).Cut(b.textWidth())
		}
		elided = !wanted
	}
	for _, row := range kept {
		b.rows, name = append(b.rows, proseRow{label: name, text: row}), nil
	}
}

// reach is how many bytes of the log hold so much of the turn's text, which escapes make longer.
func (b *block) reach(decoded int) int {
	size := decoded
	for size < min(b.turn.Text.Size(), documentLimit) && len(b.scene.trace.Head(b.turn.Text, size)) < decoded {
		size *= 2
	}
	return min(size, documentLimit)
}

// wrap lays out text without its empty lines. Unless it has values, it stops one row past limit.
func (b *block) wrap(text string, style styled.Style, limit int) []styled.Line {
	if limit == 1 && len(b.values) == 0 {
		text = plain.Line(text)
	}
	var rows []styled.Line
	for _, line := range b.scene.theme.prose(text, b.values, style) {
		if strings.TrimSpace(line.String()) == "" {
			continue
		}
		for row := range line.Wrap(b.textWidth(), hang(line)) {
			if rows = append(rows, row); len(rows) > limit && len(b.values) == 0 {
				return rows
			}
		}
	}
	return rows
}

// markStops lets the arrows stop at each wrong sentence, or else once at the text.
func (b *block) markStops() {
	var previous *analyze.Finding
	for y := range b.rows {
		if f := findingIn(b.rows[y].text, b.values, nil); f != nil && f != previous {
			b.rows[y].stop, previous = true, f
		}
	}
	if previous == nil && len(b.rows) > 0 {
		b.rows[0].stop = true
	}
}

func (b *block) addLoneFindings() {
	for _, f := range b.scene.judge.At(b.turn) {
		if _, style := b.scene.theme.severity(f.Rule.Severity); standsAlone(f) && b.scene.filter.kind <= byFindings {
			text := styled.Text(f.Explain().Message, style).Cut(b.textWidth())
			b.rows = append(b.rows, proseRow{label: styled.Text(f.Rule.Severity.String(), style), text: text, stop: true, finding: f})
		}
	}
}

// findingOn is the finding that a row shows, or the preferred one if it shows several.
func (b *block) findingOn(row proseRow, preferred *analyze.Finding) *analyze.Finding {
	return cmp.Or(row.finding, findingIn(row.text, b.values, preferred))
}

func (b *block) height() int { return len(b.rows) + b.batch.height() }

func (b *block) draw(y int) styled.Line {
	if y >= len(b.rows) {
		return b.batch.draw(y - len(b.rows))
	}
	row, selected := b.rows[y], b.scene.selection
	if len(row.text) == 0 || b.turn == nil {
		return row.text
	}
	f := b.findingOn(row, selected.finding)
	isSelected := selected.turn == b.turn && selected.isText() && (selected.finding == nil && row.finding == nil || f != nil && selected.finding == f)
	return styled.Join(b.scene.theme.margin(isSelected, f), b.scene.theme.highlight(row.label, roleWidth-1, isSelected && row.label != nil), styled.Blank(1), row.text)
}

// at is what a row selects, and whether the arrow keys stop there.
func (b *block) at(y int) (on selection, stop bool) {
	if y >= len(b.rows) {
		on = b.batch.at(y-len(b.rows), false)
		return on, on.turn != nil
	}
	if len(b.rows[y].text) == 0 || b.turn == nil {
		return selection{}, false
	}
	return selection{turn: b.turn, finding: b.findingOn(b.rows[y], nil)}, b.rows[y].stop
}

// extent is the first and last row of a selection within its block.
func (b *block) extent(on selection) (first, last int) {
	if !on.isText() {
		y := min(len(b.rows)+b.batch.rowOf(on), max(0, b.height()-1))
		return y, y
	}
	first = -1
	for y, row := range b.rows {
		if len(row.text) > 0 && (on.finding == nil && row.finding == nil || on.finding != nil && b.findingOn(row, on.finding) == on.finding) {
			if last = y; first < 0 {
				first = y
			}
		}
	}
	return max(0, first), last
}
