package attribute

import (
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
	prompt, isInDoubt := lastPrompt(t, turn)
	if !isInDoubt || !success.MayClaim(t.Text(turn.Text)) {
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

// lastPrompt is the user's latest turn, if that is near. A claim is in doubt only if a call has failed since, or none was an action.
func lastPrompt(t *trace.Trace, answer *trace.Turn) (prompt *trace.Turn, isInDoubt bool) {
	hasFailed, hasActed := false, false
	for at := answer.Index - 1; at >= 0 && answer.Index-at < view.Recent; at-- {
		turn := t.Turns[at]
		if turn.Role == trace.User {
			return turn, hasFailed || !hasActed && len(answer.Calls) == 0
		}
		for _, call := range turn.Calls {
			hasFailed = hasFailed || success.HasFailed(call, answer)
			hasActed = hasActed || !success.IsLookup(call.Tool)
		}
	}
	return nil, hasFailed
}
