//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
)

// live pipes events in as fast as they are taken, and checks that every call was counted.
func (b *bench) live() {
	printHead("Log", "Events", "check", "Debugger")
	for _, w := range []workload{{name: "many live conversations", pieces: 2000, piece: interleaved}, millionCalls} {
		path := b.prepare(w).files[0]
		events, calls := countEvents(path)
		var report tail
		check, debugger := piped(path, b.binary, "check"), piped(path, b.binary)
		check.Stdout = &report
		took := costOf(check).seconds
		if !bytes.Contains(report, fmt.Appendf(nil, " %d calls", calls)) {
			log.Fatalf("%d calls were sent, but the report ends: %s", calls, report)
		}
		fmt.Printf("| %s | %d | %.0f a second | %.0f a second |\n", w.name, events, float64(events)/took, float64(events)/watch(debugger).last.Seconds())
	}
}

func piped(path string, words ...string) *exec.Cmd {
	return exec.Command("sh", append([]string{"-c", `cat "$0" | "$@"`, path}, words...)...)
}

func countEvents(path string) (events, calls int) {
	file, err := os.Open(path)
	must(err)
	defer file.Close()
	lines := bufio.NewScanner(file)
	for ; lines.Scan(); events++ {
		if bytes.Contains(lines.Bytes(), []byte(`"arguments":`)) {
			calls++
		}
	}
	must(lines.Err())
	return events, calls
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 500
	*t = append(*t, text...)
	*t = (*t)[max(0, len(*t)-kept):]
	return len(text), nil
}
