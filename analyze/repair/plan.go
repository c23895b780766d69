package repair

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze"
	"github.com/crosswire-tui/crosswire/internal/plain"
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
	orphans  map[*trace.Turn][]*analyze.Finding
	faulty   map[*trace.Turn]bool  // it has an error or a warning
	obstacle error                 // why the whole trace was left alone
	reasons  map[*trace.Turn]error // why a batch was

	changes, refused []Remark
}

func newPlan(t *trace.Trace, findings []*analyze.Finding, o Options, editor *edit.Editor) *plan {
	p := &plan{
		Options: o, trace: t, editor: editor, findings: findings,
		missing: map[*trace.Call]bool{}, restored: map[*trace.Call]*trace.Result{}, orphans: map[*trace.Turn][]*analyze.Finding{},
		faulty: map[*trace.Turn]bool{}, reasons: map[*trace.Turn]error{},
	}
	for _, f := range findings {
		if f.Rule.Severity > analyze.Note {
			p.faulty[f.Turn] = true
		}
		switch f.Rule.Remedy {
		case analyze.AddResult:
			p.missing[f.Call] = true
		case analyze.RemoveOrphan:
			p.orphans[f.Turn] = append(p.orphans[f.Turn], f)
		}
	}
	return p
}

func name(call *trace.Call) string {
	return fmt.Sprintf("call %d (%s, ID %q)", call.Issued, plain.Excerpt(call.Tool, 40), plain.Excerpt(call.ID, 60))
}

func remark(at trace.Place, text string) Remark { return Remark{int(at.Line), text} }

// carryOut makes the changes, unless there is a reason to withhold them all.
func (p *plan) carryOut(withheld error) {
	isAsked := p.Order || p.Anchor || p.Open
	lacksID := slices.Contains(edit.Formats(), p.trace.Format) && slices.ContainsFunc(p.trace.Results, lacksItsID)
	if !isAsked && !lacksID && len(p.faulty) == 0 && !slices.ContainsFunc(p.trace.Calls, isOpen) {
		return
	}
	p.obstacle = cmp.Or(withheld, p.editor.Obstacle(p.trace))
	if p.obstacle != nil {
		if isAsked || lacksID && len(p.faulty) == 0 {
			p.refused = append(p.refused, Remark{p.trace.Line, p.obstacle.Error()})
		}
		return
	}
	for _, turn := range p.trace.Turns {
		if !turn.Rewound {
			p.mendBatch(turn)
		}
	}
}

// refuse notes why a change was not made, if there is a reason. The batch's findings give it, or else a remark of its own.
func (p *plan) refuse(turn *trace.Turn, reason error) {
	if reason == nil || p.reasons[turn] != nil {
		return
	}
	p.reasons[turn] = reason
	if !p.faulty[turn] {
		p.refused = append(p.refused, remark(turn.Place, "a batch cannot be changed: "+reason.Error()))
	}
}

func (p *plan) mendBatch(turn *trace.Turn) {
	if doubt := doubtAboutIDs(turn); doubt != nil {
		p.reasons[turn] = doubt
		return
	}
	strays, orphanErr := p.matchOrphans(turn)
	kept, duplicates, duplicateErr := p.chooseResults(turn)
	p.refuse(turn, cmp.Or(orphanErr, duplicateErr))
	if p.reasons[turn] == nil {
		p.refuse(turn, p.answer(turn, kept))
	}
	if p.reasons[turn] != nil {
		return // Nothing is removed from a batch that is not answered in full: it may be the answer.
	}
	for _, result := range strays {
		p.remove(turn, result, fmt.Sprintf("removed the result for the ID %q, which no call has", plain.Excerpt(result.ID, 60)))
	}
	for _, result := range duplicates {
		p.remove(turn, result, "removed one of two results for "+name(result.Call))
	}
}

func (p *plan) remove(turn *trace.Turn, result *trace.Result, what string) {
	err := p.editor.Remove(p.trace, result)
	if err == nil {
		p.changes = append(p.changes, remark(result.Place, what))
	}
	p.refuse(turn, err)
}

func (p *plan) answer(turn *trace.Turn, kept map[*trace.Call]*trace.Result) error {
	batch := edit.Batch{Turn: turn}
	var changes []Remark
	for _, call := range turn.Calls {
		if call.Has(trace.ProviderRun) {
			continue
		}
		if reply, needed := p.replyTo(call, cmp.Or(kept[call], p.restored[call]), &changes); needed {
			batch.Replies = append(batch.Replies, reply)
			batch.Gather = batch.Gather || reply.Result != nil && mustMove(reply.Result)
		}
	}
	switch {
	case slices.IsSortedFunc(batch.Replies, byPosition):
	case p.Order:
		batch.Gather = true
		changes = append(changes, remark(turn.Calls[0].Place, fmt.Sprintf("put the results of calls %d to %d in call order", turn.Calls[0].Issued, turn.Calls[len(turn.Calls)-1].Issued)))
	default:
		slices.SortStableFunc(batch.Replies, byPosition)
	}
	if changes == nil {
		return nil
	}
	err := p.editor.Answer(p.trace, batch)
	if err == nil {
		p.changes = append(p.changes, changes...)
	}
	return err
}

// mustMove reports a result that is not directly after its batch. One that text follows too soon is there already.
func mustMove(result *trace.Result) bool {
	return result.Placement != trace.InPlace && result.Placement != trace.BeforeText
}

// lacksItsID reports a result that the provider cannot pair, though no rule minds: only one call can be its own.
func lacksItsID(result *trace.Result) bool {
	call := result.Call
	return call != nil && call.ID != "" && result.ID != call.ID && !call.Has(trace.ProviderRun)
}

// isOpen reports a call that the client has yet to answer, though the conversation did not go on without it.
func isOpen(call *trace.Call) bool {
	return call.Result == nil && call.Status() != trace.Missing && !call.Has(trace.ProviderRun) && !call.Turn.Rewound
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
	reply = edit.Reply{Call: call, Result: result, Failure: noResult}
	note := func(at trace.Place, text string) { *changes = append(*changes, remark(at, text)) }
	switch {
	case result == nil && (p.missing[call] || p.Open && isOpen(call) && !call.Has(trace.Deferred)):
		if err := p.editor.CheckFailure(p.trace, call); err != nil {
			p.refuse(call.Turn, err)
			return reply, false
		}
		note(call.Place, "added an error result for "+name(call))
		reply.Anchor = p.anchors(call, nil)
		return reply, true
	case result == nil:
		return reply, false
	case result.ID != call.ID:
		note(result.Place, fmt.Sprintf("restored the ID of %s, in place of %q", name(call), plain.Excerpt(result.ID, 60)))
	}
	if mustMove(result) {
		note(result.Place, "moved the result of "+name(call)+" to directly after its batch")
	}
	reply.Anchor = p.anchors(call, result)
	if reply.Anchor {
		note(result.Place, "echoed the arguments in the result of "+name(call))
	}
	return reply, true
}

// anchors decides whether a result gets an anchor, and leaves a remark if it should and cannot.
func (p *plan) anchors(call *trace.Call, result *trace.Result) bool {
	if !p.Anchor || result != nil && edit.IsAnchored(p.trace.Text(result.Payload)) {
		return false
	}
	err := p.editor.CheckAnchor(p.trace, call, result)
	if err != nil {
		p.refused = append(p.refused, remark(call.Place, fmt.Sprintf("the result of %s cannot be anchored: %v", name(call), err)))
	}
	return err == nil
}
