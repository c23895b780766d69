package session

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// chat is a conversation on one line. Every third has a result that names no call.
func chat(n int) string {
	id := fmt.Sprint("call_", n)
	if n%3 == 0 {
		id = fmt.Sprint("lost_", n)
	}
	return fmt.Sprintf(`{"messages":[{"role":"user","content":"Question %d"},`+
		`{"role":"assistant","tool_calls":[{"id":"call_%[1]d","function":{"name":"fetch","arguments":"{}"}}]},`+
		`{"role":"tool","tool_call_id":%q,"content":"body %[1]d"}]}`+"\n", n, id)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, job run.Job) *Session {
	s := Open(job)
	t.Cleanup(s.Close)
	return s
}

func await(t *testing.T, s *Session, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		s.Lock()
		held := holds()
		if s.Unlock(); held {
			return
		}
	}
	t.Fatalf("the session never had %s", what)
}

func TestEveryTraceIsSummedUpAndOpensAgain(t *testing.T) {
	const traces = 40
	directory, file, all := t.TempDir(), filepath.Join(t.TempDir(), "all.jsonl"), ""
	for n := range traces {
		all += chat(n)
		write(t, filepath.Join(directory, fmt.Sprintf("%02d.json", n)), chat(n))
	}
	write(t, file, all)
	for name, path := range map[string]string{"directory": directory, "file": file, "pipe": "-"} {
		t.Run(name, func(t *testing.T) {
			s := open(t, run.Job{Inputs: inputs.Expand([]string{path}, strings.NewReader(all))})
			if s.Wait(); s.Len() != traces || s.Tally().Report().Flagged != 14 {
				t.Fatalf("%d traces, of which %d are flagged", s.Len(), s.Tally().Report().Flagged)
			}
			for n := range traces {
				judge, err := s.Judge(n)
				if err != nil {
					t.Fatal(err)
				}
				summary, read := s.Summary(n), judge.Trace()
				if summary.Title != fmt.Sprint("Question ", n) || (summary.Errors > 0) != (n%3 == 0) || summary.Profile != s.Summary(n%3).Profile {
					t.Errorf("trace %d is summed up as %+v", n, summary)
				}
				if body := read.Text(read.Results[0].Payload); body != fmt.Sprint("body ", n) {
					t.Errorf("trace %d opens with the result %q", n, body)
				}
				if !s.HasID(n, read.Calls[0].ID) || !s.HasID(n, read.Results[0].ID) || s.HasID(n, fmt.Sprint("call_", n+1)) {
					t.Errorf("trace %d is not known by its own IDs", n)
				}
			}
		})
	}
}

func TestADirectory(t *testing.T) {
	directory := t.TempDir()
	write(t, filepath.Join(directory, "notes.txt"), "No log")
	for n := range 20 {
		write(t, filepath.Join(directory, fmt.Sprintf("run%02d.json", n)), chat(n))
	}
	s := open(t, run.Job{Inputs: inputs.Expand([]string{directory}, nil)})
	if s.Wait(); len(s.Skipped()) != 1 || len(s.Problems()) != 0 || s.IsOneLog() || s.Directory() != directory+string(filepath.Separator) {
		t.Errorf("in %s, skipped %v with the problems %v", s.Directory(), s.Skipped(), s.Problems())
	}
	write(t, filepath.Join(directory, "run05.json"), "[]")
	if _, err := s.Judge(5); err == nil || !strings.Contains(err.Error(), "run05.json has changed") || s.Peek(5).IsHeld() {
		t.Errorf("a file that changed opens with the error %v", err)
	}
}

func TestATitleIsWhatTheUserSaid(t *testing.T) {
	for messages, want := range map[string]string{
		`{"role":"user","content":"<context>x</context>"},{"role":"user","content":"Fix\nit"}`: "Fix it",
		`{"role":"user","content":"<b>Only this</b>"},{"role":"assistant","content":"Yes"}`:    "<b>Only this</b>",
	} {
		if got := FromText("log", "["+messages+"]").Summary(0).Title; got != want {
			t.Errorf("the title is %q, want %q", got, want)
		}
	}
}

func profileCounts(s *Session) (counts []int) {
	for _, traces := range s.Profiles() {
		counts = append(counts, traces)
	}
	slices.Sort(counts)
	return counts
}

func TestAGrowingTraceIsCountedOnce(t *testing.T) {
	reader, writer := io.Pipe()
	s := open(t, run.Job{Inputs: []inputs.Input{inputs.Stream("live", reader)}})
	fmt.Fprintln(writer, `{"tool_call_id":"a","tool":"ping","arguments":{}}`)
	await(t, s, "an open call", func() bool { return s.Len() == 1 && s.Summary(0).Growing && s.HasID(0, "a") })
	fmt.Fprintln(writer, strings.Repeat(`{"tool_call_id":"a","status":"ok","content":"up"}`+"\n", 2)+"done")
	await(t, s, "a cause", func() bool { return s.Summary(0).Errors == 1 && s.Tally().Report().Flagged == 1 })
	writer.Close()
	s.Wait()
	lines, _ := s.Others()
	if report := s.Tally().Report(); report.Totals.Traces != 1 || s.Summary(0).Growing || !slices.Equal(profileCounts(s), []int{1}) || len(lines) != 1 {
		t.Errorf("it ends with %+v, the profiles %v and the lines %v", report.Totals, profileCounts(s), lines)
	}
}

func TestARewrittenFileLeavesNothingBehind(t *testing.T) {
	kept, changed := filepath.Join(t.TempDir(), "kept.jsonl"), filepath.Join(t.TempDir(), "changed.jsonl")
	write(t, kept, chat(1))
	write(t, changed, chat(2)+chat(6)+chat(9))
	s := open(t, run.Job{Inputs: inputs.Expand([]string{kept, changed}, nil), Follow: true})
	await(t, s, "four traces", func() bool { return s.Len() == 4 })
	write(t, changed, chat(2))
	await(t, s, "only what the files now hold", func() bool {
		return s.WasRewritten(changed, 0) && !s.WasRewritten(kept, 0) && s.Tally().Report().Flagged == 0 && slices.Equal(profileCounts(s), []int{2})
	})
}
