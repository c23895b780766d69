package ui

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// slowLogs is a session whose traces, once loaded, cannot be read again until it is released.
func slowLogs(t *testing.T, list []inputs.Input) (u *user, release func()) {
	var gate sync.RWMutex
	job := run.Job{Inputs: list, NewJudge: func(t *trace.Trace) *analyze.Judge {
		gate.RLock()
		defer gate.RUnlock()
		return analyze.NewJudge(t)
	}}
	u = watches(t, loaded(job))
	gate.Lock()
	u.impatient = true
	return u, gate.Unlock
}

func TestKeysWorkWhileATraceIsReadAgain(t *testing.T) {
	u, release := slowLogs(t, night(20))
	u.presses("2", "enter").sees("run-003.jsonl", "Loading the trace").presses("?").sees("Keys and symbols")
	release()
	u.catchesUp().sees("Keys and symbols").presses("esc").sees("[1 Wires]", "Trip 3").presses("esc").isOn("run-003")
}

func TestLoadingATraceCanBeCancelled(t *testing.T) {
	u, release := slowLogs(t, night(20))
	u.presses("2", "enter").sees("Loading the trace").presses("esc", "down").isOn("run-007")
	release()
	u.catchesUp().isOn("run-007").presses("up", "enter").sees("[1 Wires]", "Trip 3")
}

func TestATraceIsNotShownFromAFileThatWasReadAnew(t *testing.T) {
	u, release := slowLogs(t, night(20))
	u.presses("2", "enter", "R")
	release()
	u.catchesUp().sees("was read anew", "Traces")
}

func TestKeysWorkWhileAPreviewIsRead(t *testing.T) {
	u, release := slowLogs(t, night(20))
	u.presses("2").resizes(160, 48).sees("Loading its wires").presses("down").isOn("run-007").doesNotSee("missing-result ·")
	release()
	u.catchesUp().sees("missing-result ·").doesNotSee("Loading")
}

func TestKeysWorkWhileASubagentIsRead(t *testing.T) {
	directory := t.TempDir()
	parent := filepath.Join(directory, "s1.jsonl")
	writeFile(t, parent, fixture(t, "parent.jsonl"))
	writeFile(t, filepath.Join(directory, "s1", "subagents", "agent-a7.jsonl"), fixture(t, "agent-a7.jsonl"))
	u, release := slowLogs(t, inputs.Expand([]string{parent}, nil))
	u.presses("enter").sees("Loading the trace")
	release()
	u.catchesUp().sees("recipes/*.md").isOn("Task")
}

// slowStore gives a trace's texts only while its gate is open.
type slowStore struct {
	sync.RWMutex
	text string
}

func (s *slowStore) Read(offset int64, length int) (string, error) {
	// The screen reads only the start of a text.
	if length == len(s.text) {
		s.RLock()
		defer s.RUnlock()
	}
	return s.text[offset:][:length], nil
}

func TestKeysWorkDuringAnExportAndQuittingWaitsForIt(t *testing.T) {
	store := &slowStore{text: strings.Repeat("word ", 1<<20)}
	builder := trace.NewBuilder(store)
	builder.Turn(trace.TurnEvent{Role: trace.User, Text: trace.RawSpan(0, len(store.text))})
	builder.End()
	u := opensText(t, "").reopens(analyze.NewJudge(builder.Trace()))
	t.Chdir(t.TempDir())
	store.Lock()
	u.impatient = true
	u.presses("x", "down", "enter").sees("writing the export").presses("5").sees("[5 Findings]").
		presses("x").sees("still being written").presses("R").sees("still being written").presses("q").sees("quitting once")
	if len(u.unawaited) != 1 {
		t.Errorf("there are %d commands, want only the export's", len(u.unawaited))
	}
	store.Unlock()
	u.catchesUp().sees("Wrote")
	if text, err := os.ReadFile("trace.crosswire.jsonl"); len(text) < len(store.text) || !u.hasQuit {
		t.Errorf("the export has %d bytes (%v), and the program has quit: %t", len(text), err, u.hasQuit)
	}
}
