// Package history reads a dialect's messages into conversations, and folds the histories that a log sends again and again into one.
package history

import (
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Thread is a conversation written in a dialect.
type Thread struct {
	*message.Conversation
	dialect    *message.Dialect
	confidence message.Confidence
	message    *message.Message // a buffer, which threads may share
	// key joins consecutive assistant messages, in dialects that count them as one.
	key string
	// count is the index of the next message of a log that has one to a line.
	count int
	// serverHolds reports that the server holds history that the log may not.
	serverHolds bool
	// callsBeforePrompt counts the calls that were made before the user last spoke.
	callsBeforePrompt int
	lastExchange
}

// NewThread reads messages into a conversation.
func NewThread(c *message.Conversation, d *message.Dialect, confidence message.Confidence) *Thread {
	return &Thread{Conversation: c, dialect: d, confidence: confidence, message: new(message.Message)}
}

// settleDialect settles the dialect, which plain text alone does not tell.
func (th *Thread) settleDialect(d *message.Dialect, confidence message.Confidence) {
	if confidence > th.confidence {
		t := th.Trace()
		times := t.Promises.Times
		th.dialect, th.confidence = d, confidence
		t.Format, t.Promises = d.Name, d.Promises
		t.Promises.Times = t.Promises.Times || times
	}
}

// decode reads a message into the thread's buffer.
func (th *Thread) decode(d *message.Dialect, m tape.Value) *message.Message {
	th.message.Reset(m)
	d.Decode(m, th.message)
	if th.message.Time == 0 {
		th.message.Time = field.RecordTime(m)
	}
	return th.message
}

func (th *Thread) append(m *message.Message, index int) {
	if m.HidesCalls {
		th.serverHolds = true
		th.deferResults(th.LastBatch())
	}
	if th.dialect.EndsProviderCalls {
		th.requireProviderCalls(m)
	}
	joinsResponse := m.Role == trace.Assistant && (th.dialect.MergesRoles || m.Fragment)
	if !joinsResponse {
		th.key = ""
	} else if th.key == "" {
		th.key = th.NewKey()
	}
	for i := range m.Parts {
		if p := &m.Parts[i]; p.Kind == message.ResultPart {
			p.Unseen = p.Unseen || th.serverHolds
			if id, renamed := th.renamed[p.ID]; renamed {
				p.ID = id
			}
			if m.Time != 0 || p.Time != 0 {
				th.Trace().Promises.Times = true
			}
			th.key = ""
		}
	}
	th.AddAt(m, index, th.key)
	if th.dialect.EndsProviderCalls && m.Role == trace.User {
		th.endProviderCalls()
	}
}

// AddNext adds the next element of a list of messages.
func (th *Thread) AddNext(m tape.Value) {
	th.append(th.decode(th.dialect, m), th.count)
	th.count++
}

// deferResults says of unanswered calls that the log need not hold their results.
func (th *Thread) deferResults(calls []*trace.Call) {
	for _, call := range calls {
		if call.Status() == trace.Pending {
			th.Defer(call, true)
		}
	}
}

// closePage ends a listing of stored items. The results of the batch at either end may be on another page.
func (th *Thread) closePage(hasMore bool) {
	t := th.Trace()
	t.Promises.JoinedMidway = true
	if !hasMore || len(t.Calls) == 0 {
		return
	}
	for _, call := range slices.Concat(t.Calls[0].Turn.Calls, th.LastBatch()) {
		th.Defer(call, call.Result == nil)
	}
}

// addInstructions adds the instructions that a request gives apart from its history.
func (th *Thread) addInstructions(system tape.Value) {
	th.Say(trace.System, th.SpanOf(message.BlocksBody(system)), system)
}

// CloseRequest marks the calls that a request left unanswered. A history that
// stops right after a batch was only saved there, unless it is known to have been sent.
func (th *Thread) CloseRequest(sent bool) {
	turns := th.Trace().Turns
	if len(turns) == 0 {
		return
	}
	for _, result := range turns[len(turns)-1].Results {
		sent = sent || result.Call == nil || !result.Call.Has(trace.ProviderRun)
	}
	if sent && th.dialect.IsAPI {
		th.MoveOn()
	}
}

// spareMessages saves a log of short conversations from growing a list of parts for each.
var spareMessages = sync.Pool{New: func() any { return new(message.Message) }}

// ReadWhole reads an exchange that no other record adds to, and ends its conversation.
func ReadWhole(c *message.Conversation, x *message.Exchange) {
	spare := spareMessages.Get().(*message.Message)
	th := &Thread{Conversation: c, dialect: x.Dialect, confidence: x.Confidence, message: spare}
	defer func() {
		spare.Reset(tape.Value{})
		clear(spare.Parts[:cap(spare.Parts)])
		spareMessages.Put(spare)
	}()
	th.Describe(x.ID, x.Model)
	x.Labels(th.Label)
	th.NoteRefusal(x.Failure)
	th.noteProvider(x)
	th.DeclareTools(x.Request.Tools)
	th.addInstructions(x.Request.System)
	for _, m := range message.InHistory(x.Request.History) {
		th.AddNext(m)
	}
	th.CloseRequest(x.Sent)
	th.End()
}
