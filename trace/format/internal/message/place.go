package message

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// PlaceOf is where a record stands, outside any list of messages.
func PlaceOf(record tape.Value) trace.Place { return PlaceAt(record, trace.NoMessage) }

// PlaceAt is where the message at an index of a list stands.
func PlaceAt(record tape.Value, index int) trace.Place {
	return trace.Place{Line: int32(record.Line()), Message: int32(index), Record: trace.RawSpan(record.Bounds())}
}

// Within is a place in the same record, on the line of one of its values.
func Within(place trace.Place, v tape.Value) trace.Place {
	if v.Exists() {
		place.Line = int32(v.Line())
	}
	return place
}
