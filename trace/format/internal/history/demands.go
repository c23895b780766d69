package history

import (
	"slices"

	"github.com/crosswire-tui/crosswire/internal/provider"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// noteProvider finds whom an exchange is with. A request's model may be only in its response.
func (th *Thread) noteProvider(x *message.Exchange) {
	if x.Model == "" && th.Trace().Provider != "" || !th.dialect.IsAPI {
		return
	}
	name := ""
	if p := provider.Of(th.dialect.Name, x.Model); p != nil {
		name = p.Name
	}
	th.SendTo(name)
}

// markReasoned marks the calls of a response that came with reasoning which its provider wants back.
func (th *Thread) markReasoned(m *message.Message) {
	p := provider.Named(th.Trace().Provider)
	wanted := p != nil && p.Reasoning != ""
	for i := range m.Parts {
		switch part := &m.Parts[i]; {
		case part.Kind != message.CallPart:
		case !wanted || part.Traits&trace.ProviderRun != 0:
			part.Traits &^= trace.Reasoned
		case !p.SignsCalls && m.HasReasoning():
			part.Traits |= trace.Reasoned
		}
	}
}

// checkReasoning looks at the first copy of a call that a request sends back, which is in the message at an index.
func (th *Thread) checkReasoning(call *trace.Call, resent *message.Part, o outline, at int, place trace.Place) {
	p := provider.Named(th.Trace().Provider)
	if !call.Has(trace.Reasoned) || p == nil || p.Reasoning == "" || resent.Traits&trace.Reasoned != 0 {
		return
	}
	// Providers want it only until the user speaks again.
	if o.withoutReasoning || slices.ContainsFunc(o.messages[at:], outlineEntry.isPrompt) {
		return
	}
	// A response may be resent as several messages, and call by call with their results.
	for i := at; i >= 0 && !p.SignsCalls && !o.messages[i].isPrompt(); i-- {
		m := &o.messages[i]
		isOfEarlierResponse := i < at && len(m.calls) > 0 && th.repliedCall(m.calls[0].ID) == nil
		if isOfEarlierResponse {
			break
		}
		if m.reasons {
			return
		}
	}
	th.DropReasoning(call, place)
}
