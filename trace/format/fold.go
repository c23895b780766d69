package format

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// A request log sends the whole history again with each request. Folding finds
// the thread that a request goes on from, and adds only what is new.

// threads finds open threads by what a later request would repeat of them.
type threads struct {
	byHistory  map[uint64][]*thread
	byCall     map[string]*thread
	byResponse map[string]*thread
	byKey      map[string]*thread // logs with a message to a line
	latest     *thread
}

// folding is what a thread remembers of its last exchange.
type folding struct {
	history   uint64 // the hash of the last request's history
	anchor    string // the ID of its last call, and
	sinceCall int    // how many messages followed that call's
	awaiting  bool   // the request has no response yet
	replyID   string
	replyText string // the start of the response's text
	replied   []*trace.Call
	arguments map[string]uint64 // by call ID, as last resent
	renamed   map[string]string // the response's IDs, by those that the client gave its calls
	prefixes  []uint64          // of a snapshot: the hash of each of its starts
}

// outline is a history without its texts.
type outline struct {
	messages []outlined
	// sound reports that every call before the last batch has its result, and every result its call.
	sound bool
}

type outlined struct {
	value tape.Value
	hash  uint64 // of the history up to and including this message
	role  trace.Role
	calls []part
	text  body
	// result is the ID of its last result, and provided marks one that the provider made.
	result               string
	provided, refersBack bool
}

var historySeed = maphash.MakeSeed()

func outlineOf(d *dialect, history tape.Value) outline {
	o := outline{sound: true}
	var m message
	var hash uint64
	mix := func(text string) { hash = (hash^maphash.String(historySeed, text))*0x9e3779b97f4a7c15 + 1 }
	open := map[string]int{}
	for _, value := range messagesOf(history) {
		m.reset(value)
		d.decode(value, &m)
		entry := outlined{value: value, role: m.role, refersBack: m.refersBack}
		for _, p := range m.parts {
			switch {
			case p.kind == callPart:
				entry.calls, open[p.id] = append(entry.calls, p), len(o.messages)
				if mix(p.tool + p.id); !isUniqueID(p.id) {
					mix(tape.Canonical(p.body.text()))
				}
			case p.kind == resultPart:
				entry.result, entry.provided = p.id, p.unseen
				_, known := open[p.id]
				o.sound = o.sound && (known || p.id == "")
				delete(open, p.id)
				mix(p.id)
				mix(p.body.literal + p.body.value.Raw())
			// Instructions often hold the time of day, and clients drop reasoning.
			case p.kind == textPart && m.role != trace.System:
				entry.text = p.body
				mix(p.body.literal + p.body.value.Raw())
			}
		}
		entry.hash = hash
		o.messages = append(o.messages, entry)
	}
	for _, at := range open {
		o.sound = o.sound && !slices.ContainsFunc(o.messages[at:], func(m outlined) bool { return m.role == trace.User && m.text != body{} })
	}
	return o
}

// isUniqueID tells a random ID from a counter, which other conversations use too.
func isUniqueID(id string) bool {
	const shortest = 9
	return len(id) >= shortest && !strings.ContainsAny(id, ":.") && len(id)-strings.LastIndexByte(id, '_') > 6
}

// continuation is the thread that a history goes on from, and where its response or its news start.
func (ts *threads) continuation(o outline, key string) (*thread, int) {
	if th, at := ts.extended(o, key, (*thread).isEchoedBy); th != nil {
		return th, at
	}
	if th, at := ts.edited(o, key); th != nil {
		return th, at
	}
	if !o.sound {
		return nil, 0
	}
	if th, at := ts.extended(o, key, (*thread).isLooselyEchoedBy); th != nil {
		return th, at
	}
	if th := ts.latest; th != nil && th.mayBeNamed(key) && th.isRespelledBy(o.messages) {
		return th, th.count - 1
	}
	return nil, 0
}

func (th *thread) mayBeNamed(key string) bool {
	return key == "" || th.Trace().ID == "" || th.Trace().ID == key
}

// extended finds a thread whose last request is the start of a history.
func (ts *threads) extended(o outline, key string, echoes func(*thread, []outlined) bool) (*thread, int) {
	for end := len(o.messages); end > 0; end-- {
		for _, th := range ts.byHistory[o.messages[end-1].hash] {
			if th.mayBeNamed(key) && echoes(th, o.messages[end:]) {
				return th, end
			}
		}
	}
	return nil, 0
}

// edited finds the thread of a trimmed or edited history by its call IDs. One
// that trimming broke is a conversation of its own, so that the break is seen.
func (ts *threads) edited(o outline, key string) (*thread, int) {
	for at := len(o.messages) - 1; at >= 0 && o.sound; at-- {
		for _, call := range o.messages[at].calls {
			th := ts.byCall[call.id]
			if th == nil {
				continue
			}
			from := at + 1 + th.sinceCall
			if call.id != th.anchor {
				for from = at; from > 0 && o.messages[from-1].role == trace.Assistant; {
					from--
				}
			} else if len(th.replied) == 0 && th.replyText == "" && from >= len(o.messages) {
				continue
			}
			if th.mayBeNamed(key) && from <= len(o.messages) && th.isEchoedBy(o.messages[from:]) {
				return th, from
			}
		}
	}
	return nil, 0
}

// compareResent looks for changes to calls that earlier requests already sent.
func (th *thread) compareResent(messages []outlined) {
	for at, m := range messages {
		for i := range m.calls {
			p := &m.calls[i]
			if call := th.Find(p.id, false); call != nil && isUniqueID(p.id) && th.Trace().Namesake(call) == nil {
				th.compare(call, p, within(placeOf(m.value, at), p.at))
			}
		}
	}
}

func (th *thread) compare(call *trace.Call, resent *part, place trace.Place) {
	hash := maphash.String(historySeed, resent.tool) + maphash.String(historySeed, resent.body.literal+resent.body.value.Raw())
	if isUniqueID(call.ID) {
		if th.arguments[call.ID] == hash {
			return
		}
		if th.arguments == nil {
			th.arguments = map[string]uint64{}
		}
		th.arguments[call.ID] = hash
	}
	if call.Tool != resent.tool || !sameArguments(th.Trace().Text(call.Arguments), resent.body.text()) {
		th.Rewrite(call, trace.Rewrite{Tool: resent.tool, Arguments: th.spanOf(resent.body), Place: place})
	}
}

// sameArguments compares values. Clients respell JSON, drop nulls, and replace arguments that do not parse.
func sameArguments(original, resent string) bool {
	a, b := tape.Parse(cmp.Or(original, "{}")), tape.Parse(cmp.Or(resent, "{}"))
	switch {
	case original == resent || a.Kind() == tape.Absent && b.Kind() != tape.Absent:
		return true
	case a.Kind() != tape.Object || b.Kind() != tape.Object:
		return tape.Canonical(original) == tape.Canonical(resent) || a.Len()+b.Len() == 0 && a.Kind() != tape.Absent && b.Kind() != tape.Absent && (!a.Exists() || !b.Exists())
	}
	return slices.Equal(setMembers(a), setMembers(b))
}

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
