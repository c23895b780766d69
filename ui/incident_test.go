package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/crosswire-tui/crosswire/analyze/triage"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

var incidentStart = time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC)

// incidentRun is the nth of 240 runs, five minutes apart. From the 60th, version 2 drops a result.
// From the 120th the search is slow, and from the 192nd payments fail.
func incidentRun(n int) string {
	now := incidentStart.Add(time.Duration(n) * 5 * time.Minute)
	var messages []string
	say := func(after time.Duration, fields string) {
		now = now.Add(after)
		messages = append(messages, fmt.Sprintf(`{%s,"timestamp":%d}`, fields, now.UnixMilli()))
	}
	call := func(tool string, took time.Duration, result string) {
		say(time.Second, fmt.Sprintf(`"role":"assistant","tool_calls":[{"id":"%s_%d","function":{"name":"%[1]s","arguments":"{}"}}]`, tool, n))
		if result != "" {
			say(took, fmt.Sprintf(`"role":"tool","tool_call_id":"%s_%d","content":%q`, tool, n, result))
		}
	}
	version, search, payment, stock := 1+n%4/3, 100*time.Millisecond, "paid", "plenty"
	if n >= 60 && version == 2 {
		stock = ""
	}
	if n >= 120 && n < 160 {
		search = 2 * time.Second
	}
	if n >= 192 {
		payment = fmt.Sprintf(`{"error":"503 Service Unavailable, request r%d"}`, n)
	}
	say(0, fmt.Sprintf(`"role":"user","content":"Order %d"`, n))
	call("search", search, "found")
	call("stock", 50*time.Millisecond, stock)
	say(time.Second, `"role":"user","content":"Go on"`)
	call("pay", 200*time.Millisecond, payment)
	return fmt.Sprintf(`{"model":"m-%d","metadata":{"build":"v%d","ticket":"t%d"},"messages":[%s]}`+"\n", n%3, version, n, strings.Join(messages, ","))
}

func found(texts ...string) (list []inputs.Input) {
	for n, text := range texts {
		list = append(list, inputs.Text(fmt.Sprintf("runs/run-%03d.json", n), text))
		list[n].Found = true
	}
	return list
}

func incident(runs int) (texts []string) {
	for n := range runs {
		texts = append(texts, incidentRun(n))
	}
	return texts
}

func opensOn(t testing.TB, view session.View, list []inputs.Input) *user {
	s := session.OpenOn(run.Job{Inputs: list}, view)
	s.Wait()
	return watches(t, s)
}

func opensIncident(t testing.TB, view session.View) *user {
	return opensOn(t, view, found(incident(240)...))
}

func TestTheFirstScreenSaysWhatBrokeSinceWhenAndForWhom(t *testing.T) {
	opensIncident(t, session.View{}).sees("48 pay: 503 Service Unavailable, request …", "since 16:00",
		"45 stock: never answered", "since 05:15 · build v2: 45 of 60, others 0 of 180",
		"40 search: latency stepped up from 100 ms to 2.0 s", "since 10:00", "┴12:00")
}

func TestFailingAndSlowToolsLeadToTheirCalls(t *testing.T) {
	for _, c := range []struct{ name, row, title, count, call string }{
		{"failure", "48 pay", "only pay: 503", "in 48 traces", "pay"},
		{"slowdown", "40 search", "only search while it was slow", "in 40 traces", "search"},
	} {
		t.Run(c.name, func(t *testing.T) {
			opensIncident(t, session.View{}).presses("down").clicks(c.row).presses("enter").sees(c.title, c.count).
				presses("enter").sees("[1 Wires]").isOn(c.call).presses("esc", "esc").isOn(c.row)
		})
	}
	opensIncident(t, session.View{}).presses("3").isOn("pay").sees("its errors").presses("enter").
		sees("only errors of pay", "in 48 traces").presses("enter").isOn("503")
}

func TestCausesAndToolsFollowTheFilter(t *testing.T) {
	for name, c := range map[string]struct {
		keys []string
		want []string
	}{
		"label":  {[]string{"f", "/", "build v1", "enter", "enter"}, []string{"in 180 traces", "36 pay", "180     36"}},
		"group":  {[]string{"5", "enter", "enter"}, []string{"only build v1", "in 180 traces", "36 pay"}},
		"hour":   {[]string{"f", "/", "14 02:00", "enter", "enter"}, []string{"Causes  none", "12      0"}},
		"text":   {[]string{"/", "request r200", "enter"}, []string{" 1 pay: 503", "  1      1"}},
		"sorted": {[]string{"5", "enter", "enter", "s", "down", "enter"}, []string{"in 180 traces", "run-238"}},
	} {
		t.Run(name, func(t *testing.T) {
			opensIncident(t, session.View{}).presses(c.keys...).sees(c.want...).doesNotSee("stock: never").
				presses("esc").sees("48 pay", "45 stock: never")
		})
	}
}

func TestAWindowIsChosenOnTheChart(t *testing.T) {
	const window = "only Mar 14 16:00–20:00"
	// At 80 columns, 40 half hours take the 59 from column 20. The last row but one is the axis.
	mouse := func(x int, action tea.MouseAction) tea.MouseMsg {
		return tea.MouseMsg{X: x, Y: 22, Action: action, Button: tea.MouseButtonLeft}
	}
	for name, choose := range map[string]func(*user){
		"keys": func(u *user) { u.presses("end", "enter", "pgup", "right", "right", "enter") },
		"drag": func(u *user) {
			u.sends(mouse(68, tea.MouseActionPress)).sends(mouse(72, tea.MouseActionMotion)).sees("16:00–18:00").sends(mouse(79, tea.MouseActionRelease))
		},
		"clicks": func(u *user) {
			u.sends(mouse(78, tea.MouseActionPress)).sends(mouse(78, tea.MouseActionRelease)).sends(mouse(68, tea.MouseActionPress))
		},
	} {
		t.Run(name, func(t *testing.T) {
			u := opensIncident(t, session.View{}).presses("4")
			choose(u)
			u.sees(window, "in 48 traces", "12 stock: never", "┴12:00").doesNotSee("latency stepped").
				presses("enter", "esc").sees(window).presses("esc").doesNotSee(window).sees("45 stock")
		})
	}
}

func TestTheOverviewOpensOnTheViewThatWasAskedFor(t *testing.T) {
	scope := triage.Scope{Since: incidentStart.Add(16 * time.Hour), Where: []triage.Condition{{Label: "model", Value: "m-0", Negated: true}}}
	opensIncident(t, session.View{Scope: scope, By: "build"}).sees("in 32 traces", "model!=m-0", "by build").isOn("v1").
		presses("esc").sees("48 pay").presses("esc").doesNotSee("by build")
	// Only the first values of a label with one for each run are kept.
	last := triage.Scope{Where: []triage.Condition{{Label: "ticket", Value: "t299"}}}
	opensOn(t, session.View{Scope: last, By: "nothing"}, found(incident(300)...)).sees("run-299", "1 trace", "Labels to group by: build, model").doesNotSee("run-298")
}

func TestOneOffFailuresBuryNothing(t *testing.T) {
	texts := []string{brokenChat(0)}
	for n := range 52 {
		word := strings.Repeat(string(rune('g'+n/2%13)), 3+n/26)
		texts = append(texts, strings.Replace(chat(n+1), `"done"`, `"{\"error\":\"no `+word+`\"}"`, 1))
	}
	u := opensOn(t, session.View{}, found(texts...)).sees("never answered", "23 more kinds of failed call")
	if shown := strings.Count(u.text(), "fetch: no "); shown != 3 {
		t.Errorf("%d failures are shown:\n%s", shown, u.text())
	}
	u.presses("G").isOn("fetch: no ").presses("enter").sees("2 traces")
	watchesWith(t, loaded(run.Job{Inputs: found(texts[1:]...)}), Options{Recent: true}).
		sees("26 kinds of failed call", "Question 15").doesNotSee("fetch: no ").presses("1").isOn("fetch: no ")
}

func TestARecountOwnsUpToFilesThatAreGone(t *testing.T) {
	directory := t.TempDir()
	for n, text := range incident(240)[220:] {
		if err := os.WriteFile(filepath.Join(directory, fmt.Sprint(n, ".json")), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	u := opensOn(t, session.View{}, inputs.Expand([]string{directory}, nil))
	if err := os.Remove(filepath.Join(directory, "7.json")); err != nil {
		t.Fatal(err)
	}
	u.isOn("20 pay").presses("enter").sees("19 pay", "1 could not be read again")
}

func TestANarrowedReportKeepsUpWithALiveLog(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	fails := func(n int) {
		input.says(fmt.Sprintf(`{"trace_id":"t%d","tool_call_id":"c","tool":"pay","arguments":{}}`+"\n", n))
		input.says(fmt.Sprintf(`{"trace_id":"t%d","tool_call_id":"c","status":"error","content":"refused"}`+"\n", n))
	}
	fails(1)
	fails(2)
	u.model.now = time.Now // Reports are spaced out by the clock.
	u.waitsFor("2 pay: refused").presses("1", "enter").waitsFor("in 2 traces")
	fails(3)
	u.waitsFor("in 3 traces").sees("t3")
}

// Each run has an error of its own, and the last 40 have the outage too.
func TestAnOutageIsFoundAmongEndlessErrors(t *testing.T) {
	const runs = 4000
	var log strings.Builder
	for n := range runs {
		name := strings.Map(func(digit rune) rune { return digit - '0' + 'k' }, fmt.Sprint(n))
		failures := []string{"nobody is called " + name}
		if n >= runs-40 {
			failures = append(failures, "connection refused")
		}
		for i, failure := range failures {
			fmt.Fprintf(&log, `{"session_id":"s%d","tool_call_id":"c%d","tool":"find","arguments":{"n":%[2]d}}`+"\n", n, i)
			fmt.Fprintf(&log, `{"session_id":"s%d","tool_call_id":"c%d","status":"error","content":%q}`+"\n", n, i, failure)
		}
	}
	u := opensText(t, log.String()).sees("40 find: connection refused", "rare failures of find")
	u.presses("1", "enter").sees("only find: connection refused", "1–11 of 40", "100% of 40")
	u.presses("esc", "3", "enter").sees("only errors of find", "of 4000")
	profiles := 0
	for range u.model.Session.Profiles() {
		profiles++
	}
	if profiles > runs/3 {
		t.Errorf("%d runs have %d profiles", runs, profiles)
	}
}
