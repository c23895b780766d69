//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	asked    = `{"role":"user","content":"Is it cold?"},{"role":"assistant","tool_calls":[{"id":"call_1","type":"function","function":{"name":"weather","arguments":"{}"}}]},`
	answered = `{"model":"m","messages":[` + asked + `{"role":"tool","tool_call_id":"call_1","content":"cold"}]}`
	dropped  = `{"model":"m","messages":[` + asked + `{"role":"user","content":"Well?"}]}`
)

// recorded is crosswire record with a script for its command. The script's "ask FILE" posts a request to the model.
type recorded struct {
	*exec.Cmd
	t      *testing.T
	keys   *os.File
	mutex  sync.Mutex
	output bytes.Buffer
}

// record points every usual variable at a stand-in, and gives the command no other setting of the user's.
func record(t *testing.T, script string, flags ...string) *recorded {
	t.Parallel()
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.URL.Path == "/locked" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `{"object":"chat.completion","choices":[{"message":{"role":"assistant","content":"Yes."}}]}`)
	}))
	t.Cleanup(model.Close)
	words := append([]string{"record"}, flags...)
	if script != "" {
		words = append(words, "--", "sh", "-c", `ask() { post-file "$OPENAI_BASE_URL/chat/completions" "$1"; }; `+script)
	}
	r := &recorded{Cmd: exec.Command("crosswire", words...), t: t}
	r.Dir, r.Stdout, r.Stderr, r.SysProcAttr = t.TempDir(), r, r, &syscall.SysProcAttr{Setsid: true}
	r.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + r.Dir, "TMPDIR=" + r.Dir, "TERM=screen", "OPENAI_API_KEY=sk-hush-1234"}
	for _, name := range []string{"OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"} {
		r.Env = append(r.Env, name+"="+model.URL)
	}
	write(t, r.path("answered"), answered, 0)
	write(t, r.path("dropped"), dropped, 0)
	return r
}

func (r *recorded) path(name string) string { return filepath.Join(r.Dir, name) }

func (r *recorded) Write(text []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.output.Write(text)
}

func (r *recorded) printed() string {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.output.String()
}

func (r *recorded) start() *recorded {
	if err := r.Start(); err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = r.Process.Kill() }) // It has ended already, unless the test failed.
	return r
}

func (r *recorded) startInTerminal() *recorded {
	keys, terminal, err := pty.Open()
	if err != nil || pty.Setsize(keys, &pty.Winsize{Cols: 80, Rows: 24}) != nil {
		r.t.Fatal("cannot make a terminal", err)
	}
	defer terminal.Close()
	r.t.Cleanup(func() { keys.Close() })
	r.keys, r.Stdin, r.Stdout, r.Stderr, r.SysProcAttr.Setctty = keys, terminal, terminal, terminal, true
	go func() { _, _ = io.Copy(r, keys) }() // It ends when the terminal is closed.
	return r.start()
}

// prints waits for a text. The limit is there only so that a failure ends.
func (r *recorded) prints(text string) *recorded {
	r.t.Helper()
	for limit := time.Now().Add(time.Minute); !strings.Contains(r.printed(), text); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(limit) {
			r.t.Fatalf("%q was not printed:\n%s", text, r.printed())
		}
	}
	return r
}

func (r *recorded) types(keys string) *recorded {
	_, _ = r.keys.WriteString(keys) // What it then prints shows whether this worked.
	return r
}

func (r *recorded) gets(signal os.Signal) *recorded {
	_ = r.Process.Signal(signal) // Likewise.
	return r
}

// ends waits for the command, and for all that holds its output open.
func (r *recorded) ends(state string) *recorded {
	r.t.Helper()
	if _ = r.Wait(); r.ProcessState.String() != state {
		r.t.Fatalf("%v, want %s:\n%s", r.ProcessState, state, r.printed())
	}
	return r
}

func TestRecordExitCodes(t *testing.T) {
	for name, c := range map[string]struct{ script, flags, state, says string }{
		"healthy":        {"ask answered", "", "exit status 0", "No errors or warnings in 1 call"},
		"a finding":      {"ask dropped", "", "exit status 1", "[missing-result]"},
		"one ignored":    {"ask dropped", "--ignore missing-result", "exit status 0", "the recording is in "},
		"a failure":      {"ask dropped; exit 7", "", "exit status 7", "[missing-result]"},
		"a signal":       {"ask dropped; kill $$", "", "signal: terminated", "[missing-result]"},
		"nothing":        {"true", "--upstream MY_URL=http://127.0.0.1:1", "exit status 2", "GOOGLE_GEMINI_BASE_URL, MY_URL and OTEL_EXPORTER_OTLP_ENDPOINT set"},
		"nothing, badly": {"exit 7", "", "exit status 7", "nothing was recorded"},
		"idle spans":     {`echo '{"resourceSpans":[]}' >spans; post-file "$OTEL_EXPORTER_OTLP_ENDPOINT/v1/traces" spans`, "", "exit status 2", "no request to a model was recorded, with OPENAI_BASE_URL"},
		"a refusal":      {`ask answered; post-file "$OPENAI_BASE_URL/locked" answered`, "", "exit status 0", "1 of 2 requests failed; the last was POST /locked: 401 Unauthorized"},
		"a lost path":    {`post-file "${OPENAI_BASE_URL%/*/*}/v1" answered`, "", "exit status 2", "refused 1 request"},
		"a taken name":   {"exit 7", "--save answered", "exit status 2", "answered exists"},
		"a device":       {"exit 7", "--save /dev/null", "exit status 2", "can be read back"},
		"a wrong rule":   {"exit 7", "--ignore nonsense", "exit status 2", "no rule is named"},
	} {
		t.Run(name, func(t *testing.T) {
			record(t, c.script, strings.Fields(c.flags)...).start().ends(c.state).prints(c.says)
		})
	}
}

func TestRecordPassesInputAndOutputThrough(t *testing.T) {
	r := record(t, "cat; echo aside >&2; ask dropped", "--save", "answered", "--force")
	var out bytes.Buffer
	r.Stdin, r.Stdout = strings.NewReader("typed"), &out
	r.start().ends("exit status 1").prints("aside\n").prints("answered:2: error")
	if info, err := os.Stat(r.path("answered")); err != nil || info.Mode().Perm() != 0o600 || out.String() != "typed" {
		t.Errorf("got %v, %v and %q", info, err, &out)
	}
}

func TestRecordKeepsAFileIfTheCommandIsMissing(t *testing.T) {
	r := record(t, "", "--save", "answered", "--force", "no-such-agent").start().ends("exit status 2").prints("no-such-agent")
	if kept, _ := os.ReadFile(r.path("answered")); string(kept) != answered {
		t.Errorf("the file holds %s", kept)
	}
}

func TestRecordPassesSignalsOn(t *testing.T) {
	r := record(t, `trap 'ask answered; exit 9' INT; echo ready; while :; do sleep 1; done`)
	r.start().prints("ready").gets(os.Interrupt).ends("exit status 9").prints("in 1 call")
}

// What was left running would hold the output open, and then say so.
func TestRecordLeavesNothingRunning(t *testing.T) {
	r := record(t, `(sleep 30; echo survived) & (trap '' TERM; sleep 30; echo survived) & ask answered`)
	if r.start().ends("exit status 0"); strings.Contains(r.printed(), "survived") {
		t.Error(r.printed())
	}
}

func TestRecordWithoutACommand(t *testing.T) {
	r := record(t, "").start().prints("crosswire -f ")
	exports := regexp.MustCompile(`(?m)^export .*\n`).FindAllString(r.printed(), -1)
	service := exec.Command("sh", "-c", strings.Join(exports, "")+`post-file "$OPENAI_BASE_URL/chat/completions" dropped`)
	service.Dir, service.Env = r.Dir, r.Env
	if out, err := service.CombinedOutput(); err != nil {
		t.Fatal(err, string(out))
	}
	r.gets(os.Interrupt).ends("exit status 1").prints("[missing-result]")
}

func TestRecordShowsAFindingLive(t *testing.T) {
	r := record(t, `echo "key: $OPENAI_API_KEY"; ask dropped; seq 1000 1040 | tr '\n' ' '; echo; sleep 60`).startInTerminal()
	r.prints("1 error").types("o").prints("The command's output").prints("key: [key]").prints("1040")
	if r.types("qq").ends("exit status 1").prints("has been stopped").prints("the recording is in"); strings.Contains(r.printed(), "hush") {
		t.Error(r.printed())
	}
}

func TestRecordStaysOpenWhenTheCommandEnds(t *testing.T) {
	record(t, "ask answered; exit 7").startInTerminal().prints("input ended").types("q").ends("exit status 7")
}

func TestRecordClosesTheDebuggerOnNothing(t *testing.T) {
	r := record(t, "echo no key was given").startInTerminal().ends("exit status 2").prints("nothing was recorded")
	r.prints("no key was given\r\n[sh has ended: exit status 0]")
	if left, _ := filepath.Glob(r.path("crosswire-*")); left != nil {
		t.Error("it left", left)
	}
}

func TestAnInteractiveCommandKeepsTheTerminal(t *testing.T) {
	r := record(t, `trap 'echo trapped' INT; echo ready >/dev/tty; read -r file || read -r file; ask "$file"`, "--interactive").startInTerminal()
	r.prints("crosswire -f ").prints("ready").types("\x03").prints("trapped").types("dropped\n").ends("exit status 1").prints("[missing-result]")
	if strings.Count(r.printed(), "trapped") != 1 {
		t.Error(r.printed())
	}
}

// It only chooses values: no recorder is started.
func TestRecordLooksInDotenv(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("OPENAI_BASE_URL", "")
	write(t, ".env", "OPENAI_BASE_URL=http://a.test\n", 0)
	if _, err := new(recordFlags).chooseUpstreams(); !strings.HasPrefix(fmt.Sprint(err), ".env: the recorder's OPENAI_BASE_URL") {
		t.Errorf("got %v", err)
	}
}
