//go:build unix

// Bench measures the crosswire binary on generated logs, and prints the tables of docs/performance.md.
//
//	go run ./scripts/bench [FLAGS] [speed] [screen] [live] [scale]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// bench is the settings of one invocation.
type bench struct {
	directory, binary string
	size              int64 // of each large log
	runs              int
	corpus, only      string
	release           string // the binary of an earlier release
}

var parts = map[string]func(*bench){
	"speed": (*bench).speed, "screen": (*bench).screen, "live": (*bench).live, "scale": (*bench).scale,
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.directory, "dir", filepath.Join(os.TempDir(), "crosswire-bench"), "where the logs are made, and kept for the next run")
	flag.Int64Var(&b.size, "mb", 100, "the size of each large log")
	flag.IntVar(&b.runs, "runs", 3, "how often each command is run; the fastest counts")
	flag.StringVar(&b.corpus, "corpus", "", "a file of OpenAI conversations, one to a line, to repeat as a further log")
	flag.StringVar(&b.release, "release", "", "the binary of an earlier release, to time as a further peer")
	flag.StringVar(&b.only, "only", "", "run only the logs whose name holds this")
	flag.Parse()
	b.size, b.binary = b.size*1e6, filepath.Join(b.directory, "crosswire")
	if out, err := exec.Command("go", "build", "-o", b.binary, "github.com/crosswire-tui/crosswire").CombinedOutput(); err != nil {
		log.Fatalf("%v: %s", err, out)
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"speed"}
	}
	for _, name := range names {
		if parts[name] == nil {
			log.Fatalf("%q is not speed, screen, live or scale", name)
		}
		parts[name](&b)
	}
}

func printHead(columns ...string) {
	fmt.Printf("\n| %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)-1))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
