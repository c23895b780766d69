package repair

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/edit"
)

// noResult is all that is known. It must not say that the tool did not run: it may have.
const noResult = "Error: no result was recorded for this call. It may or may not have run."

// plan is the repair of one trace.
type plan struct {
	Options
	trace    *trace.Trace
	editor   *edit.Editor
	findings []*analyze.Finding
	missing  map[*trace.Call]bool
	restored map[*trace.Call]*trace.Result // orphans whose ID was mangled
	orphans  []*trace.Result               // the others
	reasons  map[*trace.Turn]string        // why a batch was left alone

	changes, open, refused []Remark
}

func newPlan(t *trace.Trace, o Options, editor *edit.Editor) *plan {
	p := &plan{
		Options: o, trace: t, editor: editor, findings: analyze.Check(t),
		missing: map[*trace.Call]bool{}, restored: map[*trace.Call]*trace.Result{}, reasons: map[*trace.Turn]string{},
	}
	for _, f := range p.findings {
		switch f.Rule.Name {
		case "missing-result":
			p.missing[f.Call] = true
		case "orphan-result":
			if meant := cmp.Or(p.callWithItemID(f), f.SourceCall); meant != nil && p.restored[meant] == nil {
				p.restored[meant] = f.Result
			} else {
				p.orphans = append(p.orphans, f.Result)
			}
		}
	}
	return p
}

// callWithItemID is the unanswered call whose own item has the ID that an orphan claims, or nil.
func (p *plan) callWithItemID(orphan *analyze.Finding) *trace.Call {
	const searched = 200
	for _, call := range orphan.Turn.Calls[:min(len(orphan.Turn.Calls), searched)] {
		if call.Result != nil || orphan.Result.ID == "" {
			continue
		}
		if item := tape.Parse(p.trace.Text(call.Place.Record)); item.Has("call_id") && item.Get("id").Str() == orphan.Result.ID {
			return call
		}
	}
	return nil
}

func name(call *trace.Call) string {
	return fmt.Sprintf("call %d (%s, ID %q)", call.Issued, plain.Excerpt(call.Tool, 40), plain.Excerpt(call.ID, 60))
}

func remark(at trace.Place, text string) Remark { return Remark{int(at.Line), text} }

func (p *plan) carryOut() {
	if reason := obstacle(p.trace); reason != "" {
		if p.Order || p.Anchor || p.Open {
			p.refused = append(p.refused, Remark{p.trace.Line, reason})
		}
		return
	}
	for _, orphan := range p.orphans {
		p.remove(orphan, fmt.Sprintf("removed the result for the ID %q, which no call has", plain.Excerpt(orphan.ID, 60)))
	}
	for _, turn := range p.trace.Turns {
		if len(turn.Calls) > 0 && !turn.Rewound && isCertain(turn) {
			p.answer(turn)
		}
	}
}

// isCertain reports that each call of a batch has an ID of its own, and each result a call that is no guess.
func isCertain(turn *trace.Turn) bool {
	return !slices.ContainsFunc(turn.Calls, func(c *trace.Call) bool { return c.ID == "" && !c.Has(trace.ProviderRun) || c.Has(trace.SharedID) }) &&
		!slices.ContainsFunc(turn.Results, func(r *trace.Result) bool { return r.Pairing == trace.Guessed })
}

func (p *plan) remove(result *trace.Result, what string) {
	if err := p.editor.Remove(p.trace, result); err != nil {
		p.refused = append(p.refused, remark(result.Place, "a result cannot be removed: "+err.Error()))
	} else {
		p.changes = append(p.changes, remark(result.Place, what))
	}
}

func (p *plan) answer(turn *trace.Turn) {
	batch, kept := edit.Batch{Turn: turn}, p.dropDuplicates(turn)
	var changes []Remark
	for _, call := range turn.Calls {
		if call.Has(trace.ProviderRun) {
			continue
		}
		if reply, needed := p.replyTo(call, cmp.Or(kept[call], p.restored[call]), &changes); needed {
			batch.Replies = append(batch.Replies, reply)
			batch.Gather = batch.Gather || reply.Result != nil && reply.Result.Placement != trace.InPlace
		}
	}
	if !slices.IsSortedFunc(batch.Replies, byPosition) {
		if batch.Gather = batch.Gather || p.Order; p.Order {
			changes = append(changes, remark(turn.Calls[0].Place, fmt.Sprintf("put the results of calls %d to %d in call order", turn.Calls[0].Issued, turn.Calls[len(turn.Calls)-1].Issued)))
		} else {
			slices.SortStableFunc(batch.Replies, byPosition)
		}
	}
	if changes == nil {
		return
	}
	if err := p.editor.Answer(p.trace, batch); err != nil {
		if p.reasons[turn] = err.Error(); !slices.ContainsFunc(p.findings, func(f *analyze.Finding) bool { return f.Turn == turn && f.Rule.Severity > analyze.Note }) {
			p.refused = append(p.refused, remark(turn.Place, "a batch cannot be changed: "+err.Error()))
		}
		return
	}
	p.changes = append(p.changes, changes...)
}

// byPosition orders replies as they stand in the file, which is what the model reads, and new ones last.
func byPosition(a, b edit.Reply) int {
	if a.Result == nil || b.Result == nil {
		return cmp.Compare(position(a), position(b))
	}
	return cmp.Or(cmp.Compare(position(a), position(b)), cmp.Compare(a.Result.Completed, b.Result.Completed))
}

func position(reply edit.Reply) int64 {
	if reply.Result == nil {
		return math.MaxInt64
	}
	offset, _ := reply.Result.Place.Record.Bounds()
	return offset
}

func (p *plan) replyTo(call *trace.Call, result *trace.Result, changes *[]Remark) (reply edit.Reply, needed bool) {
	reply = edit.Reply{Call: call, Result: result, Failure: noResult, Anchor: p.Anchor}
	note := func(at trace.Place, text string) { *changes = append(*changes, remark(at, text)) }
	switch {
	case result == nil && (p.missing[call] || p.Open && call.Status() != trace.Missing):
		note(call.Place, "added an error result for "+name(call))
		return reply, true
	case result == nil && call.Status() != trace.Missing:
		p.open = append(p.open, remark(call.Place, name(call)+" is still open, or was interrupted"))
		fallthrough
	case result == nil:
		return reply, false
	case result.ID != call.ID:
		note(result.Place, fmt.Sprintf("restored the ID of %s, in place of %q", name(call), plain.Excerpt(result.ID, 60)))
	}
	if result.Placement != trace.InPlace {
		note(result.Place, "moved the result of "+name(call)+" to directly after its batch")
	}
	if reply.Anchor = p.Anchor && !edit.IsAnchored(p.trace.Text(result.Payload)); reply.Anchor {
		note(result.Place, "echoed the arguments in the result of "+name(call))
	}
	return reply, true
}

// dropDuplicates keeps one result for each call: the first, unless it is a failure that a later one makes good,
// or a sibling has none. Then the IDs were mixed up, and the last result is the likeliest to be the call's own.
func (p *plan) dropDuplicates(turn *trace.Turn) map[*trace.Call]*trace.Result {
	kept := map[*trace.Call]*trace.Result{}
	mixedUp := slices.ContainsFunc(turn.Calls, func(c *trace.Call) bool { return p.missing[c] && p.restored[c] == nil })
	for _, result := range turn.Results {
		call, dropped := result.Call, result
		if call == nil {
			continue
		}
		earlier := kept[call]
		if earlier == nil || !call.Has(trace.ProviderRun) && (earlier.Status != trace.OK && result.Status == trace.OK ||
			mixedUp && p.trace.Text(earlier.Payload) != p.trace.Text(result.Payload) && turn.Calls[0] != call) {
			kept[call], dropped = result, earlier
		}
		if dropped != nil {
			p.remove(dropped, "removed one of two results for "+name(call))
		}
	}
	return kept
}
