package ui

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

// Print writes a trace's turns and wires as plain text, no wider than width.
func Print(w io.Writer, j *analyze.Judge, width int, o Options) error {
	look := plainTheme(o.ASCII)
	s, out := newScene(j, look, new(clock)), bufio.NewWriter(w)
	write := func(line styled.Line) {
		fmt.Fprintln(out, look.spell(strings.TrimRight(line.Cut(width).String(), " "))) // Flush reports a failure
	}
	write(s.heading(width))
	for _, turn := range s.trace.Turns {
		b := newBlock(s, turn, width)
		for y := range b.height() {
			write(b.draw(y))
		}
	}
	return out.Flush()
}
