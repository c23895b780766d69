//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// running is a command whose output is read as it comes.
type running struct {
	*exec.Cmd
	t     *testing.T
	input io.WriteCloser
	lines chan string
	seen  string
}

func start(t *testing.T, words ...string) *running {
	t.Helper()
	r := &running{Cmd: exec.Command("crosswire", words...), t: t, lines: make(chan string, 1000)}
	output, writer, err := os.Pipe()
	if err == nil {
		r.input, err = r.StdinPipe()
	}
	if r.Stdout, r.Stderr = writer, writer; err != nil || r.Start() != nil {
		t.Fatal("cannot start the command", err)
	}
	writer.Close()
	t.Cleanup(func() { _ = r.Process.Kill() }) // It has ended already, unless the test failed.
	go func() {
		defer close(r.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			r.lines <- scanner.Text()
		}
	}()
	return r
}

func (r *running) says(text string) *running {
	_, _ = io.WriteString(r.input, text) // What it then prints shows whether this worked.
	return r
}

// prints waits for a line. The limit is there only so that a failure ends.
func (r *running) prints(text string) *running {
	r.t.Helper()
	for limit := time.After(time.Minute); ; {
		select {
		case line, open := <-r.lines:
			if r.seen += line + "\n"; strings.Contains(line, text) {
				return r
			} else if open {
				continue
			}
		case <-limit:
		}
		r.t.Fatalf("no line has %q:\n%s", text, r.seen)
	}
}

func (r *running) exitsWith(code int) {
	r.t.Helper()
	if _ = r.Wait(); r.ProcessState.ExitCode() != code {
		r.t.Errorf("%v, want exit status %d:\n%s", r.ProcessState, code, r.seen)
	}
}

func (r *running) gets(signal os.Signal) *running {
	if err := r.Process.Signal(signal); err != nil {
		r.t.Fatal(err)
	}
	return r
}

func call(id string) string {
	return `{"tool_call_id":"` + id + `","tool":"t","arguments":{"n":"` + id + `"}}` + "\n"
}
func result(id string) string {
	return `{"tool_call_id":"` + id + `","status":"ok","content":"x"}` + "\n"
}

func TestCheckOnAPipeReportsAsItGoes(t *testing.T) {
	t.Parallel()
	r := start(t, "check", "--timeout", "200ms").says(call("a") + result("a") + result("a")).prints("[duplicate-result]")
	r.says(call("b")).prints("No result came within 200ms for call 2")
	r.says(result("b")[:9]).says(result("b")[9:]).prints("withdrawn: No result came")
	r.says(result("stray")).prints("[orphan-result]").input.Close()
	r.prints("2 errors in 2 calls").prints("Latency is known for 1 of 2").exitsWith(1)
}

func TestASignalIsNoPass(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		r := start(t, "check").says(call("a") + call("b") + result("b") + result("a")).prints("[out-of-order]")
		r.gets(signal).prints("interrupted before the end of the input").exitsWith(2)
	}
}

func write(t *testing.T, path, text string, mode int) {
	t.Helper()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err == nil {
		_, err = file.WriteString(text)
	}
	if err != nil || file.Close() != nil {
		t.Fatal(err)
	}
}

func TestFollowSurvivesTruncationAndRotation(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log.jsonl")
	twice := func(id string) string { return call(id) + result(id) + result(id) }
	write(t, path, twice("a")+call("b"), os.O_APPEND)
	r := start(t, "check", "-f", path).prints("second result came for call 1")
	write(t, path, result("b")+twice("c"), os.O_TRUNC)
	r.prints("log.jsonl:4: error: A second result came for call 3")
	if err := os.Rename(path, path+".1"); err != nil {
		t.Fatal(err)
	}
	write(t, path+".1", twice("d"), os.O_APPEND)
	write(t, path, twice("e"), os.O_APPEND)
	r.prints("for call 4").prints("log.jsonl:3: error: A second result came for call 5").gets(syscall.SIGINT).prints("4 errors in 5 calls of 1 trace").exitsWith(1)
}

func TestABannerDoesNotMakeRotationARewrite(t *testing.T) {
	t.Parallel()
	for _, rotation := range []struct {
		banner  string
		renames bool
	}{
		{"agent 1.4 starting\n", true},
		{`{"role":"system","content":"Be brief."}` + "\n", true},
		{"agent 1.4 starting\n", false},
		{`{"level":"info","msg":"starting"}` + "\n", false},
	} {
		path := filepath.Join(t.TempDir(), "app.log")
		write(t, path, rotation.banner+call("a")+result("a")+result("a"), os.O_APPEND)
		r := start(t, "check", "-f", path).prints("[duplicate-result]")
		if rotation.renames && os.Rename(path, path+".1") != nil {
			t.Fatal("cannot rename the log")
		}
		write(t, path, rotation.banner+call("b")+call("c")+result("c")+result("b"), os.O_TRUNC)
		r.prints("[out-of-order]").gets(syscall.SIGINT).prints("1 error, 1 note in 3 calls").exitsWith(1)
	}
}

func TestAnErrorThatARewriteTookAwayIsWithdrawn(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log.jsonl")
	write(t, path, call("a")+result("a")+result("a"), os.O_APPEND)
	r := start(t, "check", "-f", path).prints("[duplicate-result]")
	write(t, path, call("a")+call("b")+result("b")+result("a"), os.O_TRUNC)
	r.prints("[out-of-order]").gets(syscall.SIGINT).prints("withdrawn: A second result").prints("No errors").exitsWith(0)
}

func TestFollowReadsADirectoryOnceHoweverOftenItRotates(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	name := func(age int) string { return filepath.Join(directory, fmt.Sprint("log.", age)) }
	r := start(t, "check", "-f", directory)
	for round := range 3 {
		for age := round; age > 0; age-- {
			if err := os.Rename(name(age-1), name(age)); err != nil {
				t.Fatal(err)
			}
		}
		id := fmt.Sprint("call", round)
		write(t, name(0), call(id)+result(id)+result(id), os.O_APPEND)
		r.prints("(t " + id + ")")
		// A new file's finding shows that the directory has been listed since.
		write(t, filepath.Join(directory, id), call("mark")+result("mark")+result("mark"), os.O_APPEND)
		r.prints("(t mark)")
	}
	r.gets(syscall.SIGINT).prints("errors in").exitsWith(1)
	if !strings.Contains(r.seen, "6 errors in 6 calls of 4 traces") {
		t.Errorf("printed:\n%s", r.seen)
	}
}

func TestFollowWaitsForAFileButNotForItsDirectory(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "log.jsonl")
	start(t, "check", "-f", filepath.Join(path, "deeper.jsonl")).prints("no such file").exitsWith(2)
	start(t, "check", "-f", path).prints("waiting for").gets(syscall.SIGINT).prints("no such file").exitsWith(2)
	r := start(t, "check", "-f", path).prints("waiting for")
	write(t, path, call("a")+result("a")+result("a"), os.O_APPEND)
	r.prints("[duplicate-result]").gets(syscall.SIGINT).exitsWith(1)
}

func TestLogsGiveNoWorkflowCommands(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	const name, hostile = "::error::.json", `##[error]\n::error::`
	write(t, filepath.Join(directory, name), `[{"role":"user","content":"`+hostile+`"},{"role":"tool","tool_call_id":"`+hostile+`","content":""}]`, os.O_TRUNC)
	write(t, filepath.Join(directory, "##[error].txt"), "prose", os.O_TRUNC)
	for _, words := range []string{".", "check .", "check --format json .", "check --format junit .", "check --format markdown .", "triage .", "repair -o /dev/null " + name} {
		command := exec.Command("crosswire", strings.Fields(words)...)
		command.Dir = directory
		printed, _ := command.CombinedOutput()
		if !strings.Contains(string(printed), ":error") || regexp.MustCompile(`(?m)^\s*::|##\[`).Match(printed) {
			t.Errorf("%s printed:\n%s", words, printed)
		}
	}
}

func TestFollowTakesUpNewFilesAndRewrittenOnes(t *testing.T) {
	t.Parallel()
	directory := t.TempDir()
	r := start(t, "check", "-f", directory)
	path, orphan := filepath.Join(directory, "chat.json"), `{"role":"tool","tool_call_id":"%s","content":"x"}`
	write(t, path, fmt.Sprintf(`{"messages":[`+orphan+"]}", "first"), os.O_TRUNC)
	r.prints(`"first"`)
	write(t, path, fmt.Sprintf(`{"messages":[`+orphan+","+orphan+"]}", "first", "second"), os.O_TRUNC)
	r.prints(`"second"`).gets(syscall.SIGINT).prints("2 errors in 0 calls of 1 trace").exitsWith(1)
	if strings.Count(r.seen, `"first"`) != 1 {
		t.Errorf("a finding was repeated:\n%s", r.seen)
	}
}

func TestOutputThatNobodyReadsDoesNotBlockTheProducer(t *testing.T) {
	t.Parallel()
	command := exec.Command("crosswire", "check", "--format", "jsonl")
	input, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	const traces = 20_000
	if _, err := io.WriteString(input, strings.Repeat(`{"id":"x","messages":[{"role":"user","content":"`+strings.Repeat("a", 500)+`"}]}`+"\n", traces)); err != nil {
		t.Fatal(err)
	}
	input.Close()
	if printed, _ := io.ReadAll(output); strings.Count(string(printed), "\n") != traces || command.Wait() != nil {
		t.Errorf("got %d lines and %v", strings.Count(string(printed), "\n"), command.ProcessState)
	}
}

func TestTapPassesBytesSignalsAndStatus(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log.jsonl")
	command := exec.Command("crosswire", "tap", "--save", log, "--", "sh", "-c", "cat; exit 7")
	const odd = "not json \x00\xff\r\n{ \"jsonrpc\" : \"2.0\" }\n\nno line break"
	command.Stdin = strings.NewReader(odd)
	if out, _ := command.Output(); string(out) != odd || command.ProcessState.ExitCode() != 7 {
		t.Errorf("got %q and %v", out, command.ProcessState)
	}
	if saved, _ := os.ReadFile(log); strings.Count(string(saved), "\n") != 6 {
		t.Errorf("recorded:\n%s", saved)
	}

	trapping := start(t, "tap", "--save", log, "sh", "-c", "trap 'exit 9' USR1; echo ready; while :; do sleep 0.05; done")
	trapping.prints("ready").gets(syscall.SIGUSR1).exitsWith(9)

	killed := start(t, "tap", "--save", filepath.Join(log, "impossible"), "cat").prints("recording has stopped")
	killed.says("still here\n").prints("still here").gets(syscall.SIGTERM).exitsWith(-1)
	if status := killed.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("ended by %v", status.Signal())
	}
}
