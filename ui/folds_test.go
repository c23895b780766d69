package ui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
)

// chore is the nth request of a session, ten minutes after the last, with ten calls that take two seconds each.
// The fourth call of every fifth chore fails, and the last of each is an edit.
func chore(n int) string {
	var log strings.Builder
	now := 1_773_496_800_000 + n*600_000 // from 14:00
	event := func(format string, values ...any) {
		fmt.Fprintf(&log, `{%s,"timestamp":%d}`+"\n", fmt.Sprintf(format, values...), now)
		now += 1000
	}
	event(`"role":"user","content":"Tidy shelf %d."`, n)
	for call := 10*n + 1; call <= 10*n+10; call++ {
		tool, arguments := "shell", fmt.Sprintf(`{"cmd":"cd /srv/shop && count box%d","in":"/srv/elsewhere"}`, call)
		status, code, output := "ok", 0, fmt.Sprintf("jar%d.", call)
		switch {
		case call%50 == 24:
			status, code, output = "error", 2, `counting\nerror: lid stuck`
		case call%10 == 0:
			tool, arguments = "amend", `{"path":"/srv/shop/stock.txt","old":"a\nb","new":"a\nc\nd"}`
		}
		event(`"tool_call_id":"call_%d","tool":%q,"arguments":%s`, call, tool, arguments)
		event(`"tool_call_id":"call_%d","status":%q,"content":"Chunk ID: 7f\nProcess exited with code %d\nOutput:\n%s"`, call, status, code, output)
	}
	return log.String()
}

func chores(count int) string {
	var log strings.Builder
	for n := range count {
		log.WriteString(chore(n))
	}
	return log.String()
}

// seesRow checks that one row holds some texts, in their order.
func (u *user) seesRow(texts ...string) *user {
	u.t.Helper()
	for rest := range strings.Lines(u.text()) {
		found := true
		for _, text := range texts {
			if found {
				_, rest, found = strings.Cut(rest, text)
			}
		}
		if found {
			return u
		}
	}
	u.t.Fatalf("no row says %q:\n%s", texts, u.text())
	return u
}

func TestALongSessionOpensFolded(t *testing.T) {
	u := opensText(t, chores(40)).isOn("▸ 14:00").doesNotSee("●").
		seesRow("! ▸ 14:20", "Tidy shelf 2.", "1 failed", "10 calls", "20.0 s")
	u.resizes(160, 48).sees("Tidy shelf 0.", "Tidy shelf 39.")
}

func TestRequestsFoldAndUnfold(t *testing.T) {
	u := opensText(t, chores(40)).presses("j", "enter").isOn("▾ 14:10").sees("box11", "box19").doesNotSee("box21")
	u.presses("j", "j").isOn("box12").presses("z").isOn("▸ 14:10").doesNotSee("box11")
	u.presses("j").isOn("shelf 2.").presses("Z", "G").isOn("400 amend").presses("Z").isOn("shelf 39.").doesNotSee("●")
	u.clicks("▸ 20:20").sees("box381").clicks("▾ 20:20").doesNotSee("box381")
}

func TestAShortTraceFoldsOnlyWhenAsked(t *testing.T) {
	opensText(t, chores(2)).sees("box1 ").doesNotSee("▾").
		presses("z").seesRow("▸ 14:00", "10 calls").doesNotSee("box1 ").presses("z").sees("box1 ")
}

func TestALongSessionWithAnErrorOpensUnfolded(t *testing.T) {
	u := opensText(t, strings.Replace(chores(5), `"call_33","status"`, `"lost_33","status"`, 1)).isOn("✖").doesNotSee("▸")
	u.presses("Z").seesRow("✖ ▸ 14:30", "finding")
}

func TestWhatIsSelectedIsRevealed(t *testing.T) {
	for _, c := range []struct {
		name string
		keys []string
		want string
	}{
		{"next failure", []string{"n", "n"}, "box74"},
		{"search", []string{"/", "jar207.", "enter"}, "box207"},
		{"number", []string{":", "88", "enter"}, "box88"},
		{"filter", []string{"f", "down", "enter", "j"}, "box74"},
		{"filter dropped", []string{"f", "down", "enter", "j", "esc"}, "box74"},
		{"timeline", []string{"2", "G", "1"}, "400 amend"},
	} {
		t.Run(c.name, func(t *testing.T) { opensText(t, chores(40)).presses(c.keys...).isOn(c.want) })
	}
}

func TestOnlyAFoldThatWasWalkedInStaysOpen(t *testing.T) {
	opensText(t, chores(40)).presses("n", "n", "g").seesRow("▸ 14:20")
	opensText(t, chores(40)).presses("n", "j", "n", "g").seesRow("▾ 14:20")
}

func TestALiveSessionShowsItsLatestCall(t *testing.T) {
	u, input := watchesPipe(t, run.Job{})
	u.resizes(160, 48)
	input.says(chores(4))
	u.waitsFor("jar40.").isOn("40 amend").seesRow("▸ 14:20")
	first, rest, _ := strings.Cut(chore(4), `{"tool_call_id":"call_45"`)
	input.says(first)
	u.waitsFor("jar44.").isOn("box44").seesRow("▾ 14:40", "4 calls")
	input.says(`{"tool_call_id":"call_45"` + rest)
	u.waitsFor("jar50.").seesRow("▾ 14:40", "10 calls")
}

func TestRowsSayWhatDiffers(t *testing.T) {
	opensText(t, chores(40)).presses("n", "i").
		seesRow("!", "24 shell count box24  ", "●━━●", "1.0 s exit 2: error: lid").
		seesRow("23 shell count box23  ", "●──●", "1.0 s jar23.").
		seesRow("30 amend stock.txt +2 −1").doesNotSee("Chunk")
}

func TestPrintingFoldsNothing(t *testing.T) {
	judge, err := session.FromText("log.json", chores(40)).Judge(0)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := Print(&out, judge, 100, Options{}); err != nil {
		t.Fatal(err)
	}
	if rows := strings.Count(out.String(), "●──●"); rows != 400 {
		t.Errorf("%d calls are printed, of 400", rows)
	}
}

func TestASubagentUnfoldsInPlace(t *testing.T) {
	u := opens(t, "subagent.jsonl").doesNotSee("soup.md").
		presses("enter").isOn("Task").seesRow("subagent of call 1", "1 call").seesRow("Glob recipes/*.md", "soup.md")
	u.presses("j").isOn("subagent of call 1").presses("j").isOn("Glob").
		presses("enter").sees("subagent in subagent.jsonl").isOn("Glob").presses("esc").isOn("Glob")
	u.presses("k", "k").isOn("Task").clicks("soup.md").isOn("Glob").presses("z").isOn("Task").doesNotSee("soup.md")
}

func TestTheSelectionStaysInViewWhateverIsFolded(t *testing.T) {
	keys := strings.Fields("j j j k k h l g G z z Z n N pgdown pgup i")
	random := rand.New(rand.NewPCG(3, 4))
	u := opensText(t, chores(30))
	for range 1500 {
		u.presses(keys[random.IntN(len(keys))]).isOn("")
	}
}

// BenchmarkFolds is a million calls under a hundred thousand requests, at 160x48.
func BenchmarkFolds(b *testing.B) {
	u := opensText(b, chores(100_000)).resizes(160, 48)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			u.reopens(u.firstTrace()).top().Draw(160, 46)
		}
	})
	for _, c := range []struct{ name, key string }{{"folded", "g"}, {"unfolded", "Z"}} {
		b.Run(c.name, func(b *testing.B) {
			u.presses("g", c.key)
			for b.Loop() {
				u.presses("pgdown")
			}
		})
	}
}
