package ui

import (
	"github.com/crosswire-tui/crosswire/internal/label"
	"github.com/crosswire-tui/crosswire/trace"
)

// labels names the calls of one batch. It compares a call only with its
// neighbours, so that showing a part of a huge batch reads only that part.
type labels struct {
	groups map[int]labelGroup
}

type labelGroup struct {
	from           int
	arguments, ids []string
}

func (l *labels) of(t *trace.Trace, calls []*trace.Call, i, idWidth int) (arguments, id string) {
	const size = 32
	group, known := l.groups[i/size]
	if !known {
		to := min(len(calls), (i/size+1)*size)
		group.from = max(0, to-size)
		neighbours := calls[group.from:to]
		ids := make([]string, len(neighbours))
		for n, call := range neighbours {
			ids[n] = call.ID
		}
		group.arguments, group.ids = t.Labels(neighbours), label.IDs(ids, idWidth)
		remember(&l.groups, i/size, group, 16)
	}
	return group.arguments[i-group.from], group.ids[i-group.from]
}

// remember adds to a cache, and empties it first if it is full: what is visible soon comes back.
func remember[K comparable, V any](cache *map[K]V, key K, entry V, limit int) {
	if *cache == nil || len(*cache) >= limit {
		*cache = map[K]V{}
	}
	(*cache)[key] = entry
}
