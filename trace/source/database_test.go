package source

import (
	"errors"
	"strings"
	"testing"
)

func TestAnAgentsDatabaseIsRefusedWithItsExportCommand(t *testing.T) {
	for name, want := range map[string]string{
		"goose/sessions/sessions.db": "goose session export", "opencode-dev.db": "opencode export", "state.vscdb": "from cursorDiskKV",
	} {
		var p Problem
		if !errors.As(checkIsText(name, "SQLite format 3\x00"), &p) || p.NotALog || !strings.Contains(p.Advice, want) {
			t.Errorf("%s: got %+v", name, p)
		}
	}
}
