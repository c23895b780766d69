package repair_test

import (
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/analyze/repair"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func TestIDsAreRewrittenOnBothSides(t *testing.T) {
	const refused, taken = "functions.gate:0", "Ab3dE6gH9"
	log := request("mistral-large-latest", ask, chatCalls(refused, taken), chatResult(taken), chatResult(refused), answer)
	outcome := repaired(t, log, repair.Options{IDsFor: "mistral"})
	if strings.Contains(outcome.Text, `"`+refused+`"`) || strings.Count(outcome.Text, `"`+taken+`"`) != 2 || len(outcome.Changes) != 1 {
		t.Fatalf("%v\n%s", outcome.Changes, outcome.Text)
	}
	traces, err := format.ReadString("log", outcome.Text)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range analyze.Check(traces[0]) {
		if f.Rule.Severity > analyze.Note {
			t.Errorf("left: %s", f.Explain().Message)
		}
	}
	if again := repaired(t, outcome.Text, repair.Options{IDsFor: "mistral"}); again.Text != outcome.Text {
		t.Errorf("a second repair gives %s", again.Text)
	}
	if _, err := repair.Log("log", log, repair.Options{IDsFor: "nobody"}); err == nil || !strings.Contains(err.Error(), "mistral") {
		t.Errorf("an unknown provider gives %v", err)
	}
}
