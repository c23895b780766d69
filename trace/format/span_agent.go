package format

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// spanAgent builds one agent's conversation. A call shows in a model's output,
// in its tool's span and in every later input, and is one call.
type spanAgent struct {
	*conversation
	said    map[spanText]int         // how often each text has been added
	calls   map[string][]*trace.Call // by ID, and by signature
	waiting []*trace.Call            // for a tool span, among some that have had one
	unasked []*trace.Call            // that only a tool span without an ID has told of
	started map[*trace.Call]bool     // by a tool span, and true until that ends
	// sent is the result that the model was given for an ID. It counts for more than the tool's own record.
	sent map[string]*part
}

type spanText struct {
	role trace.Role
	text string
}

func newSpanAgent(c *conversation) *spanAgent {
	return &spanAgent{
		conversation: c, said: map[spanText]int{}, calls: map[string][]*trace.Call{},
		started: map[*trace.Call]bool{}, sent: map[string]*part{},
	}
}

func signature(call *part) string { return "\x00" + call.tool + tape.Canonical(call.body.text()) }

func (a *spanAgent) noteSent(input []message) {
	for _, m := range input {
		for i := range m.parts {
			if p := &m.parts[i]; p.kind == resultPart && p.id != "" && a.sent[p.id] == nil {
				a.sent[p.id] = p
			}
		}
	}
}

// sending is the state of reading one input.
type sending struct {
	texts    map[spanText]int
	matched  map[*trace.Call]bool
	answered map[*trace.Call]bool
	byID     map[string]*trace.Call
	open     []*trace.Call
	partial  bool // the server holds the start of the history
}

func (a *spanAgent) readTalk(s *span, talk spanTalk) {
	turns := len(a.Trace().Turns)
	in := sending{
		texts: map[spanText]int{}, matched: map[*trace.Call]bool{}, answered: map[*trace.Call]bool{}, byID: map[string]*trace.Call{},
		partial: !slices.ContainsFunc(talk.input, func(m message) bool { return m.role == trace.User && !m.isEmpty() && m.parts[0].kind == textPart }),
	}
	for i := range talk.input {
		a.readSent(&talk.input[i], &in)
	}
	// The model was asked to go on without these calls' results.
	for _, call := range in.open {
		if call.Result == nil && !a.started[call] {
			a.Defer(call, false)
			a.MoveOn()
		}
	}
	key := a.newKey()
	for i := range talk.output {
		a.readSaid(&talk.output[i], key)
	}
	a.date(turns, s.start)
}

func (a *spanAgent) readSent(m *message, in *sending) {
	place, key := placeOf(m.at, trace.NoMessage), a.newKey()
	for i := range m.parts {
		switch p := &m.parts[i]; p.kind {
		case textPart:
			text := spanText{m.role, strings.TrimSpace(p.body.text())}
			if in.texts[text]++; in.texts[text] > a.said[text] && text.text != "" {
				a.addText(m.role, p, place, key)
			}
		case callPart:
			call := a.match(p, in.matched)
			if call == nil {
				call = a.adopt(p, in.matched)
			}
			if call == nil {
				call = a.addCall(p, place, key)
			}
			a.Name(call, p.id)
			in.matched[call], in.byID[p.id], in.open = true, call, append(in.open, call)
		case resultPart:
			a.readSentResult(p, place, in)
		}
	}
}

func (a *spanAgent) addText(role trace.Role, p *part, place trace.Place, key string) {
	a.said[spanText{role, strings.TrimSpace(p.body.text())}]++
	if role != trace.Assistant {
		key = ""
	}
	a.Turn(trace.TurnEvent{Role: role, Text: a.spanOf(p.body), Place: place, Key: key})
}

func (a *spanAgent) addCall(p *part, place trace.Place, key string) *trace.Call {
	if p.traits |= trace.Deferred; !p.body.value.Exists() {
		p.traits |= trace.Unrecorded
	}
	call := a.issue(p, within(place, p.at), 0, key)
	for _, name := range []string{call.ID, signature(p)} {
		a.calls[name] = append(a.calls[name], call)
	}
	a.waiting = append(a.waiting, call)
	return call
}

// match finds the call that a resent one copies. Clients add and drop IDs.
func (a *spanAgent) match(p *part, taken map[*trace.Call]bool) *trace.Call {
	for _, call := range a.calls[p.id] {
		if !taken[call] && p.id != "" && (isUniqueID(p.id) || call.Tool == p.tool) {
			return call
		}
	}
	for _, call := range a.calls[signature(p)] {
		if !taken[call] && (call.ID == "" || p.id == "" || call.ID == p.id) {
			return call
		}
	}
	return nil
}

func (a *spanAgent) readSentResult(p *part, place trace.Place, in *sending) {
	call := cmp.Or(in.byID[p.id], a.Find(p.id, false))
	if call == nil || p.id == "" {
		for len(in.open) > 0 && in.answered[in.open[0]] {
			in.open = in.open[1:]
		}
		call = firstCall(in.open, func(c *trace.Call) bool {
			return (c.ID == "" || p.id == "") && cmp.Or(p.tool, c.Tool) == c.Tool && !in.answered[c]
		})
	}
	if call == nil && len(in.matched) == 0 {
		if call = a.firstUnnamed(p, in); call != nil {
			a.Name(call, p.id)
		}
	}
	// An orphan or a second result is news only the first time that it is sent.
	if call == nil || in.answered[call] {
		again := spanText{trace.Tool, p.id + p.body.text()}
		if in.texts[again]++; in.texts[again] <= a.said[again] || call == nil && p.id == "" {
			return
		}
		a.said[again]++
	} else if in.answered[call] = true; call.Result != nil {
		return
	}
	e := a.resultEvent(p, within(place, p.at), 0)
	e.Call, e.Unseen = call, in.partial
	a.Result(e)
}

func (a *spanAgent) readSaid(m *message, key string) {
	place := placeOf(m.at, trace.NoMessage)
	for i := range m.parts {
		switch p := &m.parts[i]; {
		case m.role != trace.Assistant:
		case p.kind == textPart && strings.TrimSpace(p.body.text()) != "":
			a.addText(m.role, p, place, key)
		case p.kind == callPart && (!isUniqueID(p.id) || a.Find(p.id, false) == nil):
			a.addCall(p, place, key)
		}
	}
}
