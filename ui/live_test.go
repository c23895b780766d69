package ui

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/trace/format"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

const (
	pingCall   = `{"tool_call_id":"ping_1","tool":"ping","arguments":{"host":"alpha"}}`
	pingResult = `{"tool_call_id":"ping_1","status":"ok","content":"up"}`
)

func pingCallNow() string {
	return fmt.Sprintf(`%s,"timestamp":%d}`, strings.TrimSuffix(pingCall, "}"), time.Now().UnixMilli())
}

type agent struct{ *io.PipeWriter }

func (a agent) says(text string) { fmt.Fprintln(a, strings.TrimSuffix(text, "\n")) }

// watchesPipe stops the model's clock, so that a slow machine is not taken for a user who has begun to read.
func watchesPipe(t *testing.T, job run.Job) (*user, agent) {
	reader, writer := io.Pipe()
	t.Cleanup(func() { writer.Close() })
	job.Inputs = []inputs.Input{inputs.Stream("live", reader)}
	u, began := watches(t, session.Open(job)), time.Now()
	u.model.now = func() time.Time { return began.Add(u.ahead) }
	return u, agent{writer}
}

func (u *user) expectsTicks(want bool) *user {
	u.t.Helper()
	if got := !u.model.Due().IsZero(); got != want {
		u.t.Fatalf("the clock ticks: %t\n%s", got, u.text())
	}
	return u
}

func TestATraceGrowsWhileShown(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	lines := strings.SplitAfter(fixture(t, "faults.jsonl"), "\n")
	u.sees("Waiting", "live")
	input.says(strings.Join(lines[:4], ""))
	u.waitsFor("4 pending").presses("f").clicks("tool geocode").presses("enter", "up").isOn("Nice")
	input.says(strings.Join(lines[4:], ""))
	u.waitsFor("35.68").isOn("Nice").presses("esc")
	input.Close()
	u.waitsFor("input ended").sees("2 errors", "draw_map").isOn("Nice")
}

func TestAClockTicksOnlyWhileAnOpenCallIsVisible(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(eventLog(60, 1) + pingCallNow())
	u.waitsFor("ping alpha").expectsTicks(true).rests(90*time.Minute+30*time.Second).sees("pending 1h 30m").
		presses("2").expectsTicks(true).presses("1", "g").expectsTicks(false).presses("F").expectsTicks(true)
	input.says(pingResult)
	u.waitsFor(" up").expectsTicks(false)
	opensText(t, pingCallNow()).sees("pending").expectsTicks(false)
}

func TestATimeoutIsWithdrawnAndTheLatencyObserved(t *testing.T) {
	u, input := watchesPipe(t, run.Job{Options: format.Options{Timeout: 30 * time.Millisecond}})
	input.says(pingCall)
	u.waitsFor("timeout after 30 ms").expectsTicks(false)
	input.says(pingResult)
	u.waitsFor("observed").sees("~", "no errors").doesNotSee("timeout")
}

func TestTheViewFollowsTheEndUntilTheUserMoves(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	lines := strings.SplitAfter(eventLog(90, 1), "\n")
	input.says(strings.Join(lines[:60], ""))
	u.waitsFor("body 30").sees("following").isOn("p30").presses("up").sees("F follow")
	input.says(strings.Join(lines[60:120], ""))
	u.waitsFor("60 calls").isOn("p29").presses("F").isOn("p60")
	input.says(strings.Join(lines[120:], ""))
	u.waitsFor("body 90").rests(debugger.Glance)
	input.Close()
	u.waitsFor("input ended").isOn("p90").presses("F").sees("nothing to follow")
}

func TestASavedLogInAPipeOpensOnItsFinding(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(fixture(t, "faults.jsonl"))
	u.waitsFor("saved map")
	input.Close()
	u.waitsFor("input ended").isOn("orphan:")
}

func TestLinesThatAreNotEventsCanBeSeen(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says("Starting up")
	u.waitsFor("Starting up")
	input.says(pingCall + "\nretrying \x1b[31m")
	u.waitsFor("2 other lines").presses("o").sees("Starting up", `3 │ retrying \x1b[31m`).presses("q").sees("ping alpha")
}

func TestASecondConversationLeavesAReaderAlone(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(chat(1))
	u.waitsFor("Question 1").rests(debugger.Glance)
	input.says(chat(2))
	u.waitsFor("esc 2 traces")
	input.Close()
	u.waitsFor("input ended").sees("[1 Wires]").presses("esc").sees("[2 Traces]", "Question 2")
}

func TestARewrittenFileReopensAtTheSamePlace(t *testing.T) {
	path := filepath.Join(t.TempDir(), "log.jsonl")
	writeFile(t, path, eventLog(50, 1))
	u := watches(t, session.Open(run.Job{Inputs: inputs.Expand([]string{path}, nil), Follow: true})).
		waitsFor("body 50").searches("call_20").presses("2").isOn("p20")
	writeFile(t, path, strings.ReplaceAll(eventLog(60, 1), `"p20"`, `"moved"`))
	u.waitsFor("60 calls").sees("[2 Timeline]").isOn("fetch moved")
}

func TestAFileThatChangesIsNoticedAndReadAgain(t *testing.T) {
	const notice = "The file has changed since it was read. R reads it again."
	for _, calls := range []int{50, 10_000} { // The first is held in memory, and the second read on demand.
		t.Chdir(t.TempDir())
		log := eventLog(calls, 1)
		writeFile(t, "log.jsonl", log)
		u := watches(t, loaded(run.Job{Inputs: inputs.Expand([]string{"log.jsonl"}, nil)})).searches("call_20").doesNotSee(notice)
		writeFile(t, "log.jsonl", log+"\n")
		u.presses("1").sees(notice, "body 20")
		writeFile(t, "log.jsonl", strings.Replace(log, `"p20"`, `"a longer path"`, 1))
		u.presses("1").sees(notice)
		if calls > 50 {
			u.presses("G").doesNotSee("page").presses("x", "enter").sees("Cannot export")
			if beside, _ := os.ReadDir("."); len(beside) != 1 {
				t.Errorf("the export left %v", beside)
			}
		}
		u.presses("R").doesNotSee(notice).searches("call_20").isOn("a longer path")
	}
}

const recordedCall = `{"crosswire_recording":1,"kind":"exchange","time":"2026-03-14T09:00:01Z","ended":"2026-03-14T09:00:03Z","path":"/v1/chat/completions","status":200,` +
	`"request":{"model":"m","messages":[{"role":"user","content":"Weather?"},{"role":"assistant","tool_calls":[{"id":"call_Lisbon41x7","type":"function","function":{"name":"weather","arguments":"{}"}}]},` +
	`{"role":"tool","tool_call_id":"call_Lisbon41x7","content":"sun"}]},"response":{"choices":[{"message":{"role":"assistant","content":"Done."}}]}}`

// spansOf is a line of a recording, with spans of 900 ms in one trace.
func spansOf(callIDs ...string) string {
	var spans []string
	for i, id := range callIDs {
		spans = append(spans, fmt.Sprintf(`{"traceId":"aa","spanId":"0%d","name":"execute_tool weather","startTimeUnixNano":"1773478800000000000","endTimeUnixNano":"1773478800900000000",`+
			`"attributes":[{"key":"gen_ai.operation.name","value":{"stringValue":"execute_tool"}},{"key":"gen_ai.tool.call.id","value":{"stringValue":%q}}]}`, i, id))
	}
	return `{"crosswire_recording":1,"kind":"spans","otlp":{"resourceSpans":[{"scopeSpans":[{"spans":[` + strings.Join(spans, ",") + `]}]}]}}`
}

func TestSpansJoinAnOpenConversationWithoutLeavingIt(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(recordedCall)
	u.waitsFor("Latency unknown")
	shown := u.model.Top()
	input.says(spansOf("call_Lisbon41x7"))
	if u.waitsFor("Latency known").sees("900 ms"); u.model.Top() != shown {
		t.Error("the conversation was closed in between")
	}
}

func TestSpansThatJoinInPartAreNotCountedTwiceWhileTheLogIsQuiet(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(recordedCall)
	u.waitsFor("Latency unknown")
	input.says(spansOf("call_Lisbon41x7", "call_Bergen93k2"))
	u.waitsFor("2 traces · 2 calls")
}
