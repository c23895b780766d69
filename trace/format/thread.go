package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// thread is a conversation written in a dialect.
type thread struct {
	*conversation
	dialect *dialect
	sure    bool
	message message
	// key joins consecutive assistant messages, in dialects that count them as one.
	key string
	// count is the index of the next message of a log that has one to a line.
	count int
	// held reports that the server holds history that the log may not.
	held bool
	folding
}

func newThread(c *conversation, d *dialect, sure bool) *thread {
	return &thread{conversation: c, dialect: d, sure: sure}
}

// learn settles the dialect, which plain text alone does not tell.
func (th *thread) learn(d *dialect, sure bool) {
	if !th.sure && sure {
		t := th.Trace()
		times := t.Promises.Times
		th.dialect, th.sure, t.Format, t.Promises = d, true, d.name, d.promises
		t.Promises.Times = t.Promises.Times || times
	}
}

// decode reads a message into the thread's one buffer.
func (th *thread) decode(m tape.Value) *message {
	th.message.reset(m)
	th.dialect.decode(m, &th.message)
	if th.message.time == 0 {
		th.message.time = recordTime(m)
	}
	return &th.message
}

func (th *thread) append(m *message, index int) {
	if m.role != trace.Assistant || !th.dialect.mergesRoles {
		th.key = ""
	} else if th.key == "" {
		th.key = th.newKey()
	}
	for i := range m.parts {
		if p := &m.parts[i]; p.kind == resultPart {
			p.unseen = p.unseen || th.held
			if m.time != 0 || p.time != 0 {
				th.Trace().Promises.Times = true
			}
			th.key = ""
		}
	}
	th.add(m, index, th.key)
}

// instruct adds the instructions that a request gives apart from its history.
func (th *thread) instruct(system tape.Value) {
	if text := th.spanOf(blocksBody(system)); !text.IsEmpty() {
		th.Turn(trace.TurnEvent{Role: trace.System, Text: text, Place: placeOf(system, trace.NoMessage)})
	}
}

// appendHistory adds a history from the message at index from.
func (th *thread) appendHistory(history tape.Value, from int) {
	for i, m := range history.Items() {
		if i >= from {
			th.append(th.decode(m), i)
		}
		th.count = i + 1
	}
}

// closeRequest marks the calls that a request left unanswered. A history that
// stops right after a batch was only saved there, unless it is known to have been sent.
func (th *thread) closeRequest(sent bool) {
	turns := th.Trace().Turns
	if len(turns) == 0 {
		return
	}
	for _, result := range turns[len(turns)-1].Results {
		sent = sent || result.Call == nil || !result.Call.Has(trace.ProviderRun)
	}
	if sent && (th.dialect.promises.Adjacent || th.dialect.promises.IDs) && !th.dialect.promises.Overlap {
		th.MoveOn()
	}
}

// whole reads an exchange that no other record adds to.
func whole(store trace.Store, source string, x *exchange) *trace.Trace {
	th := newThread(newConversation(store, source, x.dialect.name, x.dialect.promises, x.record), x.dialect, x.sure)
	th.describe(x.id, x.model)
	th.instruct(x.request.system)
	th.appendHistory(x.request.history, 0)
	th.closeRequest(x.sent)
	th.End()
	return th.Trace()
}
