package ui

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// safeKeys are all keys but those that would leave the program or write a file.
func safeKeys() []string {
	var safe []string
	for _, group := range keys.Groups(debugger.PaneNames()) {
		for _, b := range group.Bindings {
			if !slices.Contains([]keys.Action{keys.Quit, keys.Suspend, keys.Export, keys.Edit}, b.Action) {
				safe = append(safe, b.Keys()[0])
			}
		}
	}
	return safe
}

// logWith puts a text wherever a log can hold one.
func logWith(text string) string {
	quoted := string(tape.AppendQuoted(nil, text))
	return strings.ReplaceAll(`[{"role":"user","content":@},
{"role":"assistant","content":@,"reasoning_content":@,"tool_calls":[
{"id":@,"function":{"name":@,"arguments":@}},{"id":"b","function":{"name":"t","arguments":{@:[@]}}}]},
{"role":"tool","tool_call_id":"b","content":@},{"role":"tool","tool_call_id":@,"content":@},
{"role":"assistant","content":@}]`, "@", quoted)
}

// unstyled drops the screen's own escape sequences, and no others.
func unstyled(screen string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(screen, "\x1b[0")
		out.WriteString(before)
		rest, isStyle := strings.CutPrefix(strings.TrimLeft(after, "0123456789;"), "m")
		if !found {
			return out.String()
		} else if !isStyle {
			out.WriteByte('\x1b')
		}
		screen = rest
	}
}

func (u *user) seesASoundFrame() {
	u.t.Helper()
	width, height := u.model.width, u.model.height
	lines := strings.Split(unstyled(u.screen), "\n")
	if len(lines) != height {
		u.t.Fatalf("%d lines at %dx%d", len(lines), width, height)
	}
	for _, line := range lines {
		isUnsafe := func(r rune) bool {
			return unicode.IsControl(r) || r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r)
		}
		if !utf8.ValidString(line) || strings.ContainsFunc(line, isUnsafe) || ansi.StringWidth(line) > width {
			u.t.Fatalf("at %dx%d a line of width %d is %q", width, height, ansi.StringWidth(line), line)
		}
	}
}

// takes plays a byte as a key, a click, a turn of the wheel or a new size.
func (u *user) takes(step byte, keys []string) {
	n, m := int(step), u.model
	switch {
	case n < 192:
		u.presses(keys[n%len(keys)])
	case n < 232:
		u.sends(tea.MouseMsg{X: n * 37 % m.width, Y: n % m.height, Button: tea.MouseButtonLeft})
	case n < 244:
		u.sends(tea.MouseMsg{Button: tea.MouseButtonWheelUp + tea.MouseButton(n%2)})
	default:
		u.resizes(1+(m.width*7+n)%200, 1+(m.height*5+n)%60)
	}
}

const hostileText = "\x1b[2J\x1b]52;c;aGk=\a\u009b1m\u202eevil\u2066\r\n\t\x00\xff 漢字 👩‍👩‍👧 🇵🇹 1️⃣ e\u0301 **bold** ## x"

// sessionOf shows a text in one of the ways in which it can reach the screen.
func sessionOf(text string, way uint8) *session.Session {
	named := func(log string) inputs.Input {
		input := inputs.Text(text[:min(len(text), 80)]+hostileText, log)
		input.Found = true
		return input
	}
	switch way % 4 {
	case 0:
		return session.FromText(hostileText, text)
	case 1:
		return session.FromText(hostileText, logWith(text))
	case 2:
		return loaded(run.Job{Inputs: []inputs.Input{named(text), named(logWith(text)), inputs.Text("late", oneRun(1003))}})
	}
	return loaded(run.Job{Inputs: []inputs.Input{inputs.Stream(hostileText, strings.NewReader(text+"\n"+pingCall))}})
}

// FuzzScreen keeps each run short, as many short ones reach more than a few long ones.
func FuzzScreen(f *testing.F) {
	const mostSteps, longestText = 12, 4 << 10
	random := rand.New(rand.NewPCG(3, 4))
	for _, log := range []string{
		fixture(f, "swapped.json"), fixture(f, "faults.jsonl"), fixture(f, "subagent.jsonl"), eventLog(20, 20), chat(1) + brokenChat(2), hostileText, "",
	} {
		for way := range uint8(4) {
			for _, size := range [][2]uint8{{0, 0}, {2, 20}, {19, 5}, {79, 23}, {141, 21}} {
				steps := make([]byte, mostSteps)
				for i := range steps {
					steps[i] = byte(random.Uint32())
				}
				f.Add(log, way, size[0], size[1], steps)
			}
		}
	}
	keys := safeKeys()
	f.Fuzz(func(t *testing.T, text string, way, width, height uint8, steps []byte) {
		u := watches(t, sessionOf(text[:min(len(text), longestText)], way)).resizes(1+int(width), 1+int(height)%64)
		u.seesASoundFrame()
		for _, step := range steps[:min(len(steps), mostSteps)] {
			u.takes(step, keys)
			u.seesASoundFrame()
		}
	})
}

func TestEveryScreenAtEverySmallSize(t *testing.T) {
	const panes, sections = "1 2 3 4 5 f esc x esc ?", "1 2 3 f esc s esc ! esc o"
	for _, c := range []struct {
		session *session.Session
		keys    string
	}{
		{sessionOf(fixture(t, "swapped.json"), 0), panes},
		{sessionOf(hostileText, 1), panes},
		{sessionOf(hostileText, 2), sections},
		{sessionOf(hostileText, 3), "o"},
	} {
		u := watches(t, c.session)
		for key := range strings.FieldsSeq(c.keys) {
			u.presses(key)
			for width := 1; width <= 64 && key != "esc"; width += 1 + width/8 {
				for height := 1; height <= 21; height++ {
					u.resizes(width, height).seesASoundFrame()
				}
			}
		}
	}
}
