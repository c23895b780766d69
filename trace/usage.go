package trace

import "slices"

// Usage is what a model's responses took, as the log states it.
type Usage struct {
	// Input counts every token of the prompts, and Cached those of them that were read from a cache.
	Input, Output, Cached int64
	// Cost is in US dollars, and zero unless the log states it.
	Cost float64
}

// Add counts another response's usage too.
func (u *Usage) Add(other Usage) { u.add(other, 1) }

func (u *Usage) add(other Usage, times int64) {
	u.Input += times * other.Input
	u.Output += times * other.Output
	u.Cached += times * other.Cached
	u.Cost += float64(times) * other.Cost
}

// usageOf is a response's usage, kept so that a later statement of it can take its place.
type usageOf struct {
	response string
	Usage
}

// Use counts a response's usage. Logs repeat it, so one of a recent response of the same name replaces that. The name may be empty.
func (b *Builder) Use(response string, u Usage) {
	const recent = 16
	if u == (Usage{}) {
		return
	}
	if at := slices.IndexFunc(b.used, func(earlier usageOf) bool { return earlier.response == response }); at >= 0 {
		b.trace.Usage.add(b.used[at].Usage, -1)
		b.used = slices.Delete(b.used, at, at+1)
	}
	if response != "" {
		b.used = append(b.used[max(0, len(b.used)+1-recent):], usageOf{b.keep(response), u})
	}
	b.trace.Usage.Add(u)
	b.changed()
}
