package ui

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/screen"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/styled"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

var update = flag.Bool("update", false, "rewrite the golden screens")

// user drives the model as a person at a terminal would.
type user struct {
	t        testing.TB
	model    *model
	terminal bytes.Buffer // what was written past the renderer
	screen   string
	hasQuit  bool
	ahead    time.Duration // of the model's clock
	// An impatient user goes on without waiting for the model's commands.
	impatient    bool
	unawaited    []tea.Cmd
	longestFrame time.Duration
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
	return watches(t, loaded(run.Job{Inputs: list}))
}

func opensText(t testing.TB, text string) *user {
	t.Helper()
	return watches(t, session.FromText("log.json", text))
}

func watches(t testing.TB, s *session.Session) *user { return watchesWith(t, s, Options{}) }

func watchesWith(t testing.TB, s *session.Session, o Options) *user {
	t.Cleanup(s.Close)
	u := &user{t: t}
	u.model = newModel(s, theme.Dark(), &u.terminal, o)
	u.model.now = func() time.Time { return time.Now().Add(u.ahead) }
	u.model.width, u.model.height = 80, 24
	return u.sends(changedMsg{done: true})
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
		began := time.Now()
		command := u.model.Update(msg)
		u.longestFrame = max(u.longestFrame, time.Since(began))
		u.screen = u.model.View()
		if command != nil && u.impatient {
			u.unawaited = append(u.unawaited, command)
		} else if command != nil {
			u.sends(command())
		}
	}
	return u
}

// catchesUp waits for all that an impatient user has not.
func (u *user) catchesUp() *user {
	commands := u.unawaited
	u.impatient, u.unawaited = false, nil
	return u.sends(tea.BatchMsg(commands))
}

func (u *user) top() *debugger.Debugger { return u.model.Top().(*debugger.Debugger) }

// reopens shows a trace in a new debugger, with nothing laid out.
func (u *user) reopens(judge *analyze.Judge) *user {
	for len(u.model.Stack()) > 1 {
		u.model.Pop()
	}
	u.model.prompt = screen.Prompt{}
	u.model.Push(debugger.New(&u.model.Host, judge))
	return u
}

func (u *user) firstTrace() *analyze.Judge {
	u.t.Helper()
	judge, err := u.model.Session.Judge(0)
	if err != nil {
		u.t.Fatal(err)
	}
	return judge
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
	marked := string(styled.Text(text, u.model.Theme.Match).AppendANSI(nil))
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

// rests lets time pass for the model alone.
func (u *user) rests(d time.Duration) *user {
	u.ahead += d
	return u.sends(changedMsg{done: true})
}

func (u *user) pastes(text string) *user {
	return u.sends(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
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

// run is the nth of a night's runs, a minute apart. Three faults are planted among them.
func oneRun(n int) string {
	var log strings.Builder
	now := 1_773_450_000_000 + n*60_000
	event := func(fields string) {
		now += 20 + n%7*10
		fmt.Fprintf(&log, `{%s,"timestamp":%d}`+"\n", strings.ReplaceAll(fields, "#", fmt.Sprint(n)), now)
	}
	event(`"role":"user","content":"Trip #: the weather in Lisbon and Oslo"`)
	event(`"tool_call_id":"call_#a","tool":"get_weather","arguments":{"city":"Lisbon"}`)
	event(`"tool_call_id":"call_#b","tool":"get_weather","arguments":{"city":"Oslo"}`)
	results := []string{`"tool_call_id":"call_#a","status":"ok","content":"Sunny, 31 degrees"`, `"tool_call_id":"call_#b","status":"ok","content":"Drizzle, 14 degrees"`}
	answer := "Lisbon: sunny, 31 degrees. Oslo: drizzle, 14 degrees."
	if n%10 == 3 {
		slices.Reverse(results)
		answer = "Lisbon: drizzle, 14 degrees. Oslo: sunny, 31 degrees."
	}
	event(results[0])
	event(results[1])
	event(`"role":"assistant","content":"` + answer + `"`)
	if n%20 == 7 {
		event(`"tool_call_id":"call_#c","tool":"book_hotel","arguments":{"city":"Oslo"}`)
		event(`"role":"user","content":"Hello?"`)
	}
	if n%50 == 11 {
		event(`"tool_call_id":"call_#d","tool":"charge_card","arguments":{"order":#}`)
		event(`"tool_call_id":"call_#d","status":"ok","content":"paid"`)
		event(`"tool_call_id":"call_#d","status":"ok","content":"paid"`)
	}
	return log.String()
}

// night is a directory of runs, and a file that is none.
func night(runs int) []inputs.Input {
	list := []inputs.Input{inputs.Text("runs/notes.txt", "Nothing to see")}
	for n := range runs {
		list = append(list, inputs.Text(fmt.Sprintf("runs/run-%03d.jsonl", n), oneRun(n)))
	}
	for i := range list {
		list[i].Found = true
	}
	return list
}

func loaded(job run.Job) *session.Session {
	s := session.Open(job)
	s.Wait()
	return s
}

func opensNight(t testing.TB) *user { return watches(t, loaded(run.Job{Inputs: night(200)})) }

// chat is a conversation on one line.
func chat(n int) string {
	return fmt.Sprintf(`{"messages":[{"role":"user","content":"Question %d"},`+
		`{"role":"assistant","tool_calls":[{"id":"call_%[1]d","function":{"name":"fetch","arguments":"{}"}}]},`+
		`{"role":"tool","tool_call_id":"call_%[1]d","content":"done"}]}`+"\n", n)
}

// brokenChat is a chat whose result names another call.
func brokenChat(n int) string { return strings.Replace(chat(n), `_id":"call_`, `_id":"lost_`, 1) }
