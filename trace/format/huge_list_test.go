package format_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func verdict(log string) string {
	traces, err := format.ReadString("log", log)
	out := fmt.Sprintln(err)
	for _, t := range traces {
		out += fmt.Sprintf("%s, line %d, %d calls:", t.Format, t.Line, len(t.Calls))
		for _, f := range analyze.Check(t) {
			out += fmt.Sprintf(" %s at %d.%d", f.Rule.Name, f.Place.Line, f.Place.Message)
		}
	}
	return out
}

func TestSizeNeverChangesAVerdict(t *testing.T) {
	const (
		system  = `{"role":"system","content":"Be brief."}`
		user    = `{"role":"user","content":"PAD"}`
		calls   = `{"role":"assistant","tool_calls":[{"id":"a","function":{"name":"t","arguments":"{}"}},{"id":"b","function":{"name":"u","arguments":"{}"}}]}`
		resultA = `{"role":"tool","tool_call_id":"a","content":"PAD"}`
		resultB = `{"role":"tool","tool_call_id":"b","content":"x"}`
		uses    = `{"role":"assistant","content":[{"type":"tool_use","id":"a","name":"t","input":{}},{"type":"tool_use","id":"b","name":"u","input":{}}]}`
	)
	list := func(items ...string) string { return "[\n" + strings.Join(items, ",\n") + "\n]\n" }
	for name, log := range map[string]string{
		"half a batch":          list(user, calls, resultA),
		"an open batch":         list(user, calls),
		"healthy":               list(user, calls, resultA, resultB),
		"a repeated prompt":     list(system, user, calls, system, resultA, resultB),
		"another dialect":       list(user, uses, `{"role":"user","content":[{"type":"tool_result","tool_use_id":"a"}]}`),
		"no tools":              list(user, `{"role":"assistant","content":"Hello."}`),
		"an unknown message":    list(user, calls, `{"what":1}`, resultA, resultB),
		"two lists":             list(user, calls, resultA) + list(user, calls, resultA, resultB),
		"conversations":         list(`{"messages":`+list(user, calls, resultA)+`}`, `{"messages":`+list(user, calls)+`}`),
		"events":                list(user, `{"tool_call_id":"a","tool":"t","arguments":{}}`, `{"tool_call_id":"z","status":"ok","content":1}`),
		"results of a response": `{"choices":[{"message":` + calls + "}]}\n" + list(resultA, resultB),
		"after a prefix":        "INFO " + strings.ReplaceAll(list(user, calls, resultA), "\n", ""),
	} {
		small, huge := verdict(log), verdict(strings.ReplaceAll(log, "PAD", strings.Repeat("x", 5<<20)))
		if small != huge {
			t.Errorf("%s:\nsmall: %s\nhuge:  %s", name, small, huge)
		}
	}
}

func TestAPrefixKeepsItsZone(t *testing.T) {
	for prefix, want := range map[string]string{
		"2026-03-01T10:00:00-07:00 INFO":      "17:00:00",
		"2026-03-01T10:00:00.250-0330":        "13:30:00.25",
		"[2026-03-01 10:00:00,250 -0700]":     "17:00:00.25",
		"2026-03-01 10:00:00 +05:45 agent":    "04:15:00",
		"2026-03-01 10:00:00-05 agent":        "15:00:00",
		"2026-03-01T10:00:00Z":                "10:00:00",
		"2026-03-01 10:00:00,250 - INFO -":    "10:00:00.25",
		"2026-03-01 10:00:00-1234-INFO agent": "10:00:00",
	} {
		traces, err := format.ReadString("log", prefix+` {"tool_call_id":"a","tool":"t","arguments":{}}`+"\n")
		if err != nil {
			t.Fatal(err)
		}
		if got := time.Unix(0, int64(traces[0].Calls[0].Time)).UTC().Format("15:04:05.999"); got != want {
			t.Errorf("%s: got %s, want %s", prefix, got, want)
		}
	}
}
