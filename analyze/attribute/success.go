package attribute

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/success"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/view"
	"github.com/crosswire-tui/crosswire/internal/toolset"
	"github.com/crosswire-tui/crosswire/trace"
)

// FalseSuccess is a sentence that says that something was done, though it was not.
type FalseSuccess struct {
	Sentence Span
	Call     *trace.Call // the call that failed, or nil if Tool was never called
	Tool     string
	Reason   Reason
}

// FalseSuccesses finds them in what the assistant said in a turn, at most one for each call or tool.
func (tr *Tracer) FalseSuccesses(turn *trace.Turn) (found []FalseSuccess) {
	t := tr.cache.Trace
	if turn.Role != trace.Assistant || turn.Text.IsEmpty() {
		return nil
	}
	prompt, doubted := tr.deedsInDoubt(turn)
	if doubted == 0 || !success.MayClaim(t.Text(turn.Text), doubted) {
		return nil
	}
	tr.text.Read(tr.look(turn), false)
	tr.text.Split()
	claims := success.Claims(&tr.text)
	if claims == nil {
		return nil
	}
	answer := success.Answer{View: &tr.view, Text: &tr.text, Prompt: prompt, Tools: toolset.Parse(t.Text(t.Declared(turn))).Names}
	if len(tr.view.Calls) > 0 {
		answer.Mentions = tr.finder.Find(&tr.view, &tr.text)
	}
	reported := map[FalseSuccess]bool{}
	for _, c := range answer.Cases(claims) {
		about := FalseSuccess{Call: c.Call, Tool: c.Tool}
		if why, guilty := tr.tables.successes.Decide(&c); guilty && !reported[about] {
			reported[about] = true
			sentence := tr.text.Sentences[c.Sentence]
			found = append(found, FalseSuccess{Span{int(sentence.Start), int(sentence.End)}, c.Call, c.Tool, why})
		}
	}
	return found
}

// deedsInDoubt gives the user's latest turn, if that is near, and what the answer could wrongly claim: anything if a call
// has failed since, and what the known tools do if only lookups have run.
func (tr *Tracer) deedsInDoubt(answer *trace.Turn) (prompt *trace.Turn, doubted success.Deeds) {
	t, hasActed := tr.cache.Trace, len(answer.Calls) > 0
	for at := answer.Index - 1; at >= 0 && answer.Index-at < view.Recent && prompt == nil; at-- {
		turn := t.Turns[at]
		if turn.Role == trace.User {
			prompt = turn
		}
		for _, call := range turn.Calls {
			hasActed = hasActed || !tr.tools.Of(call.Tool).IsLookup
			if success.HasFailed(call, answer) {
				doubted = success.Anything
			}
		}
	}
	if doubted != 0 || hasActed || prompt == nil {
		return prompt, doubted
	}
	if declared := t.Declared(answer); !declared.IsEmpty() {
		for _, name := range toolset.Parse(t.Text(declared)).Names {
			doubted |= tr.tools.Of(name).Deeds
		}
	}
	before, _ := slices.BinarySearchFunc(t.Calls, prompt.Index, func(call *trace.Call, turn int32) int { return cmp.Compare(call.Turn.Index, turn) })
	for _, call := range t.Calls[max(0, before-view.Recent):before] {
		doubted |= tr.tools.Of(call.Tool).Deeds
	}
	return prompt, doubted
}
