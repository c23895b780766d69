package cli

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

var update = flag.Bool("update", false, "rewrite the expected output of scripts, and docs/rules.md")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"crosswire": func() { os.Exit(Main()) }, "mcp-server": serveMCP, "post-file": postFile})
}

func TestScripts(t *testing.T) {
	samples, err := filepath.Abs("../../samples")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/scripts", UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.CopyFS(filepath.Join(env.WorkDir, "samples"), os.DirFS(samples))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "night": night},
	})
}

// exits CODE COMMAND... runs a command that must end with that code.
func exits(ts *testscript.TestScript, _ bool, words []string) {
	code := 0
	if failure, failed := errors.AsType[*exec.ExitError](ts.Exec(words[1], words[2:]...)); failed {
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != words[0] {
		ts.Fatalf("the exit code is %d, want %s", code, words[0])
	}
}

// night DIRECTORY RUNS makes runs in two halves, of which a few have one of three faults.
func night(ts *testscript.TestScript, _ bool, words []string) {
	runs, err := strconv.Atoi(words[1])
	ts.Check(err)
	g := generate.New(1)
	for i := range runs {
		fault := generate.Healthy
		for planted, every := range map[generate.Fault]int{generate.ReadByPosition: 20, generate.DroppedResult: 50, generate.DoubledResult: 100} {
			if i%every == int(planted) {
				fault = planted
			}
		}
		path := ts.MkAbs(filepath.Join(words[0], strconv.Itoa(i%2), strconv.Itoa(i)+".json"))
		ts.Check(os.MkdirAll(filepath.Dir(path), 0o700))
		ts.Check(os.WriteFile(path, g.Conversation(nil, fault), 0o600))
	}
}
