//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// speed times check beside jq, which only lists the call IDs, and wc, which only reads.
func (b *bench) speed() {
	printHead("Log", "MB", "check", "jq", "Times as fast as jq", "wc -l", "Times as slow as wc", "Without attribution")
	for _, w := range b.workloads() {
		made := b.prepare(w)
		costs := b.race(append([]string{"wc", "-l"}, made.files...), []string{b.binary, "check", made.path}, append([]string{"jq", "-r", w.callIDs}, made.files...),
			[]string{b.binary, "check", "--ignore", "swapped-result,misattributed-*,unsupported-value", made.path})
		wc, check, jq := costs[0].seconds, costs[1].seconds, costs[2].seconds
		fmt.Printf("| %s | %d | %.2f s | %.2f s | %.1f | %.2f s | %.1f | %.1f |\n", w.name, made.size/1e6, check, jq, jq/check, wc, check/wc, jq/costs[3].seconds)
	}
}

// memory is check's peak on each large log, and on ten copies of it in one file.
func (b *bench) memory() {
	printHead("Log", "check", "At ten times the size")
	for _, w := range b.workloads() {
		if w.files > 0 {
			continue
		}
		once, tenfold := b.prepare(w).files[0], filepath.Join(b.directory, "tenfold.jsonl")
		repeat(once, tenfold, 10)
		fmt.Printf("| %s | %d MB | %d MB |\n", w.name,
			costOf(exec.Command(b.binary, "check", once)).megabytes, costOf(exec.Command(b.binary, "check", tenfold)).megabytes)
		must(os.Remove(tenfold))
	}
}

func repeat(from, to string, times int) {
	out, err := os.Create(to)
	must(err)
	for range times {
		in, err := os.Open(from)
		must(err)
		_, err = io.Copy(out, in)
		must(err)
		must(in.Close())
	}
	must(out.Close())
}
