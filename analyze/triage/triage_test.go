package triage

import (
	"reflect"
	"slices"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/digest"
)

func TestToolFiguresAndJoinedCauses(t *testing.T) {
	var whole Tally
	var halves [2]Tally
	for i := 1; i <= 100; i++ {
		d := &digest.Trace{Source: "log", Line: i, Calls: []digest.Call{
			{Tool: "a", Status: "ok", Batch: 1, Completed: new(1 + i%2*2), LatencyMS: new(float64(10 * i))},
			{Tool: "a", Status: "error", Batch: 1, Completed: new(2)},
			{Tool: "b", Status: "missing", Batch: 2},
		}}
		if i <= 5 {
			d.Findings = []digest.Finding{{Rule: "missing-result", Tool: "b", Severity: digest.Error}, {Rule: "orphan-result", Tool: "b", Severity: digest.Error}}
		}
		whole.Add(d, slices.Values(d.Calls))
		halves[i%2].Add(d, slices.Values(d.Calls))
	}
	report := whole.Report()
	want := []Tool{
		{Name: "a", Calls: 200, Errors: 100, Timed: 100, P50: 500, P95: 950, Max: 1000, Batches: 100, OutOfOrder: 50},
		{Name: "b", Calls: 100, Unanswered: 100},
	}
	if !slices.Equal(report.Tools, want) {
		t.Errorf("got %+v", report.Tools)
	}
	if len(report.Causes) != 1 || report.Causes[0].Rules() != "missing-result, orphan-result" || report.Causes[0].Share() != 5 {
		t.Errorf("got %+v", report.Causes)
	}
	if halves[0].Merge(&halves[1]); !reflect.DeepEqual(halves[0].Report(), report) {
		t.Errorf("the halves give %+v", halves[0].Report())
	}
}
