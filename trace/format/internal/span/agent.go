package span

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// spanAgent builds one agent's conversation. A call shows in a model's output,
// in its tool's span and in every later input, and is one call.
type spanAgent struct {
	*message.Conversation
	said    map[spanText]int         // how often each text has been added
	calls   map[string][]*trace.Call // by ID, and by signature
	waiting []*trace.Call            // for a tool span, among some that have had one
	onlyRun []*trace.Call            // that only a tool span without an ID has told of
	started map[*trace.Call]bool     // by a tool span, and true until that ends
	running []toolRun                // the latest that started
	// sent is the result that the model was given for an ID. It counts for more than the tool's own record.
	sent map[string]*message.Part
}

type spanText struct {
	role trace.Role
	text string
}

func newSpanAgent(c *message.Conversation) *spanAgent {
	return &spanAgent{
		Conversation: c, said: map[spanText]int{}, calls: map[string][]*trace.Call{},
		started: map[*trace.Call]bool{}, sent: map[string]*message.Part{},
	}
}

func signature(call *message.Part) string {
	return "\x00" + call.Tool + tape.Canonical(call.Body.Text())
}

func (a *spanAgent) noteSent(input []message.Message) {
	for _, m := range input {
		for i := range m.Parts {
			if p := &m.Parts[i]; p.Kind == message.ResultPart && p.ID != "" && a.sent[p.ID] == nil {
				a.sent[p.ID] = p
			}
		}
	}
}

// inputState is the state of reading one input.
type inputState struct {
	texts    map[spanText]int
	matched  map[*trace.Call]bool
	answered map[*trace.Call]bool
	byID     map[string]*trace.Call
	open     []*trace.Call
	partial  bool // the server holds the start of the history
}

func (a *spanAgent) readModelSpan(s *span, messages modelMessages) {
	turns := len(a.Trace().Turns)
	in := inputState{
		texts: map[spanText]int{}, matched: map[*trace.Call]bool{}, answered: map[*trace.Call]bool{}, byID: map[string]*trace.Call{},
		partial: !slices.ContainsFunc(messages.input, isPrompt),
	}
	for i := range messages.input {
		a.readSent(&messages.input[i], &in)
	}
	// The model was asked to go on without these calls' results.
	for _, call := range in.open {
		if call.Result == nil && !a.started[call] {
			a.Defer(call, false)
			a.MoveOn()
		}
	}
	a.Use("", s.usage())
	key := a.NewKey()
	for i := range messages.output {
		a.readSaid(&messages.output[i], key)
	}
	a.SetTurnTimes(turns, s.start)
}

func isPrompt(m message.Message) bool {
	return m.Role == trace.User && !m.IsEmpty() && m.Parts[0].Kind == message.TextPart
}

func (a *spanAgent) readSent(m *message.Message, in *inputState) {
	place, key := message.PlaceOf(m.At), a.NewKey()
	for i := range m.Parts {
		switch p := &m.Parts[i]; p.Kind {
		case message.TextPart:
			text := spanText{m.Role, strings.TrimSpace(p.Body.Text())}
			in.texts[text]++
			if in.texts[text] > a.said[text] && text.text != "" {
				a.addText(m.Role, p, place, key)
			}
		case message.CallPart:
			call := a.match(p, in.matched)
			if call == nil {
				call = a.matchOnlyRun(p, in.matched)
			}
			if call == nil {
				call = a.addCall(p, place, key)
			}
			a.Name(call, p.ID)
			in.matched[call] = true
			in.byID[p.ID] = call
			in.open = append(in.open, call)
		case message.ResultPart:
			a.readSentResult(p, place, in)
		}
	}
}

func (a *spanAgent) addText(role trace.Role, p *message.Part, place trace.Place, key string) {
	a.said[spanText{role, strings.TrimSpace(p.Body.Text())}]++
	if role != trace.Assistant {
		key = ""
	}
	a.Turn(trace.TurnEvent{Role: role, Text: a.SpanOf(p.Body), Place: place, Key: key})
}

func (a *spanAgent) addCall(p *message.Part, place trace.Place, key string) *trace.Call {
	p.Traits |= trace.Deferred
	if !p.Body.Value.Exists() {
		p.Traits |= trace.Unrecorded
	}
	call := a.AddCall(p, message.Within(place, p.At), 0, key)
	for _, name := range []string{call.ID, signature(p)} {
		a.calls[name] = append(a.calls[name], call)
	}
	a.waiting = append(a.waiting, call)
	return call
}

// match finds the call that a resent one copies. Clients add and drop IDs.
func (a *spanAgent) match(p *message.Part, taken map[*trace.Call]bool) *trace.Call {
	for _, call := range a.calls[p.ID] {
		if !taken[call] && p.ID != "" && (field.IsUniqueID(p.ID) || call.Tool == p.Tool) {
			return call
		}
	}
	for _, call := range a.calls[signature(p)] {
		// One instrumentation of Responses resends a call under the ID of its item.
		if !taken[call] && (mayShareID(call, p) || strings.HasPrefix(p.ID, "fc_") && !strings.HasPrefix(call.ID, "fc_")) {
			return call
		}
	}
	return nil
}

// mayShareID reports that a call and a part have the same ID, or that one has none.
func mayShareID(call *trace.Call, p *message.Part) bool {
	return call.ID == "" || p.ID == "" || call.ID == p.ID
}

// mayAnswer reports that a result and a call cannot be paired by ID, and that their tools do not differ.
func mayAnswer(result *message.Part, call *trace.Call) bool {
	lacksID := call.ID == "" || result.ID == ""
	return lacksID && (result.Tool == "" || result.Tool == call.Tool)
}

func (a *spanAgent) readSentResult(p *message.Part, place trace.Place, in *inputState) {
	call := cmp.Or(in.byID[p.ID], a.Find(p.ID, false))
	if call == nil || p.ID == "" {
		for len(in.open) > 0 && in.answered[in.open[0]] {
			in.open = in.open[1:]
		}
		call = firstCall(in.open, func(c *trace.Call) bool { return mayAnswer(p, c) && !in.answered[c] })
	}
	if call == nil && len(in.matched) == 0 {
		call = a.firstUnnamed(p, in)
		if call != nil {
			a.Name(call, p.ID)
		}
	}
	// An orphan or a second result is added only the first time that it is sent.
	if call == nil || in.answered[call] {
		again := spanText{trace.Tool, p.ID + p.Body.Text()}
		in.texts[again]++
		isNameless := call == nil && p.ID == ""
		if isNameless || in.texts[again] <= a.said[again] {
			return
		}
		a.said[again]++
	} else {
		in.answered[call] = true
		if call.Result != nil {
			return
		}
	}
	e := a.ResultEvent(p, message.Within(place, p.At), 0)
	e.Call, e.Unseen = call, in.partial
	a.Result(e)
}

func (a *spanAgent) readSaid(m *message.Message, key string) {
	place := message.PlaceOf(m.At)
	for i := range m.Parts {
		switch p := &m.Parts[i]; {
		case m.Role != trace.Assistant:
		case p.Kind == message.TextPart && strings.TrimSpace(p.Body.Text()) != "":
			a.addText(m.Role, p, place, key)
		case p.Kind == message.CallPart && (!field.IsUniqueID(p.ID) || a.Find(p.ID, false) == nil):
			a.addCall(p, place, key)
		}
	}
}
