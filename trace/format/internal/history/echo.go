package history

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// What a request adds to the last one starts with the echo: the client's copy of the last response.

// hasReply reports whether the last request had a response that said or called anything.
func (th *Thread) hasReply() bool { return len(th.replied) > 0 || th.away.any || th.replyText != "" }

// isEchoedBy reports whether messages start with a copy of the thread's last response.
func (th *Thread) isEchoedBy(messages []outlineEntry) bool {
	if !th.hasReply() {
		return true
	}
	referred := false
	for _, m := range messages {
		if m.role != trace.Assistant {
			return referred && (!th.awaitsResults() || th.repliedCall(m.result) != nil)
		}
		for _, p := range m.calls {
			if th.original(&p, nil) != nil {
				return true
			}
		}
		if !th.awaitsResults() && strings.Contains(m.text.Text(), th.replyText) {
			return true
		}
		referred = referred || m.refersBack
	}
	return false
}

// isLooselyEchoedBy allows for a client that replaces the IDs of calls, and for
// one that respells or drops an answer when the history before it is unmistakable.
func (th *Thread) isLooselyEchoedBy(messages []outlineEntry) bool {
	if !th.awaitsResults() {
		return len(messages) > 0 && field.IsUniqueID(th.lastCallID)
	}
	for _, m := range messages {
		if m.role != trace.Assistant {
			break
		}
		if len(m.calls) > 0 {
			return th.alike(&m.calls[0], nil) != nil
		}
	}
	return false
}

// isRespelledBy is for a history that has changed and has no IDs to be known by.
// It must hold the calls of the last response, at that response's place.
func (th *Thread) isRespelledBy(history []outlineEntry) bool {
	at := th.count - 1
	isInside := at >= 1 && at < len(history)-1
	if !isInside || !th.awaitsResults() || len(history[at].calls) != len(th.replied) {
		return false
	}
	taken := map[*trace.Call]bool{}
	for i := range history[at].calls {
		resent := &history[at].calls[i]
		call := th.alike(resent, taken)
		if call == nil || call.ID != "" && resent.ID != "" {
			return false
		}
		taken[call] = true
	}
	return true
}

func (th *Thread) awaitsResults() bool {
	return slices.ContainsFunc(th.replied, func(call *trace.Call) bool { return !call.Has(trace.ProviderRun) })
}

// repliedCall is the call of the last response that has the ID, or nil.
func (th *Thread) repliedCall(id string) *trace.Call {
	if call := th.Find(id, false); call != nil && len(th.replied) > 0 && call.Issued >= th.replied[0].Issued {
		return call
	}
	return nil
}

// original is the call of the last response that a resent call copies. Clients
// add and drop IDs, so without one on both sides a call is known by its tool and place.
func (th *Thread) original(resent *message.Part, taken map[*trace.Call]bool) *trace.Call {
	if call := th.repliedCall(resent.ID); call != nil && !call.Has(trace.SharedID) && !taken[call] {
		return call
	}
	for _, call := range th.replied[min(len(taken), len(th.replied)):] {
		lacksID := call.ID == "" || resent.ID == ""
		isSame := call.ID == resent.ID || lacksID && call.Tool == resent.Tool
		if isSame && !taken[call] {
			return call
		}
	}
	return nil
}

// alike is the next call of the last response, if it has a resent call's tool and arguments.
func (th *Thread) alike(resent *message.Part, taken map[*trace.Call]bool) *trace.Call {
	for _, call := range th.replied[min(len(taken), len(th.replied)):] {
		if taken[call] || call.Has(trace.ProviderRun) {
			continue
		}
		if call.Tool == resent.Tool && sameArguments(th.Trace().Text(call.Arguments), resent.Body.Text()) {
			return call
		}
		break
	}
	return nil
}

// appendNew adds a history from the message at index from, without the echo.
func (th *Thread) appendNew(d *message.Dialect, o outline, from int) {
	messages, taken := o.messages, map[*trace.Call]bool{}
	echoing := th.hasReply()
	promises := &th.Trace().Promises
	defer func(promised bool) { promises.OneMessage = promised }(promises.OneMessage)
	for at := from; at < len(messages); at++ {
		m := &messages[at]
		switch {
		case echoing && m.role == trace.Assistant:
			th.readEcho(o, at, taken)
		case echoing && th.isProvidersResult(m):
		// Some clients resend a batch call by call, each with its result.
		case len(m.calls) > 0 && len(taken) > 0 && th.isLateEcho(&m.calls[0], taken):
			promises.OneMessage = false
			th.readEcho(o, at, taken)
		default:
			if echoing {
				th.deferDropped(taken)
			}
			echoing = false
			th.append(th.decode(d, m.value), at)
		}
	}
	th.count = len(messages)
}

// deferDropped expects no result for the provider's own calls that the client left out of its copy of the response.
func (th *Thread) deferDropped(taken map[*trace.Call]bool) {
	th.deferResults(slices.DeleteFunc(slices.Clone(th.replied), func(call *trace.Call) bool { return taken[call] || !call.Has(trace.ProviderRun) }))
}

func (th *Thread) isLateEcho(resent *message.Part, taken map[*trace.Call]bool) bool {
	call := th.original(resent, taken)
	if call == nil || call.Result != nil {
		return false
	}
	return field.IsUniqueID(call.ID) || call == th.alike(resent, taken)
}

// isProvidersResult reports whether a message is a result that the last response held itself.
func (th *Thread) isProvidersResult(m *outlineEntry) bool {
	call := th.repliedCall(m.result)
	return m.provided || call != nil && call.Result != nil
}

func (th *Thread) readEcho(o outline, at int, taken map[*trace.Call]bool) {
	m := &o.messages[at]
	for i := range m.calls {
		p := &m.calls[i]
		place, call := message.Within(message.PlaceAt(m.value, at), p.At), th.original(p, taken)
		// A new ID is harmless only if the result has it too.
		if call == nil && o.wellPaired {
			call = th.alike(p, taken)
			th.noteNewID(call, p.ID)
		}
		if call != nil {
			taken[call] = true
			th.Name(call, p.ID)
			th.compare(call, p, place)
			th.checkReasoning(call, p, o, at, place)
		} else if p.Traits&trace.ProviderRun == 0 {
			th.AddCall(p, place, 0, "")
		}
	}
}

func (th *Thread) noteNewID(call *trace.Call, id string) {
	if call == nil || id == "" {
		return
	}
	if th.renamed == nil {
		th.renamed = map[string]string{}
	}
	th.renamed[strings.Clone(id)] = call.ID
}
