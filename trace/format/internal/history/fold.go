package history

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// A request log sends the whole history again with each request. Folding finds
// the thread that a request goes on from, and adds only what is new.

// lastExchange is what a thread remembers of its last exchange.
type lastExchange struct {
	history    uint64 // the hash of the last request's history
	lastCallID string // the ID of its last call, and
	sinceCall  int    // how many messages followed that call's
	awaiting   bool   // the request has no response yet
	replyID    string
	replyText  string // the start of the response's text
	replied    []*trace.Call
	away       repliedAway
	arguments  map[string]uint64 // by call ID, as last resent
	renamed    map[string]string // the response's IDs, by those that the client gave its calls
	prefixes   []uint64          // of a snapshot: the hash of each of its starts
}

// continuation is the thread that a history goes on from, and where its copy of the response, or else its new messages, start.
func (ts *Threads) continuation(o outline, key string) (*Thread, int) {
	if th, at := ts.extended(o, key, (*Thread).isEchoedBy); th != nil {
		return th, at
	}
	if th, at := ts.edited(o, key); th != nil {
		return th, at
	}
	if !o.wellPaired {
		return nil, 0
	}
	if th, at := ts.extended(o, key, (*Thread).isLooselyEchoedBy); th != nil {
		return th, at
	}
	if th := cmp.Or(ts.lastNamed[key], ts.latest); th != nil && th.mayBeNamed(key) && th.inMemory().isRespelledBy(o.messages) {
		return th, th.count - 1
	}
	return nil, 0
}

func (th *Thread) mayBeNamed(key string) bool {
	return key == "" || th.Trace().ID == "" || th.Trace().ID == key
}

// extended finds a thread whose last request is the start of a history.
func (ts *Threads) extended(o outline, key string, echoes func(*Thread, []outlineEntry) bool) (*Thread, int) {
	named := ts.lastNamed[key]
	for end := len(o.messages); end > 0; end-- {
		hash, rest := o.messages[end-1].hash, o.messages[end:]
		goesOn := func(th *Thread) bool {
			if th == nil || hash == 0 || th.history != hash || !th.mayBeNamed(key) {
				return false
			}
			// A history that ends here echoes nothing, which can be told without taking the thread up.
			return (len(rest) > 0 || !th.hasReply()) && echoes(th.inMemory(), rest)
		}
		// Names and IDs come first, since the list of threads with one history may have dropped some.
		if goesOn(named) {
			return named, end
		}
		if th := ts.maker(rest); goesOn(th) {
			return th, end
		}
		if at := slices.IndexFunc(ts.byHistory[hash], goesOn); at >= 0 {
			return ts.byHistory[hash][at], end
		}
	}
	return nil, 0
}

// maker is the thread that is known by a call of the response with which messages start, or nil.
func (ts *Threads) maker(messages []outlineEntry) *Thread {
	for _, m := range messages {
		if m.role != trace.Assistant {
			break
		}
		if len(m.calls) > 0 {
			return ts.byCall[m.calls[0].ID]
		}
	}
	return nil
}

// edited finds the thread of a trimmed or edited history by its call IDs. One
// that trimming broke is a conversation of its own, so that the break is seen.
func (ts *Threads) edited(o outline, key string) (*Thread, int) {
	for at := len(o.messages) - 1; at >= 0 && o.wellPaired; at-- {
		for _, call := range o.messages[at].calls {
			th := ts.byCall[call.ID]
			if th == nil {
				continue
			}
			from := at + 1 + th.sinceCall
			if call.ID != th.lastCallID {
				for from = at; from > 0 && o.messages[from-1].role == trace.Assistant; {
					from--
				}
			} else if !th.hasReply() && from >= len(o.messages) {
				continue
			}
			if th.mayBeNamed(key) && from <= len(o.messages) && th.inMemory().isEchoedBy(o.messages[from:]) {
				return th, from
			}
		}
	}
	return nil, 0
}

// compareResent looks for changes to calls that earlier requests already sent.
func (th *Thread) compareResent(messages []outlineEntry) {
	for at, m := range messages {
		for i := range m.calls {
			p := &m.calls[i]
			if call := th.Find(p.ID, false); call != nil && field.IsUniqueID(p.ID) && th.Trace().Namesake(call) == nil {
				th.compare(call, p, message.Within(message.PlaceAt(m.value, at), p.At))
			}
		}
	}
}

func (th *Thread) compare(call *trace.Call, resent *message.Part, place trace.Place) {
	hash := maphash.String(historySeed, resent.Tool) + maphash.String(historySeed, resent.Body.Raw())
	if field.IsUniqueID(call.ID) {
		if th.arguments[call.ID] == hash {
			return
		}
		if th.arguments == nil {
			th.arguments = map[string]uint64{}
		}
		th.arguments[call.ID] = hash
	}
	// The provider puts its output among the arguments of its own calls, and clients drop that.
	if call.Tool != resent.Tool || !call.Has(trace.ProviderRun) && !sameArguments(th.Trace().Text(call.Arguments), resent.Body.Text()) {
		th.Rewrite(call, trace.Rewrite{Tool: resent.Tool, Arguments: th.SpanOf(resent.Body), Place: place})
	}
}

// sameArguments compares values. Clients respell JSON, drop nulls, and replace arguments that do not parse.
func sameArguments(original, resent string) bool {
	a, b := tape.Parse(cmp.Or(original, "{}")), tape.Parse(cmp.Or(resent, "{}"))
	switch {
	case original == resent, a.Kind() == tape.Absent && b.Kind() != tape.Absent:
		return true
	case a.Kind() == tape.Object && b.Kind() == tape.Object:
		return slices.Equal(setMembers(a), setMembers(b))
	case a.Kind() == tape.Null && hasNoMembers(b), b.Kind() == tape.Null && hasNoMembers(a):
		return true
	}
	return tape.Canonical(original) == tape.Canonical(resent)
}

func hasNoMembers(v tape.Value) bool { return v.Kind() != tape.Absent && v.Len() == 0 }

func setMembers(object tape.Value) []string {
	var members []string
	for key, value := range object.Members() {
		if value.Exists() {
			members = append(members, string(value.AppendCanonical([]byte(key+"\x00"))))
		}
	}
	slices.Sort(members)
	return members
}
