package analyze_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/contract"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func ruleNames(t *testing.T, findings []*analyze.Finding) string {
	var names []string
	for _, f := range findings {
		if f.Explain().Message == "" {
			t.Errorf("%s has no message", f.Rule.Name)
		}
		names = append(names, f.Rule.Name)
	}
	return strings.Join(names, " ")
}

func TestRulesOfOtherPackages(t *testing.T) {
	traces, err := format.ReadString("log", `[{"role":"user","content":"Hi."},{"role":"tool","tool_call_id":"a","content":"x"}]`)
	if err != nil {
		t.Fatal(err)
	}
	own := &analyze.Rule{Name: "own", Severity: analyze.Error, Summary: "It always fires."}
	judge := analyze.NewJudge(traces[0])
	judge.Only(append(contract.Rules(), analyze.Rules()...))
	judge.AtEnd(func(*trace.Trace) []*analyze.Finding { return []*analyze.Finding{{Rule: own}} })
	judge.Update()
	if got := ruleNames(t, judge.At(traces[0].Turns[1])); got != "orphan-result own" {
		t.Errorf("got %q", got)
	}
}

func TestAHandBuiltTraceIsJudged(t *testing.T) {
	calls := func() []*trace.Call { return []*trace.Call{{ID: "a", Tool: "t"}, {ID: "b", Tool: "u"}} }
	for want, built := range map[string]*trace.Trace{
		"": {Calls: calls(), Results: []*trace.Result{{ID: "a"}, {ID: "b"}}},
		"missing-result": {Turns: []*trace.Turn{
			{Role: trace.Assistant, Calls: calls(), Results: []*trace.Result{{ID: "a"}}}, {Role: trace.Assistant},
		}},
		"orphan-result":     {Results: []*trace.Result{{ID: "z"}}},
		"duplicate-result":  {Calls: calls(), Results: []*trace.Result{{ID: "a"}, {ID: "b"}, {ID: "b"}}},
		"pending-call":      {Calls: []*trace.Call{{ID: "a", Tool: "t", Result: &trace.Result{}}, {ID: "b", Tool: "u", Arguments: trace.RawSpan(0, 9)}}},
		"duplicate-call-id": {Calls: []*trace.Call{{ID: "a", Tool: "t"}, {ID: "a", Tool: "u"}}, Results: []*trace.Result{{ID: "a"}, {ID: "a"}}},
	} {
		if got := ruleNames(t, analyze.Check(built)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
