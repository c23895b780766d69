package repair

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/edit"
)

// A copy is read again and compared with its original, so that no edit has to foresee every way to do harm.

var (
	errMisread  = errors.New("the copy would not read as the same conversations, so this is no plain history")
	errNoPrompt = errors.New("the copy would end on an assistant message, which the provider may refuse")
)

// withholdHarm gives a reason to each trace whose copy is worse than the original, and reports whether it gave any.
func withholdHarm(original, copied *version, withheld []error) (harmed bool) {
	before, after := original.editor(), copied.editor()
	isIntact := len(copied.traces) == len(original.traces) && len(copied.problems) <= len(original.problems) &&
		(json.Valid([]byte(copied.text)) || !json.Valid([]byte(original.text)))
	for i, t := range original.traces {
		if withheld[i] != nil {
			continue
		}
		provider := edit.ProviderOf(t)
		switch {
		case !isIntact || len(copied.traces[i].Calls) != len(t.Calls):
			withheld[i] = errMisread
		case provider.LacksPrompt(copied.traces[i]) && !provider.LacksPrompt(t):
			withheld[i] = errNoPrompt
		default:
			withheld[i] = newFault(
				countFaults(original.findings[i], before.Refusals(provider, t)),
				countFaults(copied.findings[i], after.Refusals(provider, copied.traces[i])))
		}
		harmed = harmed || withheld[i] != nil
	}
	return harmed
}

// countFaults counts what a provider would refuse, by its description.
// Wrong answers do not count: a repair may bring one to light, but makes none.
func countFaults(findings []*analyze.Finding, refusals []edit.Refusal) map[string]int {
	counts := map[string]int{}
	for _, f := range findings {
		switch {
		case f.Result != nil && f.Result.Placement == trace.BeforeText && isAboutPairing(f):
			counts["Anthropic refuses text after the results while a server tool is open"]++
		case isAboutPairing(f):
			counts["it breaks the rule "+f.Rule.Name]++
		}
	}
	for _, refusal := range refusals {
		counts[refusal.Rule]++
	}
	return counts
}

func newFault(before, after map[string]int) error {
	for _, fault := range slices.Sorted(maps.Keys(after)) {
		if after[fault] > before[fault] {
			return fmt.Errorf("the copy would have a new fault: %s", fault)
		}
	}
	return nil
}

func isAboutPairing(f *analyze.Finding) bool {
	return slices.Contains([]analyze.Remedy{analyze.AddResult, analyze.RemoveOrphan, analyze.RearrangeBatch}, f.Rule.Remedy)
}
