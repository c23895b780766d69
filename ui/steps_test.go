package ui

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
	"github.com/crosswire-tui/crosswire/ui/internal/session"
	"github.com/crosswire-tui/crosswire/ui/internal/theme"
)

func TestASwapOpensOnItsWiresAndWrongSentences(t *testing.T) {
	opens(t, "swapped.json").
		sees("count_stock Ghent", "count_stock Porto", "misattributed-value", "Cause").
		isOn("Ghent: [418]²").sees("✖           - Porto: [137]¹").
		presses("n").isOn("Porto: [137]¹").
		presses("N").isOn("Ghent: [418]²")
}

func TestAValueLeadsToItsPlaceInThePayload(t *testing.T) {
	healthy := strings.NewReplacer("**Ghent**", "**Porto**", "**Porto**", "**Ghent**").Replace(fixture(t, "swapped.json"))
	opensText(t, healthy).sees("no errors").
		presses("3").sees("Porto: [418]²", "Ghent: [137]¹").
		clicks("137").presses("enter").sees("[4 Detail]", "call 1 count_stock").seesMarked("137").
		presses("esc").sees("[3 Answer]").isOn("137")
}

func TestALongAnswerIsLaidOutAsFarAsItIsRead(t *testing.T) {
	filler := strings.Repeat(`Some more w\u00f6rds.\n`, 20_000)
	u := opensText(t, strings.Replace(fixture(t, "swapped.json"), "418 tubes", `418 tubes\n`+filler+"The end.", 1))
	u.presses("3").sees("+\n").doesNotSee("The end.").presses("G").sees("The end.")
	opensText(t, strings.Replace(fixture(t, "swapped.json"), "- **Ghent**", filler+"- **Ghent**", 1)).
		isOn("Ghent: [418]²").presses("3").isOn("Ghent: [418]²")
}

func TestARangeIsOneValue(t *testing.T) {
	log := strings.NewReplacer(`{\"units\": 418, \"price\": 6.95}`, "about 410-425 left", "418 tubes", "410–425 tubes").Replace(fixture(t, "swapped.json"))
	opensText(t, log).presses("3").isOn("[410–425]²").presses("enter").seesMarked("410-425")
}

func TestArrowsVisitEveryRowAndComeBack(t *testing.T) {
	rows := []string{"東京", "Nice", "orphan:", "Tartu", "Teide", "again:", "draw_map"}
	u := opens(t, "faults.jsonl").presses("g")
	seen := map[string]bool{}
	for _, key := range []string{"down", "up"} {
		for range rows {
			for line := range strings.Lines(u.text()) {
				for _, row := range rows {
					seen[key+row] = seen[key+row] || strings.HasPrefix(line, "▌") && strings.Contains(line, row)
				}
			}
			u.presses(key)
		}
	}
	for row, visited := range seen {
		if !visited {
			t.Errorf("never selected: %s", row)
		}
	}
	u.isOn("東京").presses("right").isOn("draw_map").presses("left").isOn("東京").presses("G").isOn("draw_map")
}

func TestSearch(t *testing.T) {
	for _, c := range []struct{ log, query, row string }{
		{"swapped.json", "call_Po72", "count_stock Porto"},
		{"swapped.json", "messages.1", "inner tubes"},
		{"swapped.json", "messages.3.content.0: unexpected block", "count_stock Porto"},
		{"swapped.json", "Invalid value for 'messages[4].content'", "count_stock Ghent"},
		{"faults.jsonl", "400: no response for tool_call_ids: job_c300.", "Tartu"},
		{"faults.jsonl", "job_zzzz", "orphan:"},
		{"faults.jsonl", "MAP.PNG", "draw_map"},
	} {
		t.Run(c.query, func(t *testing.T) { opens(t, c.log).searches(c.query).isOn(c.row) })
	}
}

func TestSearchGoesRoundAndEnds(t *testing.T) {
	opens(t, "faults.jsonl").presses("g").
		searches("geocode").isOn("東京").presses("n").isOn("Nice").presses("n", "n").isOn("東京").presses("N").isOn("Tartu").
		presses("esc").sees("next finding").
		searches("nowhere").sees("Nothing matches nowhere").
		searches("coast").presses("enter").seesMarked("coast")
}

func TestTheCursorMovesInASearch(t *testing.T) {
	opens(t, "faults.jsonl").presses("/").sees("a provider's whole error").
		presses("artx", "left", "u", "delete", "home", "T").sees("/Tartu").presses("enter").isOn("Tartu").
		presses("/", "a", "ctrl+u").sends(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("end")}).sees("/end").
		presses("ctrl+w", "backspace").doesNotSee("a provider's whole error")
}

func TestThePromptSetsNoTimer(t *testing.T) {
	u := opens(t, "faults.jsonl")
	u.impatient = true
	u.presses("/", "ab", "left", "ctrl+v").expectsTicks(false)
	if len(u.unawaited) > 0 {
		t.Errorf("typing gave %d commands", len(u.unawaited))
	}
}

func TestThePromptTakesAnyEditing(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	editing := strings.Fields("left right home end delete ctrl+h ctrl+k ctrl+u ctrl+w ctrl+left ctrl+right 漢字 word")
	u := opens(t, "faults.jsonl")
	for range 300 {
		u.resizes(1+random.IntN(40), 3).presses("/").pastes(hostileText)
		for step := 0; step < 8 && u.model.prompt.IsOpen(); step++ {
			u.presses(editing[random.IntN(len(editing))]).seesASoundFrame()
		}
		u.presses("esc")
	}
	u.resizes(80, 24).presses("/", "a", "left").sends(tea.KeyMsg{Type: tea.KeyDelete, Alt: true}).sees("/a")
}

func TestPagesScroll(t *testing.T) {
	opens(t, "faults.jsonl").presses("?").sees("1–21 of").presses("down").sees("2–22 of").
		presses("G").sees("error, warning, note").resizes(80, 60).sees("Move", "error, warning, note")
}

func TestProgressIsShownWhileAFileLoads(t *testing.T) {
	reader, writer := io.Pipe()
	file, half := inputs.Stream("log", reader), eventLog(10, 1)
	file.Live, file.Size = false, 2*int64(len(half))
	u := watches(t, session.Open(run.Job{Inputs: []inputs.Input{file}})).sees("░░░░░░░░░░░░  0%")
	agent{writer}.says(half)
	u.waitsFor("██████░░░░░░ 50%")
	writer.Close()
	u.model.Session.Wait()
	u.rests(0).doesNotSee("░")
}

func TestAPasteIsASearch(t *testing.T) {
	opensText(t, eventLog(3000, 1)).pastes("call_2500\n").isOn("p2500")
}

func TestFilters(t *testing.T) {
	opens(t, "faults.jsonl").
		presses("f").clicks("tool geocode").presses("enter").sees("only tool geocode", "Tartu").doesNotSee("Teide").doesNotSee("orphan:").
		presses("2").sees("Tartu").doesNotSee("draw_map").
		presses("1", "f").clicks("status error").presses("enter").isOn("Teide").doesNotSee("Tartu").
		presses("f").clicks("findings").presses("enter").sees("Tartu").doesNotSee("draw_map").
		searches("job_e500").isOn("draw_map").doesNotSee("only findings")
}

func TestASubagentOpensAndCloses(t *testing.T) {
	opens(t, "subagent.jsonl").isOn("Task").sees("enter subagent").
		presses("enter", "enter").sees("subagent in subagent.jsonl").isOn("recipes/*.md").
		presses("esc").isOn("Task")
}

func TestASubagentOpensFromAFileBesideItsParent(t *testing.T) {
	directory := t.TempDir()
	parent := filepath.Join(directory, "s1.jsonl")
	writeFile(t, parent, fixture(t, "parent.jsonl"))
	u := watches(t, loaded(run.Job{Inputs: inputs.Expand([]string{parent}, nil)})).
		isOn("↳ Task").presses("enter").sees("is not beside this one", "[4 Detail]").presses("esc")
	writeFile(t, filepath.Join(directory, "s1", "subagents", "agent-a7.jsonl"), fixture(t, "agent-a7.jsonl"))
	u.presses("enter", "enter").sees("agent-a7.jsonl").isOn("recipes/*.md").presses("esc").isOn("Task")
	opens(t, "parent.jsonl", "agent-a7.jsonl").presses("enter", "enter", "enter").isOn("recipes/*.md")
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestExportNeverOverwrites(t *testing.T) {
	u := watches(t, session.FromText("../-my $log.json", strings.ReplaceAll(fixture(t, "swapped.json"), "inner tubes", "tubes for ann@example.com")))
	t.Chdir(t.TempDir())
	u.presses("x", "enter").sees("Wrote", "my-log.crosswire.md").
		presses("x").clicks("Redact").presses("enter").sees("[x] Redact").presses("g", "enter").sees("my-log-2.crosswire.md").
		presses("x", "G", "enter").clicks("crosswire JSONL").presses("enter").sees("my-log.crosswire.jsonl")
	for _, c := range []struct{ file, holds, lacks string }{
		{"my-log.crosswire.md", "ann@example.com", "\x1b"},
		{"my-log-2.crosswire.md", "misattributed-value", "ann@example.com"},
		{"my-log.crosswire.jsonl", "call_Po72", "418"},
	} {
		if text, err := os.ReadFile(c.file); !strings.Contains(string(text), c.holds) || strings.Contains(string(text), c.lacks) {
			t.Errorf("%s should hold %q and lack %q (%v):\n%s", c.file, c.holds, c.lacks, err, text)
		}
	}
}

func TestTheTimelineLeavesOutIdleTime(t *testing.T) {
	later := strings.NewReplacer("call_1", "call_2", "p1", "p2", `"timestamp":1770`, `"timestamp":1771`).Replace(eventLog(1, 1))
	opensText(t, eventLog(1, 1)+later).presses("2").sees("idle time cut", "┆", " 16 ms", "▇▇▇▇▇▇▇▇▇▇")
}

func TestWhatIsMissingIsSaid(t *testing.T) {
	opensText(t, `[{"role":"user","content":"Hello"},{"role":"assistant","content":"Good day"}]`).
		sees("Good day", "This conversation has no tool calls").
		presses("2").sees("no tool calls to show").presses("3").sees("No answer follows").presses("5").sees("No findings")
	opens(t, "swapped.json").searches("call_Gh41").sees("latency unknown").presses("2").sees("No times")
	opensText(t, "").sees("No conversation was found", "log.json")
	opensText(t, eventLog(2, 1)+"{\"tool_call_id\": oops}\n"+strings.ReplaceAll(eventLog(1, 1), "}\n", `,"again":true}`+"\n")).sees("1 problem").presses("!").sees("log.json:5")
}

func TestMouse(t *testing.T) {
	opens(t, "faults.jsonl").
		clicks("Tartu").isOn("Tartu").
		clicks("35.68").isOn("東京").
		clicks("Timeline").sees("Slowest: call 4").clicks("draw_map").isOn("draw_map")
	opensText(t, eventLog(100, 1)).sees("fetch p1 ").
		sends(tea.MouseMsg{Button: tea.MouseButtonWheelDown}).doesNotSee("fetch p1 ").
		presses("down").isOn("p2")
}

func TestCopy(t *testing.T) {
	u := opens(t, "faults.jsonl").presses("g", "y").sees("Copied the ID").presses("Y").sees("Copied the result")
	if got, want := u.terminal.String(), ansi.SetSystemClipboard("job_a100")+ansi.SetSystemClipboard("35.68 N, 139.69 E"); got != want {
		t.Errorf("the terminal got %q, want %q", got, want)
	}
}

func TestQuitClosesHelpFirst(t *testing.T) {
	u := opens(t, "faults.jsonl").presses("?", "q").sees("Tartu")
	if u.hasQuit || !u.presses("q").hasQuit {
		t.Error("q should close the help, and then quit")
	}
}

func TestTheFirstFrameNeedsNoLock(t *testing.T) {
	s := session.FromText("log.json", eventLog(1, 1))
	m := newModel(s, theme.Plain(false), io.Discard, Options{})
	s.Lock()
	defer s.Unlock()
	m.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	if frame := m.View(); !strings.Contains(frame, "loading") {
		t.Errorf("the first frame is %q", frame)
	}
}

func TestAFindingAndAValueThatWasLetGoSayWhy(t *testing.T) {
	opens(t, "swapped.json").sees("Why   The other call has a wrong value there too")
	log := strings.NewReplacer("418 tubes at €6.95", "not 418 tubes", "137 tubes at €7.45", "plenty").Replace(fixture(t, "swapped.json"))
	opensText(t, log).presses("3", "down").isOn("[418]²").sees("let go", "Why   The sentence denies the value.")
}
