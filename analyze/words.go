package analyze

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/trace"
)

const (
	excerptLength = 100
	nameLength    = 40
)

// nameCall names a call as "call 2 (get_weather Oslo)".
func nameCall(t *trace.Trace, call *trace.Call) string {
	// A few neighbours are enough to tell which arguments differ, and keep a huge batch linear.
	const reach = 4
	batch := call.Turn.Calls
	at := int(call.Issued - batch[0].Issued)
	from := max(0, at-reach)
	arguments := t.Labels(batch[from:min(len(batch), at+reach)])[at-from]
	name := plain.Excerpt(cmp.Or(call.Tool, "no tool name"), nameLength) + " " + plain.Excerpt(arguments, nameLength)
	return fmt.Sprintf("call %d (%s)", call.Issued, plain.Line(name))
}

// nameBriefly is for notes, which a long log has thousands of.
func nameBriefly(call *trace.Call) string {
	return fmt.Sprintf("call %d (%s)", call.Issued, plain.Excerpt(call.Tool, nameLength))
}

// quoteID spells an ID as its log does: a number has no quotes.
func quoteID(id string, numeric bool) string {
	if id = plain.Excerpt(id, excerptLength); numeric {
		return id
	}
	return `"` + id + `"`
}

func callID(call *trace.Call) string { return quoteID(call.ID, call.Has(trace.NumericID)) }

func excerpt(t *trace.Trace, text trace.Span) string {
	return cmp.Or(plain.Excerpt(t.Head(text, 8*excerptLength), excerptLength), "(empty)")
}

func callEvidence(t *trace.Trace, call *trace.Call) Evidence {
	text := plain.Excerpt(call.Tool, nameLength) + " " + excerpt(t, call.Arguments)
	return Evidence{call.Place, fmt.Sprintf("call %d", call.Issued), text}
}

func resultEvidence(t *trace.Trace, result *trace.Result) Evidence {
	name := "result"
	if result.Call != nil {
		name = fmt.Sprintf("result of %d", result.Call.Issued)
	}
	return Evidence{result.Place, name, excerpt(t, result.Payload)}
}

func turnEvidence(t *trace.Trace, turn *trace.Turn) Evidence {
	if turn.Text.IsEmpty() && len(turn.Calls) > 0 {
		return callEvidence(t, turn.Calls[0])
	}
	return Evidence{turn.Place, turn.Role.String(), excerpt(t, turn.Text)}
}

// nextMessage is the first message or response after a turn, or nil.
func nextMessage(t *trace.Trace, turn *trace.Turn) *trace.Turn {
	later := t.Turns[turn.Index+1:]
	at := slices.IndexFunc(later, func(next *trace.Turn) bool {
		return next.Role != trace.Tool && (next.Role != trace.System || t.Promises.Adjacent) &&
			(!t.Promises.Overlap || !next.Text.IsEmpty())
	})
	if at < 0 {
		return nil
	}
	return later[at]
}
