package samples_test

import (
	"slices"
	"testing"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/samples"
	"github.com/crosswire-tui/crosswire/trace/format"
)

func TestEachRuleHasASampleThatBreaksOnlyIt(t *testing.T) {
	names := []string{"healthy"}
	for _, rule := range analyze.Rules() {
		names = append(names, rule.Name)
	}
	for _, name := range names {
		sample, _ := samples.Named(name)
		traces, err := format.ReadString(sample.File, sample.Text)
		if err != nil {
			t.Fatal(name, err)
		}
		var broken []string
		for _, f := range analyze.Check(traces[0]) {
			if f.Rule.Severity > analyze.Note || f.Rule.Name == name || name == "healthy" {
				broken = append(broken, f.Rule.Name)
			}
		}
		if name == "healthy" && broken != nil || name != "healthy" && !slices.Equal(slices.Compact(broken), []string{name}) {
			t.Errorf("%s breaks %v", name, broken)
		}
	}
}
