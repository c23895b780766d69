package format

import (
	"iter"
	"slices"

	"github.com/crosswire-tui/crosswire/trace/format/internal/engine"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// ReadWithin is Read with other limits on the open conversations.
func ReadWithin(limits engine.Limits, log *source.Log, options Options, hooks Hooks) {
	config, _ := options.config()
	config.Limits = limits
	engine.Read(log, config, engineSink{hookSink{hooks}})
}

// WithoutEachReader switches off each reader in turn, and yields its name.
func WithoutEachReader() iter.Seq[string] {
	return func(yield func(string) bool) {
		allDialects, allJournals := dialects, builtInJournals
		defer func() { dialects, builtInJournals = allDialects, allJournals }()
		for i, d := range allDialects {
			dialects = slices.Delete(slices.Clone(allDialects), i, i+1)
			if !yield(d.Name) {
				return
			}
		}
		dialects = allDialects
		for i, j := range allJournals() {
			others := slices.Delete(slices.Clone(allJournals()), i, i+1)
			builtInJournals = func() []*engine.Journal { return others }
			if !yield(j.Name) {
				return
			}
		}
	}
}
