package view

import (
	"iter"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	// Recent is how many calls back a turn looks, beyond those made since the last answer.
	Recent = 48
	// recentTurns is how long a batch larger than that stays in view as a whole.
	recentTurns = 8
	mostInView  = 100_000
)

// Family numbers the calls of one tool.
type Family int32

// Singles is the family of the calls that are the only ones of their tool.
const Singles Family = 0

// Seen is a call as one answer sees it.
type Seen struct {
	*Call
	Family Family
	// Answered reports that its result had come, and Fresh that no other answer has come since.
	Answered, Fresh bool
}

// Failed includes a call that has no result.
func (s *Seen) Failed() bool { return !s.Answered || s.Result.Status != trace.OK }

// IsBrief reports a result that an answer is likely to give whole, or none.
func (s *Seen) IsBrief() bool { return !s.Answered || s.Result.Payload.Size() <= fact.Brief }

// HasDocument is IsDocument for a call that may have no result.
func (s *Seen) HasDocument() bool { return s.Answered && s.IsDocument() }

// View is the calls that an answer may speak of. Its memory is reused.
type View struct {
	Trace  *trace.Trace
	Turn   *trace.Turn
	Answer string // valid until the next Look
	Calls  []Seen // in issue order
	Sizes  []int  // of the families

	text   buffer
	firsts []int // the first call of each tool
}

// Look fills the view for a turn.
func (v *View) Look(cache *Cache, turn *trace.Turn) {
	clear(v.Calls)
	v.Trace, v.Turn = cache.Trace, turn
	v.Calls, v.Sizes, v.firsts = v.Calls[:0], append(v.Sizes[:0], 0), v.firsts[:0]
	v.text = v.text[:0]
	v.Answer = v.text.head(v.Trace, turn.Text, math.MaxInt)
	calls, seenBefore := window(v.Trace, turn)
	for _, call := range calls {
		if call.Turn.Rewound {
			continue
		}
		result := ResultBefore(call, turn)
		fresh := result != nil && result.Completed > seenBefore || call.Turn.ResultsBefore >= seenBefore
		family := v.join(call.Tool)
		v.Calls = append(v.Calls, Seen{cache.Of(call), family, result != nil, fresh})
	}
}

// join counts the next call in its family. The second call of a tool starts one for both.
func (v *View) join(tool string) Family {
	const mostTools = 256
	at := slices.IndexFunc(v.firsts, func(call int) bool { return v.Calls[call].Tool == tool })
	if at < 0 {
		if len(v.firsts) < mostTools {
			v.firsts = append(v.firsts, len(v.Calls))
		}
		v.Sizes[Singles]++
		return Singles
	}
	first := &v.Calls[v.firsts[at]]
	if first.Family == Singles {
		v.Sizes[Singles]--
		first.Family, v.Sizes = Family(len(v.Sizes)), append(v.Sizes, 1)
	}
	v.Sizes[first.Family]++
	return first.Family
}

// IsRemark reports that the answer stands between two steps, as it goes on to call tools.
func (v *View) IsRemark() bool { return len(v.Turn.Calls) > 0 }

// window lists the calls that a turn may speak of, and counts the results that the answer before it had seen.
func window(t *trace.Trace, turn *trace.Turn) (calls []*trace.Call, seenBefore int32) {
	var first, last *trace.Call
	count, answered := 0, false
	for back := range int(turn.Index) {
		earlier := t.Turns[int(turn.Index)-1-back]
		n := len(earlier.Calls)
		if last == nil && n > 0 {
			last = earlier.Calls[n-1]
		}
		if answered && back >= recentTurns {
			n = min(n, Recent-count)
		}
		if n > 0 {
			first = earlier.Calls[len(earlier.Calls)-n]
			count += n
		}
		if !answered && earlier.IsAnswer() {
			answered, seenBefore = true, earlier.ResultsBefore
		}
		if answered && (count >= Recent || back > 4*Recent) || count >= mostInView {
			break
		}
	}
	if first == nil || first.Issued > last.Issued {
		return nil, seenBefore
	}
	return t.Calls[first.Issued-1 : last.Issued], seenBefore
}

// Said yields what the user and the system said before a turn: the latest first, and then the opening.
func Said(t *trace.Trace, turn *trace.Turn) iter.Seq[string] {
	const budget, opening, reach = 128 << 10, 4, 8 * Recent
	return func(yield func(string) bool) {
		left := budget
		for i := turn.Index - 1; i >= 0; i-- {
			if i >= opening && (left <= 0 || turn.Index-i > reach) {
				i = opening - 1
			}
			earlier := t.Turns[i]
			if earlier.Role != trace.User && earlier.Role != trace.System {
				continue
			}
			left -= earlier.Text.Size()
			if !yield(t.Head(earlier.Text, budget)) {
				return
			}
		}
	}
}

// AreAskedAlike reports whether two calls are asked by the same key about different things.
func AreAskedAlike(a, b *Seen) bool {
	return len(a.Passed) > 0 && len(b.Passed) > 0 && a.Passed[0].Key == b.Passed[0].Key && !b.Passed.Pass(a.Passed[0].Value)
}
