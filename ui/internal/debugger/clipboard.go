package debugger

import (
	"fmt"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/detail"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/pretty"
)

// copy puts text on the clipboard by OSC 52, which also works over SSH.
func (d *Debugger) copy(what, text string) {
	const limit = 74_000 // terminals drop a longer sequence without a word
	switch {
	case text == "":
		d.host.Notice = "There is no " + what + " to copy."
		return
	case len(text) > limit:
		text, what = strings.ToValidUTF8(text[:limit], ""), "first "+pretty.Size(limit)+" of the "+what
	}
	d.host.Notice = "Copied the " + what + "."
	if _, err := io.WriteString(d.host.Terminal, ansi.SetSystemClipboard(text)); err != nil {
		d.host.Notice = "Cannot copy: " + err.Error()
	}
}

func (d *Debugger) selectedID() string {
	if result := d.Selection().Result; result != nil {
		return plain.Text(result.ID)
	}
	if call := d.Selection().Wired(); call != nil {
		return plain.Text(call.ID)
	}
	return ""
}

// copyText copies what is being shown of the selection. A paste may land in a terminal, so it is made safe too.
func (d *Debugger) copyText() {
	on := d.Selection()
	showsTexts := tabs[d.current].name == pane.Detail && on.Turn != nil
	if f := on.Finding; f != nil && !showsTexts {
		e := f.Explain()
		d.copy("finding", fmt.Sprintf("%s:%d: %s: %s [%s]\nCause: %s\nFix: %s\n",
			plain.Line(d.Trace.SourceOf(f.Place)), f.Place.Line, f.Rule.Severity, e.Message, f.Rule.Name, e.Cause, e.Fix))
	} else if on.Turn != nil {
		title, text := detail.MainText(d.View)
		d.copy(title, plain.Text(d.Trace.Head(text, pane.DocumentLimit)))
	}
}
