package wires

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/prose"
	"github.com/crosswire-tui/crosswire/ui/internal/said"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// block is one turn in the wires pane: an excerpt of its text above its batch.
type block struct {
	pane.View
	turn   *trace.Turn // nil for the block that closes the trace
	width  int
	rows   []proseRow
	values []prose.Value
	batch  *Batch // nil without calls or results
	// request is set for a turn that others fold under.
	request   *request
	subagents []*subagent
}

type proseRow struct {
	label, text styled.Line
	// stop marks the rows that the arrow keys come to.
	stop bool
	// heads marks the row that heads a fold.
	heads bool
	// finding is set on the row of one that stands alone.
	finding *analyze.Finding
}

const roleWidth = 10

// newBlock takes a nil request for a turn that is not shown as one.
func newBlock(v pane.View, turn *trace.Turn, width int, r *request) *block {
	b := &block{View: v, turn: turn, width: width, request: r}
	if r != nil && v.Filter().KeepsWholeTurns() {
		b.addRequest()
	}
	if !b.isClosed() {
		b.batch = NewBatch(v, turn, width)
	}
	if v.Filter().KeepsWholeTurns() && !b.isClosed() {
		b.addReasoning()
		b.addText()
		b.markStops()
		b.addLoneFindings()
	}
	if b.needsGapAbove() {
		b.rows = slices.Insert(b.rows, 0, proseRow{})
	}
	return b
}

func (b *block) isClosed() bool { return b.request != nil && b.request.closed }

// needsGapAbove sets messages and batches of several calls apart. Single calls follow each other closely.
func (b *block) needsGapAbove() bool {
	index := int(b.turn.Index)
	if b.height() == 0 || b.ShownTurn(index-1, -1) < 0 {
		return false
	}
	if b.request != nil {
		return b.request.setApart
	}
	previous := b.Trace.Turns[index-1]
	showsText := len(b.rows) > 0 && !b.turn.Text.IsEmpty()
	touchesBatch := len(b.ShownOf(b.turn)) > 1 || len(b.ShownOf(previous)) > 1
	return touchesBatch || showsText && previous.Role != trace.System
}

func (b *block) textWidth() int { return b.width - theme.MarginWidth - roleWidth - 1 }

func (b *block) addReasoning() {
	look := b.Theme
	if text := plain.Line(b.Trace.Head(b.turn.Reasoning, 4*b.width)); text != "" {
		b.rows = append(b.rows, proseRow{label: styled.Text("thinking", look.Dim), text: styled.Text(text, look.Payload.Remark).Cut(b.textWidth())})
	}
}

func (b *block) speaker() (name styled.Line, body styled.Style, limit int) {
	look := b.Theme
	switch role := b.turn.Role; {
	case b.turn.Rewound:
		return styled.Text("rewound", look.Dim), look.Dim, 1
	case role == trace.User:
		return styled.Text(role.String(), look.Accent.Bold()), styled.Style{}, 4
	case role == trace.Assistant && len(b.turn.Calls) > 0:
		return styled.Text(role.String(), look.Strong), styled.Style{}, 3
	case role == trace.Assistant:
		return styled.Text(role.String(), look.Strong), styled.Style{}, 8
	}
	return styled.Text(b.turn.Role.String(), look.Dim), look.Dim, 1
}

// addText adds the start of the turn's text, and every wrong sentence in it.
func (b *block) addText() {
	const lead = 2 // rows of a long text that are kept above its wrong sentences
	name, style, limit := b.speaker()
	b.values = prose.ValuesOf(b.Judge.At(b.turn), nil)
	size := 8 * (limit + 1) * max(1, b.width)
	if last := len(b.values) - 1; last >= 0 {
		size = b.loggedSize(b.values[last].Finding.Sentence.End + size)
	}
	text := b.Trace.Head(b.turn.Text, size)
	if b.turn.Role != trace.Assistant && len(b.values) == 0 {
		// A system's prompt may quote an agent's markup, and is named only if it is nothing else.
		if words, kind := readable(b.Trace, b.turn); b.turn.Role == trace.User || kind == said.Aside {
			text, size = strings.ToValidUTF8(words[:min(len(words), size)], ""), max(size, readableReach)
		}
	}
	rows, cut := b.wrap(text, style, limit), b.turn.Text.Size() > size
	if len(rows) > limit && len(b.values) > 0 {
		limit = lead
	}
	var kept []styled.Line
	elided := false
	for y, row := range rows {
		wanted := y < limit || prose.FindingIn(row, b.values, nil) != nil
		if wanted {
			kept = append(kept, row)
		}
		startsGap := !wanted && !elided
		endsCutText := wanted && cut && y == len(rows)-1
		if startsGap || endsCutText {
			kept[len(kept)-1] = kept[len(kept)-1].Add(" …", b.Theme.Dim).Cut(b.textWidth())
		}
		elided = !wanted
	}
	for _, row := range kept {
		b.rows, name = append(b.rows, proseRow{label: name, text: row}), nil
	}
}

// loggedSize is how many bytes of the log hold so much of the turn's text, which escapes make longer.
func (b *block) loggedSize(decoded int) int {
	size := decoded
	for size < min(b.turn.Text.Size(), pane.DocumentLimit) && len(b.Trace.Head(b.turn.Text, size)) < decoded {
		size *= 2
	}
	return min(size, pane.DocumentLimit)
}

// wrap lays out text without its empty lines. Unless it has values, it stops one row past limit.
func (b *block) wrap(text string, style styled.Style, limit int) []styled.Line {
	if limit == 1 && len(b.values) == 0 {
		text = plain.Line(text)
	}
	var rows []styled.Line
	for row := range prose.Rows(b.Theme, text, b.values, style, b.textWidth()) {
		if strings.TrimSpace(row.String()) == "" {
			continue
		}
		rows = append(rows, row)
		if len(rows) > limit && len(b.values) == 0 {
			break
		}
	}
	return rows
}

// markStops lets the arrows stop at each wrong sentence, or else once at the text.
func (b *block) markStops() {
	var previous *analyze.Finding
	for y := range b.rows {
		if f := prose.FindingIn(b.rows[y].text, b.values, nil); f != nil && f != previous {
			b.rows[y].stop, previous = true, f
		}
	}
	if previous == nil && len(b.rows) > 0 {
		b.rows[0].stop = true
	}
}

func (b *block) addLoneFindings() {
	for _, f := range b.Judge.At(b.turn) {
		if pane.StandsAlone(f) {
			_, style := b.Theme.Severity(f.Rule.Severity)
			text := styled.Text(f.Explain().Message, style).Cut(b.textWidth())
			b.rows = append(b.rows, proseRow{label: styled.Text(f.Rule.Severity.String(), style), text: text, stop: true, finding: f})
		}
	}
}

// findingOn is the finding that a row shows, or the preferred one if it shows several.
func (b *block) findingOn(row proseRow, preferred *analyze.Finding) *analyze.Finding {
	return cmp.Or(row.finding, prose.FindingIn(row.text, b.values, preferred))
}

// belongsTo reports whether a row shows a finding or, without one, is part of the turn's text.
func (b *block) belongsTo(row proseRow, f *analyze.Finding) bool {
	if f == nil {
		return row.finding == nil
	}
	return b.findingOn(row, f) == f
}

// ownHeight leaves out the subagents, which come last.
func (b *block) ownHeight() int { return len(b.rows) + b.batch.Height() }

func (b *block) height() int {
	height := b.ownHeight()
	for _, s := range b.subagents {
		height += s.height()
	}
	return height
}

// innerRow is a row of a subagent. The zero innerRow is none.
type innerRow struct {
	*subagent
	y int
}

func (b *block) innerAt(y int) innerRow {
	y -= b.ownHeight()
	for _, s := range b.subagents {
		if y >= 0 && y < s.height() {
			return innerRow{s, y}
		}
		y -= s.height()
	}
	return innerRow{}
}

func (b *block) rowOfInner(inner innerRow) int {
	y := b.ownHeight() + inner.y
	for _, s := range b.subagents[:max(0, slices.Index(b.subagents, inner.subagent))] {
		y += s.height()
	}
	return y
}

// draw gives a row. The selection's bar stands on the cursor, if there is one.
func (b *block) draw(y int, cursor innerRow) styled.Line {
	if inner := b.innerAt(y); inner.subagent != nil {
		return inner.draw(inner.y, b.width, inner == cursor)
	}
	if y >= len(b.rows) {
		b.batch.unmarked = cursor.subagent != nil
		return b.batch.Draw(y - len(b.rows))
	}
	row, selected := b.rows[y], b.Selection()
	if len(row.text) == 0 || b.turn == nil {
		return row.text
	}
	f := b.findingOn(row, selected.Finding)
	isSelected := selected.Turn == b.turn && selected.IsText() && b.belongsTo(row, selected.Finding)
	failed := false
	if b.isClosed() {
		f, failed = b.request.worst, b.request.failed > 0
	}
	return styled.Join(b.Theme.FailureMargin(isSelected, f, failed), b.Theme.Highlight(row.label, roleWidth-1, isSelected && row.label != nil), styled.Blank(1), row.text)
}

// at is what a row selects, and whether the arrow keys stop there.
func (b *block) at(y int) (on pane.Selection, stop bool) {
	if inner := b.innerAt(y); inner.subagent != nil {
		return pane.SelectCall(inner.starter), true
	}
	if y >= len(b.rows) {
		on = b.batch.at(y-len(b.rows), false)
		return on, on.Turn != nil
	}
	if len(b.rows[y].text) == 0 || b.turn == nil {
		return pane.Selection{}, false
	}
	return pane.Selection{Turn: b.turn, Finding: b.findingOn(b.rows[y], nil)}, b.rows[y].stop
}

// extent is the first and last row of a selection within its block.
func (b *block) extent(on pane.Selection) (first, last int) {
	if !on.IsText() {
		y := min(len(b.rows)+b.batch.rowOf(on), max(0, b.height()-1))
		return y, y
	}
	first = -1
	for y, row := range b.rows {
		if len(row.text) > 0 && b.belongsTo(row, on.Finding) {
			last = y
			if first < 0 {
				first = y
			}
		}
	}
	return max(0, first), last
}
