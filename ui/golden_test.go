package ui

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

func TestScreens(t *testing.T) {
	swapped, faults := []string{"swapped.json"}, []string{"faults.jsonl"}
	for _, c := range []struct {
		name       string
		logs, keys []string
	}{
		{"wires-swapped", swapped, nil},
		{"wires-altered", []string{"../../../samples/altered-result.jsonl"}, nil},
		{"wires-faults", faults, nil},
		{"timeline", faults, []string{"g", "2"}},
		{"timeline-untimed", swapped, []string{"2", "g"}},
		{"answer", swapped, []string{"3"}},
		{"detail", faults, []string{"g", "j", "4"}},
		{"detail-raw", faults, []string{"g", "r"}},
		{"findings", faults, []string{"5"}},
		{"filter", faults, []string{"f"}},
		{"help", faults, []string{"?"}},
		{"export", faults, []string{"x", "down", "down", "down", "enter"}},
		{"overview", nil, nil},
		{"overview-narrowed", nil, []string{"down", "enter"}},
		{"overview-tools", nil, []string{"3"}},
		{"overview-filter", nil, []string{"f"}},
		{"incident", nil, nil},
		{"incident-window", nil, []string{"4", "end", "enter", "pgup", "enter"}},
		{"incident-labels", nil, []string{"5", "enter"}},
	} {
		for _, size := range [][2]int{{80, 24}, {160, 48}} {
			name := fmt.Sprintf("%s-%dx%d", c.name, size[0], size[1])
			t.Run(name, func(t *testing.T) {
				var u *user
				switch {
				case strings.HasPrefix(c.name, "incident"):
					u = opensIncident(t, session.View{})
				case c.logs == nil:
					u = opensNight(t)
				default:
					u = opens(t, c.logs...)
				}
				checkGolden(t, name, u.resizes(size[0], size[1]).presses(c.keys...).text())
			})
		}
	}
}

func TestPrint(t *testing.T) {
	for _, c := range []struct {
		name, log string
		options   Options
	}{
		{"print-swapped", fixture(t, "swapped.json"), Options{}},
		{"print-ascii", fixture(t, "faults.jsonl"), Options{ASCII: true}},
		{"print-bundled", eventLog(50, 50), Options{}},
		{"print-inferred", `{"tool":"ping","arguments":{"host":"alpha"}}` + "\n" + `{"tool":"ping","result":"up"}`, Options{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			judge, err := session.FromText("log.json", c.log).Judge(0)
			if err != nil {
				t.Fatal(err)
			}
			var out strings.Builder
			if err := Print(&out, judge, 100, c.options); err != nil {
				t.Fatal(err)
			}
			checkGolden(t, c.name, out.String())
		})
	}
}

func TestASCIIModeDrawsOnlyASCII(t *testing.T) {
	toASCII := strings.NewReplacer("€", "EUR", "東京", "Tokyo", "☀️", "")
	users := []*user{opensNight(t)}
	for _, log := range []string{fixture(t, "swapped.json"), fixture(t, "faults.jsonl"), fixture(t, "subagent.jsonl"), eventLog(50, 50)} {
		users = append(users, opensText(t, toASCII.Replace(log)))
	}
	for _, u := range users {
		*u.model.Theme = *theme.Plain(true)
		u.resizes(160, 48)
		for _, key := range strings.Fields("1 j j 2 3 4 r 5 f esc ? G esc ! esc esc esc") {
			if at := strings.IndexFunc(u.presses(key).screen, func(r rune) bool { return r > unicode.MaxASCII }); at >= 0 {
				t.Fatalf("after %s the screen holds %q:\n%s", key, []rune(u.screen[at:])[0], u.text())
			}
		}
	}
}
