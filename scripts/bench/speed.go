//go:build unix

package main

import (
	"fmt"
	"os/exec"
)

// speed times check beside its peers, and gives its time as a share of each one's.
func (b *bench) speed() {
	columns := []string{"Log", "MB", "check", "Memory", "jq", "DuckDB"}
	if b.release != "" {
		columns = append(columns, "Release")
	}
	printHead(columns...)
	for _, w := range b.workloads() {
		log := b.prepare(w)
		commands := [][]string{{b.binary, "check", log.path}, append([]string{"jq", "-r", w.jq}, log.files...), w.pairing(log.path)}
		if b.release != "" {
			commands = append(commands, []string{b.release, "check", log.path})
		}
		costOf(exec.Command("cat", log.files...)) // Fills the page cache.
		costs := b.race(commands...)
		check := costs[0]
		fmt.Printf("| %s | %d | %.2f s | %d MB |", w.name, log.size/1e6, check.seconds, check.megabytes)
		for _, peer := range costs[1:] {
			fmt.Printf(" %.2f s (%.2f) |", peer.seconds, check.seconds/peer.seconds)
		}
		fmt.Println()
	}
}
