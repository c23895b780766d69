package format

import (
	"iter"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

// thread is a conversation written in a dialect.
type thread struct {
	*conversation
	dialect *dialect
	sure    confidence
	message message
	// key joins consecutive assistant messages, in dialects that count them as one.
	key string
	// count is the index of the next message of a log that has one to a line.
	count int
	// held reports that the server holds history that the log may not.
	held bool
	folding
}

func newThread(c *conversation, d *dialect, sure confidence) *thread {
	return &thread{conversation: c, dialect: d, sure: sure}
}

// learn settles the dialect, which plain text alone does not tell.
func (th *thread) learn(d *dialect, sure confidence) {
	if sure > th.sure {
		t := th.Trace()
		times := t.Promises.Times
		th.dialect, th.sure, t.Format, t.Promises = d, sure, d.name, d.promises
		t.Promises.Times = t.Promises.Times || times
	}
}

// decode reads a message into the thread's one buffer.
func (th *thread) decode(d *dialect, m tape.Value) *message {
	th.message.reset(m)
	d.decode(m, &th.message)
	if th.message.time == 0 {
		th.message.time = recordTime(m)
	}
	return &th.message
}

func (th *thread) append(m *message, index int) {
	th.held = th.held || m.refersBack
	if m.role != trace.Assistant || !th.dialect.mergesRoles && !m.fragment {
		th.key = ""
	} else if th.key == "" {
		th.key = th.newKey()
	}
	for i := range m.parts {
		if p := &m.parts[i]; p.kind == resultPart {
			p.unseen = p.unseen || th.held
			if id, renamed := th.renamed[p.id]; renamed {
				p.id = id
			}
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
	th.say(trace.System, th.spanOf(blocksBody(system)), system)
}

// messagesOf yields a history's messages. A prompt may stand in place of the list.
func messagesOf(history tape.Value) iter.Seq2[int, tape.Value] {
	if history.Kind() == tape.String {
		return func(yield func(int, tape.Value) bool) { yield(0, history) }
	}
	return history.Items()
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
	if sent && th.dialect.isAPI {
		th.MoveOn()
	}
}

var spareParts = sync.Pool{New: func() any { return new([]part) }}

// whole reads an exchange that no other record adds to.
func whole(store trace.Store, source string, x *exchange) *conversation {
	th := newThread(newConversation(store, source, x.dialect.name, x.dialect.promises, x.record), x.dialect, x.sure)
	spare := spareParts.Get().(*[]part)
	th.message.parts = *spare
	defer func() {
		*spare = th.message.parts
		clear((*spare)[:cap(*spare)])
		spareParts.Put(spare)
	}()
	th.describe(x.id, x.model)
	th.instruct(x.request.system)
	for i, m := range messagesOf(x.request.history) {
		th.append(th.decode(x.dialect, m), i)
	}
	th.closeRequest(x.sent)
	th.End()
	return th.conversation
}
