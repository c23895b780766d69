package profile

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
)

// Profile sums up a trace. It is made some turns at a time, so that a long trace holds up no frame.
type Profile struct {
	// TimesOnly leaves out all but Spent and Longest. That is far quicker, as it reads nothing from the log.
	TimesOnly bool

	Spent Spent
	// Longest is the longest stretch of each party.
	Longest          [Waiting + 1]Stretch
	Slowest, Largest Top

	tools   map[string]*Tool
	repeats map[uint64]Repeat
	clock   Clock
	turns   int // how many are counted
}

// Tool is how the calls of one tool fared.
type Tool struct {
	Name                 string
	Calls, Failed, Bytes int
	// Time is the sum of the latencies that are known.
	Time time.Duration
}

// Repeat is the calls with one tool and the same arguments.
type Repeat struct {
	First *trace.Call
	Times int
}

// HasFailed reports a call whose tool gave an error or ran out of time.
func HasFailed(call *trace.Call) bool {
	status := call.Status()
	return status == trace.Error || status == trace.Timeout
}

// Advance counts about so many more turns and calls, and reports whether that was all of them.
func (p *Profile) Advance(t *trace.Trace, items int) (done bool) {
	for ; p.turns < len(t.Turns) && items > 0; p.turns++ {
		turn := t.Turns[p.turns]
		for stretch := range p.clock.Pass(turn) {
			p.Spent[stretch.Party] += stretch.Length()
			if stretch.Length() > p.Longest[stretch.Party].Length() {
				p.Longest[stretch.Party] = stretch
			}
		}
		items -= 1 + len(turn.Calls)
		if p.TimesOnly {
			continue
		}
		for _, call := range turn.Calls {
			p.count(t, call)
		}
	}
	return p.turns == len(t.Turns)
}

func (p *Profile) count(t *trace.Trace, call *trace.Call) {
	const listed = 10
	if p.tools == nil {
		p.tools, p.repeats = map[string]*Tool{}, map[uint64]Repeat{}
	}
	tool := p.tools[call.Tool]
	if tool == nil {
		tool = &Tool{Name: call.Tool}
		p.tools[call.Tool] = tool
	}
	tool.Calls++
	if HasFailed(call) {
		tool.Failed++
	}
	if latency, timed := call.Latency(); timed && !call.Result.AtMost {
		tool.Time += latency
		p.Slowest.Offer(call, int64(latency), listed)
	}
	if call.Result != nil && !call.Result.Payload.IsEmpty() {
		tool.Bytes += call.Result.Payload.Size()
		p.Largest.Offer(call, int64(call.Result.Payload.Size()), listed)
	}
	if !call.Has(trace.Unrecorded) {
		p.countRepeat(t, call)
	}
}

func (p *Profile) countRepeat(t *trace.Trace, call *trace.Call) {
	// Past this many different calls only those that are known are counted, which bounds the memory.
	const remembered = 1 << 15
	key := Likeness(t, call)
	if repeat, known := p.repeats[key]; known || len(p.repeats) < remembered {
		p.repeats[key] = Repeat{cmp.Or(repeat.First, call), repeat.Times + 1}
	}
}

var seed = maphash.MakeSeed()

// Likeness is the same for calls whose tool and arguments are spelled alike.
func Likeness(t *trace.Trace, call *trace.Call) uint64 {
	return maphash.Comparable(seed, [2]string{call.Tool, t.Text(call.Arguments.Escaped())})
}

// Tools lists the tools, the one that took most time first.
func (p *Profile) Tools() []*Tool {
	return slices.SortedFunc(maps.Values(p.tools), func(a, b *Tool) int {
		return cmp.Or(cmp.Compare(b.Time, a.Time), b.Calls-a.Calls, strings.Compare(a.Name, b.Name))
	})
}

// Repeats lists what was called more than once, the commonest first.
func (p *Profile) Repeats() (repeats []Repeat) {
	for _, repeat := range p.repeats {
		if repeat.Times > 1 {
			repeats = append(repeats, repeat)
		}
	}
	slices.SortFunc(repeats, func(a, b Repeat) int { return cmp.Or(b.Times-a.Times, cmp.Compare(a.First.Issued, b.First.Issued)) })
	return repeats
}

// Top is the calls that weigh most, the heaviest first.
type Top []Weighed

// Weighed is a call with its latency or size.
type Weighed struct {
	Call   *trace.Call
	Weight int64
}

// Offer lists a call if it is among so many of the heaviest. Of equals, the first to be offered stands first.
func (top *Top) Offer(call *trace.Call, weight int64, listed int) {
	list := *top
	if len(list) >= listed && weight <= list[listed-1].Weight {
		return
	}
	at, _ := slices.BinarySearchFunc(list, weight, func(w Weighed, weight int64) int { return cmp.Or(cmp.Compare(weight, w.Weight), -1) })
	*top = slices.Insert(list[:min(len(list), listed-1)], at, Weighed{call, weight})
}
