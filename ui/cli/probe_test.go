package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

const secretKey = "key-that-must-not-leak"

// model answers with a line for each call, and the value of the result that pick chooses for it.
func model(pick func(position int, call, results tape.Value) tape.Value) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		messages := tape.Parse(string(body)).Get("messages")
		if r.URL.Path != "/v1/chat/completions" || r.Header.Get("Authorization") != "Bearer "+secretKey {
			http.NotFound(w, r)
			return
		}
		var answer string
		for i, call := range messages.At(1).Get("tool_calls").Items() {
			city, result := call.Get("function").Get("arguments").Unfold().Get("city"), pick(i, call, messages)
			answer += fmt.Sprintf("%s: %s\n", city.Str(), result.Get("content").Unfold().Get("pallets").Raw())
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"role":"assistant","content":%q}}]}`, answer)
	}
}

var (
	pairsByID = model(func(_ int, call, messages tape.Value) tape.Value {
		for _, m := range messages.Items() {
			if m.Get("tool_call_id").Str() == call.Get("id").Str() {
				return m
			}
		}
		return tape.Value{}
	})
	pairsByPosition = model(func(position int, _, messages tape.Value) tape.Value { return messages.At(2 + position) })
)

func runProbe(t *testing.T, server http.HandlerFunc, more ...string) (output, transcripts string, code int) {
	local := httptest.NewServer(server)
	defer local.Close()
	saved := filepath.Join(t.TempDir(), "probe.jsonl")
	words := []string{"probe", "--base-url", local.URL + "/v1", "--model", "m", "--calls", "3", "--trials", "2", "--save", saved}
	command := exec.Command("crosswire", append(words, more...)...)
	command.Env = append(os.Environ(), "OPENAI_API_KEY="+secretKey)
	printed, _ := command.CombinedOutput()
	kept, _ := os.ReadFile(saved)
	if strings.Contains(string(printed)+string(kept), secretKey) {
		t.Errorf("the key leaked:\n%s%s", printed, kept)
	}
	return string(printed), string(kept), command.ProcessState.ExitCode()
}

func TestProbe(t *testing.T) {
	var asked atomic.Int64 // when the limited server was first asked
	for name, c := range map[string]struct {
		server http.HandlerFunc
		code   int
		want   []string
	}{
		"by ID":       {pairsByID, 0, []string{"makes 24 requests", "24/24", "4/4 (51-100%)", "pairs by ID: 8 of 8"}},
		"by position": {pairsByPosition, 1, []string{"pairs by position: 8 of 8", "with anchors 0 of 8"}},
		"evasive": {func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, `{"choices":[{"message":{"content":"They are well stocked."}}]}`)
		}, 2, []string{"Cannot tell: only 0 of 8"}},
		"refusing": {func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "bad "+r.Header.Get("Authorization"), http.StatusUnauthorized)
		}, 2, []string{"stopped at request 1: 401 Unauthorized: bad Bearer [key]"}},
		"failing": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "0")
			http.Error(w, "\x1b[2Jdown", http.StatusBadGateway)
		}, 2, []string{`stopped at request 4: 502 Bad Gateway: \x1b[2Jdown`}},
		"redirecting": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
		}, 2, []string{"stopped at request 1: 307"}},
		"limiting": {func(w http.ResponseWriter, r *http.Request) {
			switch {
			case asked.CompareAndSwap(0, time.Now().UnixNano()):
				w.Header().Set("Retry-After", "1")
				http.Error(w, "later", http.StatusTooManyRequests)
			case time.Since(time.Unix(0, asked.Load())) < time.Second:
				http.Error(w, "too soon", http.StatusForbidden)
			default:
				pairsByID(w, r)
			}
		}, 0, []string{"trying again in 1s", "pairs by ID"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			output, _, code := runProbe(t, c.server)
			for _, want := range c.want {
				if !strings.Contains(output, want) || code != c.code {
					t.Errorf("want %q and exit code %d, got %d:\n%s", want, c.code, code, output)
				}
			}
		})
	}
}

func TestProbeGivesUpOnASilentServer(t *testing.T) {
	output, _, code := runProbe(t, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // The server sees the client leave only after this.
		<-r.Context().Done()
	}, "--timeout", "50ms")
	if code != 2 || !strings.Contains(output, "stopped at request 4: no answer came within 50ms") {
		t.Errorf("exit code %d:\n%s", code, output)
	}
}

func TestProbeIsSeededAndItsTranscriptsOpen(t *testing.T) {
	_, first, _ := runProbe(t, pairsByPosition)
	_, second, _ := runProbe(t, pairsByPosition)
	_, other, _ := runProbe(t, pairsByPosition, "--seed", "2")
	command := exec.Command("crosswire", "triage")
	command.Stdin = strings.NewReader(first)
	if report, _ := command.Output(); first != second || first == other || !strings.Contains(string(report), "16 traces: get_stock: paired by position") {
		t.Errorf("triage of the transcripts:\n%s", report)
	}
}
