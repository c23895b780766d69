package ui

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/plain"
)

func (d *debugger) selectedID() string {
	if result := d.selection.result; result != nil {
		return plain.Text(result.ID)
	}
	if call := d.selection.wired(); call != nil {
		return plain.Text(call.ID)
	}
	return ""
}

// selectedText is what is being shown of the selection. A paste may land in a terminal, so it is made safe too.
func (d *debugger) selectedText() (what, text string) {
	if f := d.selection.finding; f != nil && (d.current != detailTab || d.selection.turn == nil) {
		e := f.Explain()
		return "finding", fmt.Sprintf("%s:%d: %s: %s [%s]\nCause: %s\nFix: %s\n",
			plain.Line(d.trace.Source), f.Place.Line, f.Rule.Severity, e.Message, f.Rule.Name, e.Cause, e.Fix)
	}
	parts := d.parts(d.detail.raw)
	last := parts[len(parts)-1]
	if last.span.IsEmpty() {
		last = parts[0]
	}
	return last.title, plain.Text(d.trace.Head(last.span, documentLimit))
}
