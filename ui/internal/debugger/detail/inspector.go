package detail

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Inspector explains the selection, below or beside a pane.
type Inspector struct{ texts }

// NewInspector makes one.
func NewInspector(v pane.View) *Inspector { return &Inspector{texts{View: v}} }

// Draw gives the selection's finding, and then its texts while there is room.
func (in *Inspector) Draw(width, height int) []styled.Line {
	on := in.Selection()
	f := on.Finding
	if on.Turn == nil && f == nil {
		return nil
	}
	if f == nil {
		return in.previewWithReason(width, height)
	}
	rows := in.Explain(f, width, height)
	const worthShowing = 8
	hasPayload := !on.IsText() || on.Value != nil
	if room := height - len(rows) - 1; room >= worthShowing && hasPayload {
		rows = append(append(rows, nil), in.preview(width, room)...)
	}
	return rows
}

// AddsAnything is false for a selection without a finding whose texts are short enough to be on its row.
func (in *Inspector) AddsAnything(width int) bool {
	switch on := in.Selection(); {
	case on.Finding != nil || on.Value != nil || on.Match != "":
		return true
	case on.Turn == nil:
		return false
	case on.IsText():
		return on.Turn.Role != trace.User && on.Turn.Text.Size()+on.Turn.Reasoning.Size() > 2*width
	}
	size := 0
	call, result := in.Selection().Exchange()
	if call != nil {
		size += call.Arguments.Size()
	}
	if result != nil {
		size += result.Payload.Size()
	}
	return size > width/2
}

// previewWithReason also says why a value that stands under another call's subject is no finding.
func (in *Inspector) previewWithReason(width, height int) []styled.Line {
	value := in.Selection().Value
	if value == nil || value.LetGo == "" {
		return in.preview(width, height)
	}
	rows := append([]styled.Line{in.Theme.Divider(styled.Text("another call's value, let go", in.Theme.Dim), nil, width)}, in.Theme.Remark("Why", value.LetGo, width)...)
	rows = append(rows, in.preview(width, max(1, height-len(rows)))...)
	return rows[:min(height, len(rows))]
}

// Explain puts a finding into words. Evidence is the first thing to give way.
func (in *Inspector) Explain(f *analyze.Finding, width, height int) []styled.Line {
	look, e := in.Theme, f.Explain()
	symbol, style := look.Severity(f.Rule.Severity)
	index, _ := in.FindingIndex()
	name := styled.Text(symbol+" "+f.Rule.Name, style.Bold())
	if f.Place.Line > 0 {
		name = name.Add(" · "+spellPlace(in.Trace, f.Place), look.Dim)
	}
	title := look.Divider(name, styled.Text(fmt.Sprintf("%d of %d", index+1, len(in.Judge.Findings())), look.Dim), width)
	message := layout.Paragraph(nil, styled.Text(e.Message, look.Strong), width)
	cause, fix := look.Advice(e.Cause, e.Fix, width)
	if f.Reason != nil {
		cause = append(look.Remark("Why", f.Reason.Sentence, width), cause...)
	}
	room := height - 1 - len(message) - len(cause) - len(fix)
	const gaps = 3
	if evidence := in.evidence(e.Evidence, width, true); len(evidence)+gaps <= room {
		rows := slices.Concat([]styled.Line{title}, message)
		for _, part := range [][]styled.Line{evidence, cause, fix} {
			if len(part) > 0 {
				rows = append(append(rows, nil), part...)
			}
		}
		return rows
	}
	evidence := in.evidence(e.Evidence, width, false)
	// The first evidence is what is selected, and so is on the screen already.
	rows := slices.Concat([]styled.Line{title}, message, evidence[layout.Clamp(len(evidence)-room, 0, len(evidence)):], cause, fix)
	if len(rows) > height && height > 1 {
		rows[height-1] = styled.Text(" … "+in.KeyOf(pane.Findings)+" shows the rest", look.Dim)
	}
	return rows[:min(height, len(rows))]
}

func (in *Inspector) evidence(list []analyze.Evidence, width int, wrapped bool) []styled.Line {
	labelWidth, lineWidth := 0, 0
	for _, e := range list {
		labelWidth, lineWidth = max(labelWidth, len(e.Label)), max(lineWidth, len(in.lineOf(e)))
	}
	var rows []styled.Line
	for _, e := range list {
		name := styled.Text(fmt.Sprintf("%*s", lineWidth+1, in.lineOf(e)), in.Theme.Dim).Add(" │ ", in.Theme.Rule).
			Add(fmt.Sprintf("%-*s  ", labelWidth, e.Label), in.Theme.Dim)
		text := styled.Text(e.Text, styled.Style{})
		if !wrapped {
			text = text.Cut(width - name.Width() - 2)
		}
		rows = append(rows, layout.Paragraph(name, text, width)...)
	}
	return rows
}

// preview is the start of the selection's texts, or the part of them that is marked.
func (in *Inspector) preview(width, height int) []styled.Line {
	const tall = 16
	rows := []styled.Line{in.Theme.Divider(in.title(), nil, width)}
	parts := partsOf(in.Selection(), false)
	if height >= tall {
		rows = append(append(rows, in.remarks(width)...), nil)
		return append(rows, in.stack(parts, width, height-len(rows))...)
	}
	columns := in.columns(parts, width, previewRows(parts[len(parts)-1], height))
	return append(rows, in.drawColumns(columns, markTop(columns, height-2), height-1)...)
}

// previewRows is how many rows to lay out: those that are shown, unless a mark has to be found.
func previewRows(p part, height int) int {
	if p.words != "" {
		return allRows
	}
	return height
}

// stack sets parts one above the other. The last has at least half of the room.
func (in *Inspector) stack(parts []part, width, height int) []styled.Line {
	var rows []styled.Line
	for i, p := range parts {
		room := height - len(rows)
		if i < len(parts)-1 {
			room /= 2
		}
		columns := in.columns([]part{p}, width, previewRows(p, height))
		rows = append(append(rows, in.drawColumns(columns, markTop(columns, room-1), room)...), nil)
	}
	return rows
}

// lineOf is the line of some evidence, with its file if the trace started in another.
func (in *Inspector) lineOf(e analyze.Evidence) string {
	line := strconv.Itoa(int(e.Place.Line))
	if name := in.Trace.SourceOf(e.Place); name != in.Trace.Source {
		return plain.Line(filepath.Base(name)) + ":" + line
	}
	return line
}
