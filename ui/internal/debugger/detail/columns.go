package detail

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/layout"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// title names the selection, with a call's status and latency.
func (t *texts) title() styled.Line {
	look := t.Theme
	call, result := t.Selection().Exchange()
	if call == nil && result == nil {
		return styled.Text(t.Selection().Turn.Role.String(), look.Strong)
	}
	line, status, id := styled.Text("result without a call", look.Strong), trace.Pending, ""
	if call != nil {
		line = styled.Text(fmt.Sprintf("call %d ", call.Issued), look.Call(call).Bold()).Add(call.Tool, look.Strong)
		status, id = call.Status(), call.ID
	}
	latency := ""
	if result != nil {
		status, id, latency = result.Status, cmp.Or(id, result.ID), " · "+pane.SpellLatency(result, "latency unknown")
		if pane.IsObserved(result) {
			latency += " observed"
		}
	} else if wait := t.SpellWait(call); wait != "" {
		latency = " " + wait
	}
	return line.Add(" · ", look.Dim).Add(status.String(), look.Status(status)).Add(latency+" · "+cmp.Or(id, "no ID"), look.Dim)
}

// remarks say what is unusual about the selection.
func (t *texts) remarks(width int) []styled.Line {
	call, result := t.Selection().Exchange()
	var remarks []string
	note := func(holds bool, remark string) {
		if holds {
			remarks = append(remarks, remark)
		}
	}
	note(t.Selection().Turn.Rewound, "On a branch that the user rewound.")
	note(call != nil && call.Has(trace.ProviderRun), "Run by the provider.")
	note(t.StartedSubagent(call), "Started a subagent.")
	note(call != nil && call.Result == nil && call.Has(trace.Expired), "No result came within --timeout. A late one withdraws this.")
	if run, ran := t.Trace.Run(call); ran {
		note(true, fmt.Sprintf("The tool's own record is at %s:%d.", plain.Line(filepath.Base(run.Trace.Source)), run.Place.Line))
	}
	if result != nil {
		_, timed := result.Latency()
		note(result.IsDuplicate(), "This is not the call's first result.")
		note(result.Pairing == trace.Inferred, "Paired by position, name or echoed arguments, not by ID.")
		note(result.Pairing == trace.Guessed, "Paired by a guess from its position.")
		note(result.Pairing == trace.Earlier, "Its call is in history that the log does not hold.")
		note(result.AtMost, "The log times only its batch, so the latency is an upper bound.")
		note(timed && t.Trace.Promises.ApprovalInTimes, "The latency may include waiting for approval.")
	}
	if remarks == nil {
		return nil
	}
	return layout.Paragraph(nil, styled.Text(strings.Join(remarks, " "), t.Theme.Dim), width)
}

// column is a part, laid out.
type column struct {
	heading styled.Line
	rows    []styled.Line
	width   int
}

// columns lays out parts side by side, or as one column where there is no room for two.
func (t *texts) columns(parts []part, width, maxRows int) []column {
	const twoFrom = 64
	lay := func(p part, width int) column {
		return column{p.heading(t.Trace, t.Theme), t.document(p, width, maxRows), width}
	}
	if len(parts) == 1 {
		return []column{lay(parts[0], width)}
	}
	if width < twoFrom {
		first, second := lay(parts[0], width), lay(parts[1], width)
		first.rows = slices.Concat(first.rows, []styled.Line{nil, second.heading}, second.rows)
		return []column{first}
	}
	left := leftWidth(parts[0], parts[1], width)
	return []column{lay(parts[0], left), lay(parts[1], width-left-1)}
}

// leftWidth gives most of the room to a long text beside a short one, such as an edit or a file that was read.
func leftWidth(first, second part, width int) int {
	const short = 300
	usual, narrow := width*9/20, max(24, width*3/10)
	left, right := first.span.Size(), second.span.Size()
	switch {
	case first.raw:
		return width / 2
	case left > short && right <= short:
		return width - narrow - 1
	case right > 2*short && left <= short:
		return narrow
	case left > max(4*usual, right):
		return width / 2
	}
	return usual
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
func (t *texts) drawColumns(columns []column, top, height int) []styled.Line {
	visible := func(c column) []styled.Line {
		from, to := (&layout.Window{Top: top}).Limit(len(c.rows), max(0, height-1))
		return append([]styled.Line{c.heading}, c.rows[from:to]...)
	}
	if len(columns) == 1 {
		return visible(columns[0])
	}
	return t.Theme.Beside(visible(columns[0]), visible(columns[1]), columns[0].width, height)
}
