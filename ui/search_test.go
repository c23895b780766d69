package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

func chats(count int) string {
	var log strings.Builder
	for n := range count {
		log.WriteString(chat(n))
	}
	return log.String()
}

// chatAnswered is a chat whose tool gives a text.
func chatAnswered(n int, text string) string { return strings.Replace(chat(n), "done", text, 1) }

func TestTheOverviewSearchesEveryKindOfText(t *testing.T) {
	for _, c := range []struct{ text, first, snippet, count string }{
		{`"ORDER":1`, "run-011", `charge_card call: {"order":11}`, "3 traces"},
		{"paid", "run-011", "charge_card result: paid", "4 traces"},
		{"hello?", "run-007", "user: Hello?", "of 10"},
		{"lisbon: drizzle", "run-003", "assistant: Lisbon: drizzle, 14", "of 20"},
		{"missing-result", "run-007", "3 calls", "of 10"},
	} {
		t.Run(c.text, func(t *testing.T) { opensNight(t).searches(c.text).isOn(c.first).isOn(c.snippet).sees(c.count) })
	}
}

func TestAHitOpensAtItsFirstMatchAndNGoesOn(t *testing.T) {
	opensNight(t).searches("trip 7:").presses("enter").isOn("Trip 7:")
	opensNight(t).searches(`"oslo"`).presses("down").isOn("run-007").presses("enter").isOn("get_weather Oslo").
		presses("n").isOn("book_hotel").presses("esc", "esc").isOn("run-007").sees(`only /"oslo"`)
}

func TestASnippetIsTheTextAroundTheMatch(t *testing.T) {
	// The lower case of İ is shorter, and a control character must stay text.
	text := strings.Repeat("İ", 90) + `\n the Needle \u001b[2J` + strings.Repeat(" hay", 90)
	opensText(t, chat(1)+chatAnswered(2, text)).searches("needle").isOn(`İ the Needle \x1b[2J hay`).
		presses("3").seesMarked("Needle").sees("1 trace")
}

func TestHitsPastThoseThatAreKeptHaveSnippetsToo(t *testing.T) {
	opensText(t, chats(20_000)+chatAnswered(20_000, "done at last")).searches("done").sees("of 20001").
		presses("G").isOn("fetch result: done at last")
}

func TestConversationsOfOneRecordAreToldApart(t *testing.T) {
	list := "[" + strings.ReplaceAll(chat(1)+chat(2)+chatAnswered(3, "needle"), "\n", ",") + strings.TrimSpace(chat(4)) + "]"
	opensText(t, list).searches("needle").sees("1 trace").presses("enter").sees("Question 3")
}

func TestASearchShowsProgressAndCanBeCancelled(t *testing.T) {
	u := opensText(t, chats(100))
	u.impatient = true
	u.searches("nowhere").sees("searching 0%", "esc cancel", "Looking").doesNotSee("No trace matches").
		presses("esc").isOn("Question 0").catchesUp().sees("of 100").doesNotSee("searching")
}

func TestACallIDWinsOverItsMention(t *testing.T) {
	opensText(t, chatAnswered(1, "see call_22222")+chat(22222)).pastes("call_22222").sees("Question 22222", "[1 Wires]")
}

func TestASearchOwnsUpToFilesThatAreGoneAndFollowsAReload(t *testing.T) {
	directory := t.TempDir()
	for n := range 200 {
		writeFile(t, filepath.Join(directory, fmt.Sprintf("%03d.json", n)), chatAnswered(n, "needle"))
	}
	u := watches(t, loaded(run.Job{Inputs: inputs.Expand([]string{directory}, nil)}))
	if err := os.Remove(filepath.Join(directory, "002.json")); err != nil {
		t.Fatal(err)
	}
	u.searches("needle").sees("1 could not be read again", "of 199")
	writeFile(t, filepath.Join(directory, "002.json"), chatAnswered(1, "a new needle"))
	u.presses("R").waitsFor("a new needle").doesNotSee("could not")
}

func TestASearchKeepsUpWithALiveLog(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	input.says(chats(3) + pingCall)
	u.waitsFor("4 traces").searches("needle").waitsFor("No trace matches")
	input.says(strings.Replace(pingResult, "up", "a late needle", 1))
	u.waitsFor("ping result: a late needle")
	input.says(chatAnswered(9, "a new needle"))
	u.waitsFor("fetch result: a new needle").sees("2 traces")
}

func TestTheOverviewCountsFailedCallsApartFromFindings(t *testing.T) {
	failing := inputs.Text("failing", pingCall+"\n"+strings.Replace(pingResult, "ok", "error", 1))
	healthy, broken, open := inputs.Text("healthy", chat(1)), inputs.Text("broken", brokenChat(2)), inputs.Text("open", pingCall)
	shows := func(list ...inputs.Input) *user { return watches(t, loaded(run.Job{Inputs: list})) }
	shows(healthy, healthy).sees("✔ no errors").doesNotSee("failed")
	shows(healthy, failing).sees("! 1 failed call  no findings", "✔ healthy").isOn("! failing").isOn("!1").doesNotSee("no errors").
		resizes(120, 24).isOn("1 failed")
	shows(healthy, open).sees("no errors  ◦ 1 with notes").doesNotSee("✔ no errors")
	shows(failing, broken).sees("! 1 failed call  ✖ 1 with").resizes(120, 24).sees("1 with errors or warnings")
}

func TestFailedCallsAreCountedAsATraceGrows(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	failures := strings.ReplaceAll(eventLog(5000, 1), `"ok"`, `"error"`)
	input.says(chats(2))
	u.waitsFor("2 traces").presses("2")
	input.says(failures + pingCall)
	u.waitsFor("5001 calls")
	input.says(strings.Replace(pingResult, "ok", "error", 1))
	u.waitsFor("!5001").rests(time.Minute).sees("! 5001 failed calls")
}
