package format

import (
	"iter"
	"slices"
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
	// ended counts the calls that were made before the user last spoke.
	ended int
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
	if m.hidesCalls {
		th.held = true
		th.excuse(th.lastBatch())
	}
	if th.dialect == anthropic {
		th.requireServerCalls(m)
	}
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
	if th.dialect == anthropic && m.role == trace.User {
		th.endServerCalls()
	}
}

// excuse says of unanswered calls that the log need not hold their results.
func (th *thread) excuse(calls []*trace.Call) {
	for _, call := range calls {
		if call.Status() == trace.Pending {
			th.Defer(call, true)
		}
	}
}

// closePage ends a listing of stored items. The results of the batch at either end may be on another page.
func (th *thread) closePage(hasMore bool) {
	t := th.Trace()
	t.Promises.JoinedMidway = true
	if !hasMore || len(t.Calls) == 0 {
		return
	}
	for _, call := range slices.Concat(t.Calls[0].Turn.Calls, th.lastBatch()) {
		th.Defer(call, call.Result == nil)
	}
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
