package ui

import (
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/ui/internal/debugger"
	"github.com/crosswire-tui/crosswire/ui/internal/inputs"
	"github.com/crosswire-tui/crosswire/ui/internal/keys"
	"github.com/crosswire-tui/crosswire/ui/internal/run"
)

// withLoneFindings adds two findings that point at nothing but a turn, or at nothing at all.
func withLoneFindings(turnOf func(*trace.Trace) *trace.Turn) func(*trace.Trace) *analyze.Judge {
	rule := &analyze.Rule{Name: "contract-call", Severity: analyze.Error}
	return func(t *trace.Trace) *analyze.Judge {
		judge := analyze.NewJudge(t)
		judge.AtEnd(func(t *trace.Trace) (found []*analyze.Finding) {
			for _, tool := range []string{"log_in", "log_out"} {
				f := analyze.Finding{Rule: rule, Turn: turnOf(t)}
				found = append(found, f.Explained(analyze.Explanation{Message: "No call of " + tool, Fix: "Call " + tool}))
			}
			return found
		})
		return judge
	}
}

func TestFindingsThatPointAtNothing(t *testing.T) {
	for name, turn := range map[string]int{"on a user's turn": 0, "on a batch": 1} {
		t.Run(name, func(t *testing.T) {
			job := run.Job{
				Inputs:   []inputs.Input{inputs.Text("log", chat(1))},
				NewJudge: withLoneFindings(func(t *trace.Trace) *trace.Turn { return t.Turns[turn] }),
			}
			watches(t, loaded(job)).isOn("No call of log_in").sees("Call log_in").
				presses("down").isOn("No call of log_out").sees("Call log_out", "2 of 2").
				presses("n").isOn("log_in").presses("5", "down").isOn("log_out").presses("enter").isOn("log_out").presses("2", "3", "4", "r")
		})
	}
}

func TestFindingsOfATraceWithoutTurns(t *testing.T) {
	builder := trace.NewBuilder(nil)
	builder.End()
	u := opensText(t, "")
	judge := withLoneFindings(func(*trace.Trace) *trace.Turn { return nil })(builder.Trace())
	u.reopens(judge).presses("1").sees("Call log_in").presses("n").sees("Call log_out").
		presses("5").isOn("log_out").presses("up").isOn("log_in").clicks("No call of log_out").isOn("log_out").
		presses("Y").sees("Copied the finding").presses("f", "down", "enter")
	for i := range debugger.PaneNames() {
		for _, key := range safeKeys() {
			u.reopens(judge).presses(keys.ShowPane(i).Key(), key).seesASoundFrame()
		}
	}
}
