package analyze

import (
	"fmt"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var repeatedCall = &Rule{
	Name:     "repeated-call",
	Severity: Note,
	Summary:  "The same tool and arguments are called again with no error in between.",
	Fix:      "Nothing, if the call polls or its answer can change. Otherwise check that the first result reached the model.",
	check:    checkRepeats,
}

func checkRepeats(p *pass, turn *trace.Turn) {
	t := p.trace
	for _, call := range turn.Calls {
		if call.Has(trace.Unrecorded) {
			continue
		}
		earlier := p.repeats.earlier(t, call)
		if earlier == nil || earlier.Turn.Rewound {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, SourceCall: earlier}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("The tool and arguments of call %d are repeated by %s.", earlier.Issued, nameBriefly(call)),
				Evidence: []Evidence{callEvidence(t, earlier), callEvidence(t, call)},
				Cause:    "The model is polling, is in a loop, or did not see the first result.",
			}
		})
	}
}

// repeatWindow is how many distinct calls are remembered before the rule starts afresh. It bounds memory.
const repeatWindow = 8192

// repeats remembers the calls since the last failure, in a hash table that is quick to make and to clear.
type repeats struct {
	calls, results int // how many of each have been looked at
	slots          []repeatSlot
	used           int
	found          []int32 // by call, the issue number of the one that it repeats
}

type repeatSlot struct {
	hash   uint32
	issued int32
}

// earlier is the call that call repeats, or nil.
func (r *repeats) earlier(t *trace.Trace, call *trace.Call) *trace.Call {
	for ; r.calls < int(call.Issued); r.calls++ {
		next, failed := t.Calls[r.calls], false
		for ; r.results < int(next.Turn.ResultsBefore); r.results++ {
			failed = failed || t.Results[r.results].Status != trace.OK
		}
		if failed || r.used == repeatWindow {
			r.slots, r.used = nil, 0
		}
		if previous := r.swap(t, next); previous != nil && (previous.Turn == next.Turn || answeredBefore(previous, next.Turn)) {
			r.found = append(append(r.found, make([]int32, r.calls-len(r.found))...), previous.Issued)
		}
	}
	if at := int(call.Issued) - 1; at < len(r.found) && r.found[at] > 0 {
		return t.Calls[r.found[at]-1]
	}
	return nil
}

// swap remembers a call in place of the last that equals it, which it returns.
func (r *repeats) swap(t *trace.Trace, call *trace.Call) *trace.Call {
	// Arguments that differ only in their order share a hash, and each must be read to tell.
	const mostCompared = 4
	r.makeRoom()
	hash, compared := callHash(t, call), 0
	for i := hash; ; i++ {
		slot := &r.slots[i%uint32(len(r.slots))]
		if slot.issued == 0 {
			*slot, r.used = repeatSlot{hash, call.Issued}, r.used+1
			return nil
		}
		if slot.hash != hash {
			continue
		}
		other := t.Calls[slot.issued-1]
		if compared++; isSameCall(t, call, other) {
			slot.issued = call.Issued
			return other
		} else if compared == mostCompared {
			slot.issued = call.Issued
			return nil
		}
	}
}

func (r *repeats) makeRoom() {
	if 2*r.used < len(r.slots) {
		return
	}
	old := r.slots
	r.slots = make([]repeatSlot, max(16, 4*len(old)))
	for _, slot := range old {
		for i := slot.hash; slot.issued != 0; i++ {
			if free := &r.slots[i%uint32(len(r.slots))]; free.issued == 0 {
				*free = slot
				break
			}
		}
	}
}

func callHash(t *trace.Trace, call *trace.Call) uint32 {
	// Long arguments are file contents, which nobody respells: their length and start tell them apart.
	const respelled = 256
	hash := uint32(len(call.Tool))*31 + wordsHash(t.Head(call.Arguments.Escaped(), respelled))
	if size := call.Arguments.Size(); size > respelled {
		hash += uint32(size)
	}
	return hash
}

// wordsHash is the same for JSON in any spacing and order of keys.
func wordsHash(text string) uint32 {
	const basis, prime = 2166136261, 16777619
	sum, word := uint32(0), uint32(basis)
	for i := range len(text) {
		if b := text[i]; b > ',' && b != ':' && b != '\\' && b != '{' && b != '}' {
			word = (word ^ uint32(b)) * prime
		} else if word != basis {
			sum, word = sum+(word^word>>15), basis
		}
	}
	return sum + word
}

func isSameCall(t *trace.Trace, a, b *trace.Call) bool {
	if a.Tool != b.Tool {
		return false
	}
	first, second := t.Text(a.Arguments), t.Text(b.Arguments)
	return first == second || tape.Canonical(first) == tape.Canonical(second)
}

func answeredBefore(call *trace.Call, turn *trace.Turn) bool {
	return call.Result != nil && call.Result.Completed <= turn.ResultsBefore
}
