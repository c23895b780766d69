//go:build unix

// Bench times crosswire check beside jq and wc on generated logs, and prints the table of docs/performance.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(0)
	directory := flag.String("dir", filepath.Join(os.TempDir(), "crosswire-bench"), "where the logs are made, and kept for the next run")
	megabytes := flag.Int("mb", 1000, "the size of each large log")
	runs := flag.Int("runs", 3, "how often each command is run; the fastest counts")
	corpus := flag.String("corpus", "", "a file of OpenAI conversations, one to a line, to repeat as a further log")
	only := flag.String("only", "", "run only the logs whose name holds this")
	flag.Parse()
	binary := filepath.Join(*directory, "crosswire")
	if out, err := exec.Command("go", "build", "-o", binary, "github.com/crosswire-tui/crosswire").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, out)
	}
	fmt.Print("| Log | MB | check | Memory | jq | Times as fast as jq | wc -l | Times as slow as wc |\n|---|--:|--:|--:|--:|--:|--:|--:|\n")
	for _, w := range workloads(*corpus) {
		if !strings.Contains(w.name, *only) {
			continue
		}
		path, files, size, err := w.prepare(*directory, int64(*megabytes)*1e6)
		if err != nil {
			log.Fatal(err)
		}
		wc, _ := fastest(*runs, append([]string{"wc", "-l"}, files...))
		check, memory := fastest(*runs, []string{binary, "check", path})
		jq, _ := fastest(*runs, append([]string{"jq", "-r", w.callIDs}, files...))
		fmt.Printf("| %s | %d | %.2f s | %d MB | %.2f s | %.1f | %.2f s | %.1f |\n", w.name, size/1e6, check, memory/1e6, jq, jq/check, wc, check/wc)
	}
}

// fastest runs a command with its output discarded, and gives its best time and its largest resident size.
func fastest(runs int, words []string) (seconds float64, memory int64) {
	var times []float64
	for range runs {
		command := exec.Command(words[0], words[1:]...)
		command.Stderr = os.Stderr
		began := time.Now()
		if err := command.Run(); err != nil && command.ProcessState.ExitCode() != 1 {
			log.Fatalf("%s: %v", words[0], err)
		}
		times = append(times, time.Since(began).Seconds())
		resident := int64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // It is 32 bits on some systems.
		if runtime.GOOS != "darwin" {
			resident *= 1024
		}
		memory = max(memory, resident)
	}
	return slices.Min(times), memory
}
