package ui

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/internal/session"
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// safeKeys are all keys but those that would leave the program.
func safeKeys() []string {
	var keys []string
	for _, group := range keyMap {
		for _, b := range group.bindings {
			if b.action != quit && b.action != suspend {
				keys = append(keys, b.keys[0])
			}
		}
	}
	return keys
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

var styleCode = regexp.MustCompile(`\x1b\[0[0-9;]*m`)

func (u *user) seesASoundFrame() {
	u.t.Helper()
	width, height := u.model.width, u.model.height
	lines := strings.Split(styleCode.ReplaceAllString(u.screen, ""), "\n")
	if len(lines) != height {
		u.t.Fatalf("%d lines at %dx%d", len(lines), width, height)
	}
	for _, line := range lines {
		isUnsafe := func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }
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

func FuzzScreen(f *testing.F) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, log := range []string{
		fixture(f, "swapped.json"), fixture(f, "faults.jsonl"), fixture(f, "subagent.jsonl"), eventLog(60, 30), hostileText, "",
	} {
		for _, size := range [][2]uint8{{0, 0}, {2, 20}, {19, 5}, {79, 23}, {199, 59}} {
			steps := make([]byte, 80)
			for i := range steps {
				steps[i] = byte(random.Uint32())
			}
			f.Add(log, size[0], size[1], steps)
		}
	}
	keys := safeKeys()
	f.Fuzz(func(t *testing.T, text string, width, height uint8, steps []byte) {
		for _, log := range []string{text, logWith(text)} {
			u := watches(t, session.FromText(hostileText, log)).resizes(1+int(width), 1+int(height))
			u.seesASoundFrame()
			for _, step := range steps {
				u.takes(step, keys)
				u.seesASoundFrame()
			}
		}
	})
}

func TestEveryPaneAtEverySmallSize(t *testing.T) {
	for _, log := range []string{fixture(t, "swapped.json"), logWith(hostileText)} {
		u := opensText(t, log)
		for _, key := range []string{"1", "2", "3", "4", "5", "f", "?"} {
			u.presses(key)
			for width := 1; width <= 40; width++ {
				for height := 1; height <= 16; height++ {
					u.resizes(width, height).seesASoundFrame()
				}
			}
		}
	}
}
