package debugger

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/pane"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger/wires"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

// Print writes a trace's turns and wires as plain text, no wider than width.
func Print(w io.Writer, j *analyze.Judge, width int, ascii bool) error {
	look, out := theme.Plain(ascii), bufio.NewWriter(w)
	view := pane.NewState(j, look, new(screen.Clock), nil).View()
	write := func(line styled.Line) {
		fmt.Fprintln(out, look.Spell(strings.TrimRight(line.Cut(width).String(), " "))) // Flush reports a failure
	}
	write(heading(view, width))
	wires.Print(view, width, write)
	return out.Flush()
}
