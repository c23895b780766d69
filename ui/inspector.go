package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// inspect explains the selection, below or beside a pane: its finding, and then its texts while there is room.
func (s *scene) inspect(width, height int) []styled.Line {
	f := s.selection.finding
	if s.selection.turn == nil && f == nil || height == 0 {
		return nil
	}
	if f == nil {
		return s.preview(width, height)
	}
	rows := s.explain(f, width, height)
	const worthShowing = 8
	if room := height - len(rows) - 1; room >= worthShowing && (!s.selection.isText() || s.selection.value != nil) {
		rows = append(append(rows, nil), s.preview(width, room)...)
	}
	return rows
}

// explain puts a finding into words. Evidence is the first thing to give way.
func (s *scene) explain(f *analyze.Finding, width, height int) []styled.Line {
	look, e := s.theme, f.Explain()
	symbol, style := look.severity(f.Rule.Severity)
	index, _ := s.findingIndex()
	name := styled.Text(symbol+" "+f.Rule.Name, style.Bold())
	if f.Place.Line > 0 {
		name = name.Add(" · "+spellPlace(f.Place), look.dim)
	}
	title := look.divider(name, styled.Text(fmt.Sprintf("%d of %d", index+1, len(s.judge.Findings())), look.dim), width)
	message := paragraph(nil, styled.Text(e.Message, look.strong), width)
	cause, fix := look.labelled("Cause", e.Cause, width), look.labelled("Fix", e.Fix, width)
	room := height - 1 - len(message) - len(cause) - len(fix)
	const gaps = 3
	if evidence := s.evidence(e.Evidence, width, true); len(evidence)+gaps <= room {
		rows := slices.Concat([]styled.Line{title}, message)
		for _, part := range [][]styled.Line{evidence, cause, fix} {
			if len(part) > 0 {
				rows = append(append(rows, nil), part...)
			}
		}
		return rows
	}
	evidence := s.evidence(e.Evidence, width, false)
	// The first evidence is what is selected, and so is on the screen already.
	rows := slices.Concat([]styled.Line{title}, message, evidence[clamp(len(evidence)-room, 0, len(evidence)):], cause, fix)
	if len(rows) > height && height > 1 {
		rows[height-1] = styled.Text(" … "+showFindings.key()+" shows the rest", look.dim)
	}
	return rows[:min(height, len(rows))]
}

func (t *theme) labelled(name, text string, width int) []styled.Line {
	if text == "" {
		return nil
	}
	return paragraph(styled.Text(name, t.accent).Fit(len("Cause ")), styled.Text(text, styled.Style{}), width)
}

func (s *scene) evidence(list []analyze.Evidence, width int, wrapped bool) []styled.Line {
	labelWidth, lineWidth := 0, 0
	for _, e := range list {
		labelWidth, lineWidth = max(labelWidth, len(e.Label)), max(lineWidth, digits(int(e.Place.Line)))
	}
	var rows []styled.Line
	for _, e := range list {
		name := styled.Text(fmt.Sprintf("%*d", lineWidth+1, e.Place.Line), s.theme.dim).Add(" │ ", s.theme.rule).
			Add(fmt.Sprintf("%-*s  ", labelWidth, e.Label), s.theme.dim)
		text := styled.Text(e.Text, styled.Style{})
		if !wrapped {
			text = text.Cut(width - name.Width() - 2)
		}
		rows = append(rows, paragraph(name, text, width)...)
	}
	return rows
}

// preview is the start of the selection's texts, or the part of them that is marked.
func (s *scene) preview(width, height int) []styled.Line {
	const tall = 16
	rows := []styled.Line{s.theme.divider(s.title(), nil, width)}
	parts := s.parts(false)
	if height >= tall {
		rows = append(append(rows, s.remarks(width)...), nil)
		return append(rows, s.stack(parts, width, height-len(rows))...)
	}
	columns := s.columns(parts, width, previewRows(parts[len(parts)-1], height))
	return append(rows, s.drawColumns(columns, markTop(columns, height-2), height-1)...)
}

// previewRows is how many rows to lay out: those that are shown, unless a mark has to be found.
func previewRows(p part, height int) int {
	if p.words != "" {
		return allRows
	}
	return height
}

// stack sets parts one above the other. The last has at least half of the room.
func (s *scene) stack(parts []part, width, height int) []styled.Line {
	var rows []styled.Line
	for i, p := range parts {
		room := height - len(rows)
		if i < len(parts)-1 {
			room /= 2
		}
		columns := s.columns([]part{p}, width, previewRows(p, height))
		rows = append(append(rows, s.drawColumns(columns, markTop(columns, room-1), room)...), nil)
	}
	return rows
}

// title names the selection, with a call's status and latency.
func (s *scene) title() styled.Line {
	look := s.theme
	call, result := s.selection.exchange()
	if call == nil && result == nil {
		return styled.Text(s.selection.turn.Role.String(), look.strong)
	}
	line, status, id := styled.Text("result without a call", look.strong), trace.Pending, ""
	if call != nil {
		line = styled.Text(fmt.Sprintf("call %d ", call.Issued), look.call(call).Bold()).Add(call.Tool, look.strong)
		status, id = call.Status(), call.ID
	}
	latency := ""
	if result != nil {
		status, id, latency = result.Status, cmp.Or(id, result.ID), " · "+spellLatency(result, "latency unknown")
		if isObserved(result) {
			latency += " observed"
		}
	} else if wait := s.spellWait(call); wait != "" {
		latency = " " + wait
	}
	return line.Add(" · ", look.dim).Add(status.String(), look.status(status)).Add(latency+" · "+cmp.Or(id, "no ID"), look.dim)
}

// remarks say what is unusual about the selection.
func (s *scene) remarks(width int) []styled.Line {
	call, result := s.selection.exchange()
	var remarks []string
	note := func(holds bool, remark string) {
		if holds {
			remarks = append(remarks, remark)
		}
	}
	note(s.selection.turn.Rewound, "On a branch that the user rewound.")
	note(call != nil && call.Has(trace.ProviderRun), "Run by the provider.")
	note(s.startedSubagent(call), "Started a subagent.")
	note(call != nil && call.Result == nil && call.Has(trace.Expired), "No result came within --timeout. A late one withdraws this.")
	if result != nil {
		_, timed := result.Latency()
		note(result.IsDuplicate(), "This is not the call's first result.")
		note(result.Pairing == trace.Inferred, "Paired by position, name or echoed arguments, not by ID.")
		note(result.Pairing == trace.Guessed, "Paired by a guess from its position.")
		note(result.Pairing == trace.Earlier, "Its call is in history that the log does not hold.")
		note(timed && s.trace.Promises.ApprovalInTimes, "The latency may include waiting for approval.")
	}
	if remarks == nil {
		return nil
	}
	return paragraph(nil, styled.Text(strings.Join(remarks, " "), s.theme.dim), width)
}
