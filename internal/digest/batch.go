package digest

// Around is the batch of the call with an ID, or else of the last call up to a line, and that call's index in it or -1.
// Of a large batch it is only the calls nearby.
func (t *Trace) Around(id *string, line int) (batch []Call, about int) {
	const reach = 6
	at, isNamed := -1, false
	for i, call := range t.Calls {
		names := id != nil && call.ID != nil && *call.ID == *id
		if names && !isNamed || call.Line <= line && (names || !isNamed) {
			at, isNamed = i, names
		}
	}
	if at < 0 {
		return nil, -1
	}
	from, to := at, at+1
	for from > max(0, at-reach) && t.Calls[from-1].Batch == t.Calls[at].Batch {
		from--
	}
	for to < min(len(t.Calls), at+reach) && t.Calls[to].Batch == t.Calls[at].Batch {
		to++
	}
	if !isNamed {
		return t.Calls[from:to], -1
	}
	return t.Calls[from:to], at - from
}
