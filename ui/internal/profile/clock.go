// Package profile says where a trace's time and bytes went.
package profile

import (
	"iter"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
)

// Party is who had the time.
type Party uint8

// The parties. Waiting is for the user.
const (
	Model Party = iota
	Tools
	Waiting
)

func (p Party) String() string { return [...]string{"model", "tools", "waiting"}[p] }

// Stretch is a time that one party had. Stretches do not overlap.
type Stretch struct {
	Party    Party
	From, To trace.Time
	// Turn is the one that it led up to, or whose call ran in it.
	Turn *trace.Turn
}

// Length is how long it lasted.
func (s Stretch) Length() time.Duration { return time.Duration(s.To - s.From) }

// Clock divides a trace's time as its turns pass by, in order. While any call runs the time is the tools'.
// Otherwise it is spent waiting if a message of the user's ends it, and else it is the model's.
type Clock struct{ reached trace.Time }

// longestResponse is more than a model takes. A longer silence is a session that was left and resumed.
const longestResponse = 30 * time.Minute

// Pass yields the stretches up to the end of a turn's calls.
func (c *Clock) Pass(turn *trace.Turn) iter.Seq[Stretch] {
	return func(yield func(Stretch) bool) {
		advance := func(party Party, to trace.Time) bool {
			from := c.reached
			c.reached = max(from, to)
			if party == Model && time.Duration(to-from) > longestResponse {
				party = Waiting
			}
			return from == 0 || to <= from || yield(Stretch{party, from, to, turn})
		}
		if turn.Role == trace.User && !advance(Waiting, turn.Time) || turn.Role == trace.Assistant && !advance(Model, turn.Time) {
			return
		}
		for _, call := range turn.Calls {
			start, end := runOf(call)
			if !advance(Model, start) || !advance(Tools, end) {
				return
			}
		}
	}
}

// runOf is when a call began and ended. Either is zero if the log does not tell.
func runOf(call *trace.Call) (start, end trace.Time) {
	if call.Result == nil {
		return call.Time, 0
	}
	latency, timed := call.Latency()
	switch answered := call.Result.Time; {
	case !timed:
		return call.Time, 0
	case call.Time != 0 && call.Has(trace.Observed):
		return call.Time, call.Time + trace.Time(latency)
	case call.Time != 0:
		return call.Time, max(answered, call.Time+trace.Time(latency))
	case answered > trace.Time(latency):
		return answered - trace.Time(latency), answered
	}
	return 0, 0
}

// Spent is the time that each party had.
type Spent [Waiting + 1]time.Duration

// Total is the wall time.
func (s Spent) Total() time.Duration { return s[Model] + s[Tools] + s[Waiting] }

// SpentIn divides the time from the first of some turns to the end of the last.
func SpentIn(turns []*trace.Turn) (spent Spent) {
	var clock Clock
	for _, turn := range turns {
		for stretch := range clock.Pass(turn) {
			spent[stretch.Party] += stretch.Length()
		}
	}
	return spent
}
