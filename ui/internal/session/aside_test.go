package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/generate"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

func TestTracesThatArePutAsideAreListedFoundAndOpened(t *testing.T) {
	const count, turns = 9000, 2
	path := filepath.Join(t.TempDir(), "busy.jsonl")
	write(t, path, string(generate.Busy(nil, count, 1)))
	s := Open(run.Job{Inputs: inputs.Expand([]string{path}, nil), Follow: true})
	defer s.Close()
	expect := func(calls int) {
		t.Helper()
		await(t, s, "the last call", func() bool { return s.Len() >= count && s.HasID(count-1, fmt.Sprint("call_", count-1, "_", calls-1)) })
		s.Lock()
		defer s.Unlock()
		errors := 0
		for i := range s.Len() {
			summary := s.Summary(i)
			errors += summary.Errors
			if summary.Calls != calls || !summary.Growing || !s.HasID(i, fmt.Sprint("call_", i, "_0")) {
				t.Fatalf("trace %d is %+v", i, summary)
			}
		}
		judge, err := s.Judge(1)
		if err != nil || len(judge.Trace().Calls) != calls || s.Len() != count || errors != count/50 {
			t.Fatalf("got %d traces with %d errors, and opening one gave %v", s.Len(), errors, err)
		}
		if calls == 1 && !s.entries[1].aside {
			t.Error("the second trace was not put aside")
		}
	}
	expect(1)
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.Write(generate.Busy(nil, count, turns)[len(generate.Busy(nil, count, 1)):]); err != nil {
		t.Fatal(err)
	}
	expect(turns)
}

func TestAPreviewedTraceIsNotPutAside(t *testing.T) {
	const count = 9000
	path := filepath.Join(t.TempDir(), "busy.jsonl")
	start := generate.Busy(nil, 3, 1)
	write(t, path, string(start))
	s := Open(run.Job{Inputs: inputs.Expand([]string{path}, nil), Follow: true})
	defer s.Close()
	await(t, s, "the first traces", func() bool { return s.Len() == 3 })
	s.Lock()
	judge, err := s.Peek(1).Result()
	s.Unlock()
	if err != nil {
		t.Fatal(err)
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_WRONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	others := strings.NewReplacer(`"call_`, `"other_`, `"session_id":"`, `"session_id":"other-`)
	if _, err := others.WriteString(file, string(generate.Busy(nil, count, 1))); err != nil {
		t.Fatal(err)
	}
	await(t, s, "its neighbour to be put aside", func() bool { return s.Len() > count && s.entries[2].aside })
	s.Lock()
	defer s.Unlock()
	if len(judge.Trace().Calls) != 1 {
		t.Error("the trace was emptied under its preview")
	}
}
