package keys

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestEveryActionHasItsOwnKeys(t *testing.T) {
	for a := None + 1; int(a) < len(bindings); a++ {
		if !bindings[a].Enabled() {
			t.Errorf("action %d has no key", a)
		}
		for _, name := range bindings[a].Keys() {
			if got := ActionOf(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name)}); got != a {
				t.Errorf("%q is action %d, want %d", name, got, a)
			}
		}
	}
}
