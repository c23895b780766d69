package trace

import (
	"math"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"
)

// Each byte here is a megabyte in a trace of a million calls.
func TestWhatIsKeptForEachCallStaysSmall(t *testing.T) {
	for kind, most := range map[reflect.Type]uintptr{reflect.TypeFor[Call](): 88, reflect.TypeFor[Result](): 72, reflect.TypeFor[Turn](): 104} {
		if kind.Size() > most {
			t.Errorf("%s takes %d bytes, and took %d", kind, kind.Size(), most)
		}
	}
}

func TestASpanKeepsAnyExtent(t *testing.T) {
	for _, offset := range []int64{0, 1, 1<<32 + 5, 1<<offsetBits - 1, 1 << offsetBits, 1 << 55} {
		for _, length := range []int{0, 1, isOutsize - 1, isOutsize, isOutsize + 1, math.MaxInt32} {
			s := newSpan(joined, offset, length)
			if s.kind() != joined || s.offset() != offset || s.Size() != length || s != newSpan(joined, offset, length) {
				t.Errorf("%d bytes at %d became %d at %d, of kind %d", length, offset, s.Size(), s.offset(), s.kind())
			}
		}
	}
}

func TestAStatedDurationKeepsItsValue(t *testing.T) {
	const day = 24 * time.Hour
	for _, d := range []time.Duration{0, 1, 256, 208*day + 1, 209*day + time.Microsecond, time.Duration(math.MaxInt64).Truncate(time.Microsecond)} {
		if s := state(d); !s.isKnown() || s.value() != d {
			t.Errorf("%v became %v", d, s.value())
		}
	}
	if state(-1).isKnown() {
		t.Error("a negative duration is known")
	}
}

// Results that are late, early or out of time order change a turn's list after it has been shared.
func TestALongTraceHoldsItsListsOnce(t *testing.T) {
	b := NewBuilder(nil)
	b.Trace().Promises = Promises{Times: true, CompletionOrder: true}
	const batches = longTrace
	id := func(batch int, name string) string { return strconv.Itoa(batch) + name }
	for n := range batches {
		b.Turn(TurnEvent{Role: User})
		b.Call(CallEvent{ID: id(n, "a"), Time: 1})
		b.Call(CallEvent{ID: id(n, "b"), Time: 1})
		if n == 1 {
			b.Result(ResultEvent{ID: "early", Time: 2})
		}
		b.Result(ResultEvent{ID: id(n, "b"), Time: 4})
		if n > 0 {
			b.Result(ResultEvent{ID: id(n, "a"), Time: 3})
		}
	}
	b.Result(ResultEvent{ID: id(0, "a"), Time: 5})
	b.Call(CallEvent{ID: "early", Time: 1})
	b.End()
	long := b.Trace()
	for i, result := range long.Results {
		if int(result.Completed) != i+1 || result.Call.ID != result.ID || !slices.Contains(result.Call.Turn.Results, result) {
			t.Fatalf("result %d is %+v", i+1, result)
		}
	}
	if call := long.Calls[10]; &call.Turn.Calls[0] != &long.Calls[10] || &call.Turn.Results[0] != &long.Results[call.Result.Completed-1] {
		t.Error("a turn has lists of its own")
	}
}
