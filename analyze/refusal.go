package analyze

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
)

// providersWords is the error with which a provider refused what a finding is about, if the log holds one.
func (f *Finding) providersWords() []Evidence {
	if f.trace == nil {
		return nil
	}
	for _, r := range f.trace.Refusals {
		namesCall := slices.Contains(r.IDs, f.CallID())
		if namesCall && f.Rule.Severity > Note || r.IDs == nil && r.Rule == f.Rule.Name {
			return []Evidence{{Place: trace.Place{Line: int32(r.Line), Message: trace.NoMessage}, Label: "provider", Text: r.Words}}
		}
	}
	return nil
}
