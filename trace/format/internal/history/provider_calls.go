package history

import (
	"slices"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// requireProviderCalls expects a call for each result of a tool that the provider runs, in a history that the log has from its start.
func (th *Thread) requireProviderCalls(m *message.Message) {
	turns := th.Trace().Turns
	if len(turns) == 0 || turns[0].Role == trace.Assistant {
		return
	}
	for i := range m.Parts {
		m.Parts[i].Unseen = false
	}
}

// endProviderCalls follows a user's message. Anything in it but results ends the assistant's turn,
// which the provider refuses while a tool of its own is still open.
func (th *Thread) endProviderCalls() {
	t := th.Trace()
	last := len(t.Turns) - 1
	if last < 1 || t.Turns[last].Role != trace.User {
		return
	}
	answer := lastClientResult(t.Turns[last-1])
	for _, call := range t.Calls[th.callsBeforePrompt:] {
		switch {
		case !call.Has(trace.ProviderRun) || call.Has(trace.Deferred) || call.Status() != trace.Pending:
		case answer == nil:
			th.Settle(call, trace.Missing)
		case answer.Placement == trace.InPlace:
			answer.Placement = trace.BeforeText
		}
	}
	th.callsBeforePrompt = len(t.Calls)
}

func lastClientResult(turn *trace.Turn) *trace.Result {
	for _, result := range slices.Backward(turn.Results) {
		if result.Call != nil && !result.Call.Has(trace.ProviderRun) {
			return result
		}
	}
	return nil
}
