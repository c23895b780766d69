package format

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/trace"
)

// The news of a request start with the echo: the client's copy of the last response.

// isEchoedBy reports whether messages start with a copy of the thread's last response.
func (th *thread) isEchoedBy(messages []outlined) bool {
	if len(th.replied) == 0 && th.replyText == "" {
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
		if !th.awaitsResults() && strings.Contains(m.text.text(), th.replyText) {
			return true
		}
		referred = referred || m.refersBack
	}
	return false
}

// isLooselyEchoedBy allows for a client that replaces the IDs of calls, and for
// one that respells or drops an answer when the history before it is unmistakable.
func (th *thread) isLooselyEchoedBy(messages []outlined) bool {
	if !th.awaitsResults() {
		return len(messages) > 0 && isUniqueID(th.anchor)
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
func (th *thread) isRespelledBy(history []outlined) bool {
	at := th.count - 1
	if at < 1 || at >= len(history)-1 || !th.awaitsResults() || len(history[at].calls) != len(th.replied) {
		return false
	}
	taken := map[*trace.Call]bool{}
	for i := range history[at].calls {
		resent := &history[at].calls[i]
		call := th.alike(resent, taken)
		if call == nil || call.ID != "" && resent.id != "" {
			return false
		}
		taken[call] = true
	}
	return true
}

func (th *thread) awaitsResults() bool {
	return slices.ContainsFunc(th.replied, func(call *trace.Call) bool { return !call.Has(trace.ProviderRun) })
}

// repliedCall is the call of the last response that has the ID, or nil.
func (th *thread) repliedCall(id string) *trace.Call {
	if call := th.Find(id, false); call != nil && len(th.replied) > 0 && call.Issued >= th.replied[0].Issued {
		return call
	}
	return nil
}

// original is the call of the last response that a resent call copies. Clients
// add and drop IDs, so without one on both sides a call is known by its tool and place.
func (th *thread) original(resent *part, taken map[*trace.Call]bool) *trace.Call {
	if call := th.repliedCall(resent.id); call != nil && !call.Has(trace.SharedID) && !taken[call] {
		return call
	}
	for _, call := range th.replied[min(len(taken), len(th.replied)):] {
		if !taken[call] && (call.ID == resent.id || (call.ID == "" || resent.id == "") && call.Tool == resent.tool) {
			return call
		}
	}
	return nil
}

// alike is the next call of the last response, if it has a resent call's tool and arguments.
func (th *thread) alike(resent *part, taken map[*trace.Call]bool) *trace.Call {
	for _, call := range th.replied[min(len(taken), len(th.replied)):] {
		if taken[call] || call.Has(trace.ProviderRun) {
			continue
		}
		if call.Tool == resent.tool && sameArguments(th.Trace().Text(call.Arguments), resent.body.text()) {
			return call
		}
		break
	}
	return nil
}

// appendNews adds a history from the message at index from, without the echo.
func (th *thread) appendNews(d *dialect, o outline, from int) {
	messages, taken := o.messages, map[*trace.Call]bool{}
	echoing := len(th.replied) > 0 || th.replyText != ""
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
				th.excuseDropped(taken)
			}
			echoing = false
			th.append(th.decode(d, m.value), at)
		}
	}
	th.count = len(messages)
}

// excuseDropped excuses the provider's own calls that the client left out of its copy of the response.
func (th *thread) excuseDropped(taken map[*trace.Call]bool) {
	th.excuse(slices.DeleteFunc(slices.Clone(th.replied), func(call *trace.Call) bool { return taken[call] || !call.Has(trace.ProviderRun) }))
}

func (th *thread) isLateEcho(resent *part, taken map[*trace.Call]bool) bool {
	call := th.original(resent, taken)
	return call != nil && call.Result == nil && (isUniqueID(call.ID) || call == th.alike(resent, taken))
}

// isProvidersResult reports whether a message is a result that the last response held itself.
func (th *thread) isProvidersResult(m *outlined) bool {
	call := th.repliedCall(m.result)
	return m.provided || call != nil && call.Result != nil
}

func (th *thread) readEcho(o outline, at int, taken map[*trace.Call]bool) {
	m := &o.messages[at]
	for i := range m.calls {
		p := &m.calls[i]
		place, call := within(placeOf(m.value, at), p.at), th.original(p, taken)
		// A new ID is harmless only if the result has it too.
		if call == nil && o.sound {
			if call = th.alike(p, taken); call != nil && p.id != "" {
				if th.renamed == nil {
					th.renamed = map[string]string{}
				}
				th.renamed[strings.Clone(p.id)] = call.ID
			}
		}
		if call != nil {
			taken[call] = true
			th.Name(call, p.id)
			th.compare(call, p, place)
		} else if p.traits&trace.ProviderRun == 0 {
			th.issue(p, place, 0, "")
		}
	}
}
