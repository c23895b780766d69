package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze/triage"
)

func TestGroupsGiveNoCountForASlowdown(t *testing.T) {
	slow := triage.Cause{Key: triage.Key{Rule: triage.SlowTool}, Traces: 9}
	whole := Triage{Report: triage.Report{Slowdowns: []triage.Cause{slow}}, By: "host", Groups: []triage.Group{{Value: "a", Traces: 20}}}
	if row := whole.groupTable()[1]; !slices.Equal(row, []string{"a", "20", "0", "0", "-"}) {
		t.Error(row)
	}
}

func TestEveryReportForPeopleSaysWhatWasFolded(t *testing.T) {
	whole := Triage{Report: triage.Report{Folded: triage.Folded{Failures: map[string]int{"pay": 3000}, Labels: []string{"ticket"}}}}
	for _, write := range []func([]byte, Triage, Style) []byte{appendTriageText, appendTriageMarkdown, appendTriageHTML} {
		if text := string(write(nil, whole, Style{})); !strings.Contains(text, "3000 rare failures of pay") || !strings.Contains(text, "not compared: ticket") {
			t.Error(text)
		}
	}
}

func TestARareCauseIsNotSaidToHaveNoShare(t *testing.T) {
	if text := (Triage{}).extent(triage.Cause{Traces: 2, Eligible: 100_000}); !strings.HasPrefix(text, "under 0.1% of") {
		t.Error(text)
	}
}
