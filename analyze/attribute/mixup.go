package attribute

import "github.com/crosswire-tui/crosswire/trace"

// Mixup is the way in which values or payloads went to the wrong calls.
type Mixup uint8

// The mix-ups.
const (
	Borrowed   Mixup = iota // one call has another's
	Swapped                 // two calls have each other's
	Rotated                 // three or more calls have passed theirs round
	ByPosition              // the nth call of a batch has the nth result to arrive
)

// mixups records whose values each call was given.
type mixups map[*trace.Call]*trace.Call

func (m mixups) add(call, source *trace.Call) {
	if m[call] == nil {
		m[call] = source
	}
}

func (m mixups) of(call, source *trace.Call) Mixup {
	if resultAtPlaceOf(call) == source.Result {
		return ByPosition
	}
	return m.cycle(call, source)
}

func (m mixups) cycle(call, source *trace.Call) Mixup {
	const longest = 64
	if m[source] == call {
		return Swapped
	}
	for range longest {
		if source = m[source]; source == nil {
			return Borrowed
		} else if source == call {
			break
		}
	}
	return Rotated
}

// resultAtPlaceOf is the result that pairing by position gives a call, or nil.
func resultAtPlaceOf(call *trace.Call) *trace.Result {
	batch := call.Turn
	if place := int(call.Issued - batch.Calls[0].Issued); place < len(batch.Results) {
		return batch.Results[place]
	}
	return nil
}
