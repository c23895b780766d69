package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

func TestTheFirstScreenShowsExactlyThePlantedCauses(t *testing.T) {
	u := opensNight(t).isOn("20 get_weather: paired by position").
		sees("10 book_hotel: never answered", "4 charge_card: answered twice", "10% of 200", "1 file is not a log: notes.txt")
	u.presses("G").isOn("4 charge_card").presses("up", "up").isOn("20 get_weather")
}

func TestACauseLeadsToItsTracesAndBack(t *testing.T) {
	opensNight(t).presses("down", "enter").sees("only book_hotel: never answered", "of 10").doesNotSee("run-003").
		presses("down").isOn("run-027").presses("enter").isOn("book_hotel").sees("missing-result").
		presses("esc").isOn("run-027").presses("esc").isOn("10 book_hotel").sees("of 200")
}

func TestACauseOfOneTraceOpensIt(t *testing.T) {
	opens(t, "swapped.json", "faults.jsonl").sees("2 traces", "enter open").clicks("answered twice").presses("enter").
		isOn("again:").presses("esc").isOn("answered twice")
}

func TestTracesAreNarrowedAndSorted(t *testing.T) {
	for _, c := range []struct{ menu, choice, first, count string }{
		{"f", "rule duplicate-result", "run-011", "4 traces"},
		{"f", "errors or warnings", "run-003", "of 34"},
		{"f", "tool book_hotel", "run-007", "of 10"},
		{"f", "time 2026-03-14 04:00", "run-183", "of 20"},
		{"s", "newest first", "run-199", "of 200"},
		{"s", "oldest first", "run-000", "of 200"},
		{"s", "most calls first", "run-007", "of 200"},
	} {
		t.Run(c.choice, func(t *testing.T) {
			opensNight(t).presses(c.menu).searches(c.choice).presses("enter").isOn(c.first).sees(c.count)
		})
	}
}

func TestCriteriaAddUp(t *testing.T) {
	opensNight(t).presses("3").clicks("charge_card    ").presses("enter").sees("only tool charge_card", "4 traces").
		searches("TRIP 1").isOn("run-011").sees("3 traces").
		searches("nowhere").sees("No trace matches").
		presses("esc").sees("4 traces").presses("esc").isOn("charge_card")
}

func TestTracesAreNarrowedByModel(t *testing.T) {
	opensText(t, chat(1)+strings.Replace(chat(2), "{", `{"model":"tiny-1",`, 1)).
		presses("f").searches("tiny").presses("enter").isOn("Question 2").doesNotSee("Question 1")
}

func TestAPastedIDFindsItsCallAmongAllTraces(t *testing.T) {
	opensNight(t).pastes("400: no response for tool_call_ids: call_150b.").sees("run-150.jsonl").isOn("get_weather Oslo")
	var log strings.Builder
	for n := range 20_000 {
		log.WriteString(chat(n))
	}
	opensText(t, log.String()).pastes("call_19999").sees("Question 19999", "[1 Wires]")
}

func TestArrowsCrossTheSections(t *testing.T) {
	opensNight(t).presses("G", "down").isOn("run-003").presses("G", "down").isOn("get_weather").presses("up").isOn("run-199")
}

func TestHealthyTracesShowTheirNotes(t *testing.T) {
	opensText(t, chat(1)+`{"messages":[{"role":"assistant","tool_calls":[{"id":"c","function":{"name":"slow","arguments":"{}"}}]}]}`).
		sees("no errors", "only notes", "Latency known for 0 of 2 calls").
		presses("1", "enter").sees("only rule pending-call", "1 trace").isOn("slow")
}

// rowInTraces is how far the selection's bar is below the title of the traces.
func (u *user) rowInTraces() int {
	_, list, _ := strings.Cut(u.text(), "[2 Traces]")
	above, _, _ := strings.Cut(list, "▌")
	return strings.Count(above, "\n")
}

func TestTheCursorKeepsItsTraceAndRowWhileTracesCome(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	for n := range 30 {
		input.says(chat(n))
	}
	u.waitsFor("30 traces").presses("down", "down").isOn("Question 2")
	row := u.rowInTraces()
	input.says(brokenChat(30) + brokenChat(31))
	u.waitsFor("32 traces").rests(time.Second).isOn("Question 2").sees("2 with errors")
	if u.sees(" 3–").rowInTraces() != row {
		t.Errorf("the cursor has left row %d:\n%s", row, u.text())
	}
}

func TestRecentLogsAreAlwaysListedInTheirOrder(t *testing.T) {
	newest, older := inputs.Text("a", chat(1)), inputs.Text("b", brokenChat(2))
	for _, list := range [][]inputs.Input{{newest}, {newest, older}} {
		watchesWith(t, loaded(run.Job{Inputs: list}), Options{Recent: true}).
			sees("recent logs", "newest log first").isOn("Question 1").presses("enter").sees("[1 Wires]").presses("esc").isOn("Question 1")
	}
}
