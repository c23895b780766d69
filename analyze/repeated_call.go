package analyze

import (
	"fmt"
	"hash/maphash"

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
		earlier := p.repeats.earlier(t, call, &p.scratch)
		if earlier == nil || earlier.Turn.Rewound {
			continue
		}
		p.report(Finding{Place: call.Place, Call: call, SourceCall: earlier}, func() Explanation {
			return Explanation{
				Message:  fmt.Sprintf("The tool and arguments of call %d are repeated by %s.", earlier.Issued, nameCall(t, call)),
				Evidence: []Evidence{callEvidence(t, earlier), callEvidence(t, call)},
				Cause:    "The model is polling, is in a loop, or did not see the first result.",
			}
		})
	}
}

// repeatWindow is how many distinct calls back a repeat is sure to be seen. It bounds memory.
const repeatWindow = 10_000

// repeats remembers the calls since the last failure, by a hash of tool and arguments.
type repeats struct {
	calls, results int // how many of each have been looked at
	recent, older  map[uint64]*trace.Call
	found          map[*trace.Call]*trace.Call
	spelling       []byte
}

var repeatSeed = maphash.MakeSeed()

// earlier is the call that call repeats, or nil.
func (r *repeats) earlier(t *trace.Trace, call *trace.Call, scratch *tape.Doc) *trace.Call {
	if r.recent == nil {
		r.recent, r.found = map[uint64]*trace.Call{}, map[*trace.Call]*trace.Call{}
	}
	for ; r.calls < int(call.Issued); r.calls++ {
		next := t.Calls[r.calls]
		for ; r.results < int(next.Turn.ResultsBefore); r.results++ {
			if t.Results[r.results].Status != trace.OK && len(r.recent) > 0 {
				r.recent, r.older = map[uint64]*trace.Call{}, nil
			}
		}
		key := r.hash(t, next, scratch)
		previous := r.recent[key]
		if previous == nil {
			previous = r.older[key]
		}
		if previous != nil && (previous.Turn == next.Turn || answeredBefore(previous, next.Turn)) {
			r.found[next] = previous
		}
		if len(r.recent) == repeatWindow {
			r.recent, r.older = map[uint64]*trace.Call{}, r.recent
		}
		r.recent[key] = next
	}
	return r.found[call]
}

func answeredBefore(call *trace.Call, turn *trace.Turn) bool {
	return call.Result != nil && call.Result.Completed <= turn.ResultsBefore
}

func (r *repeats) hash(t *trace.Trace, call *trace.Call, scratch *tape.Doc) uint64 {
	// Long arguments are file contents, which nobody respells: hash them as they are.
	const respelled = 512
	text := t.Text(call.Arguments)
	tool := maphash.String(repeatSeed, call.Tool) * 31
	if len(text) <= respelled {
		if end, err := scratch.ParsePrefix(text); err == nil && tape.SkipSpace(text, end) == len(text) {
			r.spelling = scratch.Root().AppendCanonical(r.spelling[:0])
			return tool + maphash.Bytes(repeatSeed, r.spelling)
		}
	}
	return tool + maphash.String(repeatSeed, text)
}
