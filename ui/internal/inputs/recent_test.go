package inputs

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestRecentListsTheNewestLogsOfEachAgent(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, agent := range agentHomes {
		if agent.variable != "" {
			t.Setenv(agent.variable, "")
		}
	}
	t.Setenv("CODEX_HOME", filepath.Join(home, "moved"))
	t.Setenv("QWEN_RUNTIME_DIR", filepath.Join(home, "state"))
	logs := []string{
		".pi/agent/sessions/p/1.jsonl", ".claude/projects/p/1.jsonl", "moved/sessions/2026/01/02/rollout-1.jsonl",
		".gemini/tmp/p/chats/session-1.json", ".copilot/session-state/s/events.jsonl",
		".cursor/projects/p/agent-transcripts/1/1.jsonl", ".qwen/projects/p/chats/1.jsonl", ".local/share/amp/threads/T-1.json",
		".kimi-code/sessions/w/s/agents/main/wire.jsonl", ".config/Code/User/workspaceStorage/w/chatSessions/1.jsonl",
		"Library/Application Support/Code - Insiders/User/globalStorage/emptyWindowChatSessions/1.json", ".kimi/sessions/w/s/wire.jsonl",
		"state/projects/p/chats/1.jsonl",
	}
	for age, name := range append(logs, ".claude/settings.json", ".codex/archived_sessions/rollout-1.jsonl") {
		path, at := filepath.Join(home, name), time.Now().Add(-time.Duration(age)*time.Hour)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("{}"), 0o600), os.Chtimes(path, at, at)); err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for _, input := range Recent() {
		name, _ := filepath.Rel(home, input.Name)
		got = append(got, filepath.ToSlash(name))
	}
	if !slices.Equal(got, logs) {
		t.Errorf("got %q", got)
	}
	t.Setenv("QWEN_RUNTIME_DIR", filepath.Join(home, ".qwen"))
	if n := len(Recent()); n != len(logs)-1 {
		t.Errorf("got %d logs when two variables name one directory, want %d", n, len(logs)-1)
	}
}
