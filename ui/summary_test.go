package ui

import (
	"testing"

	"github.com/crosswire-tui/crosswire/internal/generate"
)

func TestFourQuestionsTakeThreeKeys(t *testing.T) {
	for _, c := range []struct {
		question   string
		keys, want []string
	}{
		{"is it well", nil, []string{"coder-2 · 400 calls  ! 5 failed  no findings", "Why is the list of fares empty"}},
		{"what failed", []string{"n"}, []string{"call 24 bash · error", "FAIL TestPaging"}},
		{"what else failed", []string{"n", "n"}, []string{"call 104 bash · error"}},
		{"where did the time go", []string{"6"}, []string{"waiting for the user", "1m 35s  200 bash go test"}},
		{"which calls were slow", []string{"2", "s"}, []string{"The slowest calls first.", "▌  200 bash"}},
		{"what did it cost", []string{"6"}, []string{"84,000  out, 4,200,000 in (90% cached)  $21.00"}},
		{"where did it repeat itself", []string{"6"}, []string{"20 times    4 bash go test ./fares"}},
	} {
		for _, size := range [][2]int{{80, 24}, {160, 48}} {
			t.Run(c.question, func(t *testing.T) {
				opensText(t, generate.Workday()).resizes(size[0], size[1]).presses(c.keys...).sees(c.want...).sees("$21.00").doesNotSee("✔")
			})
		}
	}
}

func TestALineOfTheSummaryLeadsToItsCalls(t *testing.T) {
	u := opensText(t, generate.Workday()).presses("6")
	u.clicks("20 times").presses("enter").sees("only repeats of call 4").isOn(" 4 bash")
	u.presses("esc").sees("[6 Summary]").doesNotSee("only")
	u.clicks("of 400 calls").presses("enter").sees("only failed calls").isOn("24 bash")
	u.presses("esc", "g", "j", "enter").sees("[2 Timeline]", "model  ").isOn("200 bash")
}

func TestGoingToACallByItsNumber(t *testing.T) {
	u := opensText(t, generate.Workday())
	u.presses(":", "88", "enter").isOn("88 bash")
	u.presses(":", "401", "enter").sees("There is no call 401: this trace has 400 calls.").isOn("88 bash")
}

func TestTheTimelineShowsWhoHadTheTime(t *testing.T) {
	u := opensText(t, generate.Workday()).presses("2", ":", "21", "enter")
	u.sees("waiting for the user", "░").isOn("21 grep")
	u.presses("G").isOn("400 bash")
}

func TestTheInspectorGivesWay(t *testing.T) {
	u := opensText(t, generate.Workday()).presses(":", "2", "enter").sees("─ call 2 read")
	u.presses("i").doesNotSee("─ call 2 read")
	u.presses("i").sees("─ call 2 read")
	opensText(t, chat(1)).presses(":", "1", "enter").sees("✔ no errors").doesNotSee("─ call 1")
}

func TestCallsAreCountedOnlyForTheSummary(t *testing.T) {
	u := opensText(t, eventLog(10_000, 10)).resizes(160, 48).sees("tools 1m")
	if !u.top().Profile().TimesOnly || u.presses("6").top().Profile().TimesOnly {
		t.Error("the calls are counted too early, or not at all")
	}
}

func TestALongTraceIsCountedOverSeveralFrames(t *testing.T) {
	opensText(t, eventLog(10_000, 10)).presses("6").sees("   10000       0").doesNotSee("Counting")
}
