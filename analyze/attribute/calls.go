package attribute

import (
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/echo"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/mixed"
	"github.com/crosswire-tui/crosswire/trace"
)

// Swap is a result whose payload answers the arguments of another call than its own.
type Swap struct {
	Call   *trace.Call // the call that the result is paired with
	Source *trace.Call // the call that it answers
	Echo   string      // the argument of Source that it repeats
	Mixup  Mixup
	Reason Reason
}

// Swaps finds the results of a batch that belong to a sibling, in it or in an earlier turn.
func (tr *Tracer) Swaps(turn *trace.Turn) (swaps []Swap) {
	tr.cache.Trim()
	cases := echo.Cases(&tr.cache, turn)
	if len(cases) == 0 {
		return nil
	}
	moves := mixups{}
	for _, c := range cases {
		moves.add(c.Call, c.Source)
		if c.SourcesSource != nil {
			moves.add(c.Source, c.SourcesSource)
		}
	}
	for i, c := range cases {
		why, guilty := tr.tables.payloads.Decide(&cases[i])
		if !guilty {
			continue
		}
		swap := Swap{c.Call, c.Source, strings.Clone(c.Value), moves.cycle(c.Call, c.Source), why}
		if c.Call.Result.Pairing != trace.ByID && c.Source.Turn == turn {
			swap.Mixup = ByPosition
		}
		swaps = append(swaps, swap)
	}
	return swaps
}

// Graft is a call that names one call's subject, and passes an identifier from a sibling's result.
type Graft struct {
	Call    *trace.Call
	Subject *trace.Call // the earlier call that Name was the argument of
	Source  *trace.Call // its sibling, whose result holds Value
	Name    string
	Key     string
	Value   string
	Reason  Reason
}

// Grafts finds the calls of a turn whose arguments mix two results.
func (tr *Tracer) Grafts(turn *trace.Turn) (grafts []Graft) {
	tr.cache.Trim()
	for _, c := range mixed.Cases(&tr.cache, turn) {
		isReported := len(grafts) > 0 && grafts[len(grafts)-1].Call == c.Call
		if why, guilty := tr.tables.arguments.Decide(&c); guilty && !isReported {
			grafts = append(grafts, Graft{c.Call, c.Subject, c.Source, strings.Clone(c.Name), strings.Clone(c.Passed.Key), strings.Clone(c.Passed.Value), why})
		}
	}
	return grafts
}
