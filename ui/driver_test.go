package ui

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/check"
	"github.com/crosswire-tui/crosswire/internal/inputs"
	"github.com/crosswire-tui/crosswire/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

// user drives the model as a person at a terminal would.
type user struct {
	t        testing.TB
	model    *model
	terminal bytes.Buffer // what was written past the renderer
	screen   string
	hasQuit  bool
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "logs", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// opens shows logs of testdata at 80x24.
func opens(t testing.TB, names ...string) *user {
	t.Helper()
	var list []inputs.Input
	for _, name := range names {
		list = append(list, inputs.Text(name, fixture(t, name)))
	}
	s := session.Open(check.Job{Inputs: list})
	s.Wait()
	return watches(t, s)
}

func opensText(t testing.TB, text string) *user {
	t.Helper()
	return watches(t, session.FromText("log.json", text))
}

func watches(t testing.TB, s *session.Session) *user {
	t.Cleanup(s.Close)
	u := &user{t: t}
	u.model = newModel(s, newTheme(darkPalette, false), &u.terminal)
	u.model.Update(changedMsg{done: true})
	u.model.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	return u.resizes(80, 24)
}

// sends delivers a message and whatever its commands lead to.
func (u *user) sends(msg tea.Msg) *user {
	switch msg := msg.(type) {
	case tea.QuitMsg:
		u.hasQuit = true
	case tea.BatchMsg:
		for _, command := range msg {
			u.sends(command())
		}
	default:
		_, command := u.model.Update(msg)
		if u.screen = u.model.View(); command != nil {
			u.sends(command())
		}
	}
	return u
}

func (u *user) resizes(width, height int) *user {
	return u.sends(tea.WindowSizeMsg{Width: width, Height: height})
}

var namedKeys = func() map[string]tea.KeyType {
	keys := map[string]tea.KeyType{}
	for key := tea.KeyF20; key <= tea.KeyBackspace; key++ {
		keys[key.String()] = key
	}
	return keys
}()

// presses takes the names of keys, or text to type.
func (u *user) presses(keys ...string) *user {
	for _, key := range keys {
		if named, ok := namedKeys[key]; ok {
			u.sends(tea.KeyMsg{Type: named})
		} else {
			u.sends(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(key)})
		}
	}
	return u
}

func (u *user) searches(text string) *user { return u.presses("/", text, "enter") }

func (u *user) text() string {
	lines := strings.Split(ansi.Strip(u.screen), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n") + "\n"
}

// clicks presses the mouse on the first place that shows some text.
func (u *user) clicks(text string) *user {
	u.t.Helper()
	for y, line := range strings.Split(u.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return u.sends(tea.MouseMsg{X: ansi.StringWidth(before), Y: y, Button: tea.MouseButtonLeft})
		}
	}
	u.t.Fatalf("nothing to click says %q:\n%s", text, u.text())
	return u
}

func (u *user) sees(texts ...string) *user {
	u.t.Helper()
	for _, text := range texts {
		if !strings.Contains(u.text(), text) {
			u.t.Fatalf("the screen lacks %q:\n%s", text, u.text())
		}
	}
	return u
}

func (u *user) doesNotSee(text string) *user {
	u.t.Helper()
	if strings.Contains(u.text(), text) {
		u.t.Fatalf("the screen shows %q:\n%s", text, u.text())
	}
	return u
}

// isOn checks the row that has the selection's bar.
func (u *user) isOn(text string) *user {
	u.t.Helper()
	for line := range strings.Lines(u.text()) {
		if strings.HasPrefix(line, "▌") && strings.Contains(line, text) {
			return u
		}
	}
	u.t.Fatalf("no selected row says %q:\n%s", text, u.text())
	return u
}

// seesMarked checks that a text is drawn as a search's match or a value's source is.
func (u *user) seesMarked(text string) *user {
	u.t.Helper()
	marked := string(styled.Text(text, u.model.theme.match).AppendANSI(nil))
	if !strings.Contains(u.screen, strings.TrimSuffix(marked, "[0m")) {
		u.t.Fatalf("%q is not marked:\n%s", text, u.text())
	}
	return u
}

// waitsFor redraws, as the program does when its session changes, until a text is shown.
func (u *user) waitsFor(text string) *user {
	u.t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(u.text(), text) && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
		u.sends(changedMsg{done: true})
	}
	return u.sees(text)
}

const patience = 20 * time.Second

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", "screens", name+".txt")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil || got != string(want) {
		t.Errorf("%s differs (%v); go test ./ui -update rewrites it\ngot:\n%s\nwant:\n%s", path, err, got, want)
	}
}

// eventLog is a healthy log of batches whose results come in a shuffled order.
func eventLog(calls, batchSize int) string {
	var log strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	const start = 1_770_000_000_000
	for first, now := 1, start; first <= calls; first += batchSize {
		for n := first; n < first+batchSize; n, now = n+1, now+1 {
			fmt.Fprintf(&log, `{"tool_call_id":"call_%d","tool":"fetch","arguments":{"page":"p%d"},"timestamp":%d}`+"\n", n, n, now)
		}
		for _, n := range random.Perm(batchSize) {
			now += 7
			fmt.Fprintf(&log, `{"tool_call_id":"call_%d","status":"ok","content":"body %d","timestamp":%d}`+"\n", first+n, first+n, now)
		}
	}
	return log.String()
}
