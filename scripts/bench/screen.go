//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/creack/pty"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

var (
	millionCalls = workload{name: "one trace of a million calls", pieces: 250_000, piece: (*generate.Generator).Batch}
	// A run has three and a half calls on average.
	millionWithTalk = workload{name: "the same with questions and answers", pieces: 2860, piece: func(g *generate.Generator, out []byte) []byte {
		return g.Events(out, 100, "one")
	}}
)

// screen opens each log in the debugger, in a pseudo-terminal, and waits until it is loaded.
func (b *bench) screen() {
	printHead("Log", "First frame", "Loaded after", "Memory")
	for _, w := range b.workloads(millionCalls, millionWithTalk) {
		m := b.prepare(w)
		if len(m.files) == 1 {
			m.path = m.files[0]
		}
		v := watch(exec.Command(b.binary, m.path))
		fmt.Printf("| %s | %d ms | %.0f s | %d MB |\n", w.name, v.first.Milliseconds(), v.last.Seconds(), v.megabytes)
	}
}

// viewing is when a debugger drew its first and its last frame, and what it held.
// The last may be up to a second late, since Bubble Tea then writes the first row again.
type viewing struct {
	first, last time.Duration
	megabytes   int64
}

// watch quits the debugger once it has stopped drawing.
func watch(command *exec.Cmd) (v viewing) {
	const still = 2 * time.Second
	// Under this name the terminal is not asked for its colours.
	command.Env = append(os.Environ(), "TERM=screen-256color")
	forgetOwnPeak()
	began := time.Now()
	terminal, err := pty.StartWithSize(command, &pty.Winsize{Cols: 160, Rows: 48})
	must(err)
	defer terminal.Close()
	quit := time.AfterFunc(time.Minute, func() { _, _ = terminal.WriteString("\x03") })
	for output, drawing := make([]byte, 1<<16), true; ; {
		n, err := terminal.Read(output)
		if err != nil {
			break
		}
		if v.first == 0 && bytes.Contains(output[:n], []byte("crosswire")) {
			v.first = time.Since(began)
		}
		if drawing = drawing && quit.Reset(still); drawing {
			v.last = time.Since(began)
		}
	}
	must(command.Wait())
	v.megabytes = peakMegabytes(command.ProcessState)
	return v
}
