package engine

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// hugeList is an array that comes an element at a time. It is read to the same effect as one that comes whole.
type hugeList struct {
	start  source.Record
	rating message.ListRating
	// waiting is where the elements stand that came before it was known whether they are messages.
	waiting    []tape.Origin
	hasNonTool bool
	decided    bool
	// thread and its conversation are nil unless it is a list of messages.
	thread       *history.Thread
	conversation *openConversation
}

func (r *reader) startList(start *source.Record) {
	r.endList(false)
	r.list = &hugeList{start: *start, decided: r.config.JournalsOnly}
}

func (r *reader) readElement(v tape.Value) {
	l := r.list
	if l.decided {
		r.useElement(v)
		return
	}
	l.waiting = append(l.waiting, v.Origin())
	l.hasNonTool = l.hasNonTool || v.Get("role").Str() != "tool"
	l.rating.Add(&r.detector, v)
	if l.rating.IsFinal() && l.hasNonTool {
		r.decideList()
	}
}

func (r *reader) decideList() {
	l, current := r.list, r.record
	defer func() { r.record = current }()
	l.decided = true
	answersEarlier := !l.hasNonTool && r.awaitsResults()
	if d := l.rating.Dialect; d != nil && !answersEarlier {
		r.streams.Flush()
		r.record = &l.start
		opening := tape.Parse("[]")
		opening.Doc().Origin = tape.Origin{Offset: l.start.Offset, Line: l.start.Line}
		l.conversation = r.start(d.Name, d.Promises, opening)
		l.conversation.Observe(nil)
		l.thread = history.NewThread(l.conversation.Conversation, d, l.rating.Confidence)
	}
	for _, at := range l.waiting {
		text, err := r.log.Read(at.Offset, at.Length)
		v := tape.Parse(text)
		if err != nil || v.Doc() == nil {
			r.fail(at.Line, "the array changed while it was read")
			break
		}
		v.Doc().Origin = at
		r.record = &source.Record{Text: text, Offset: at.Offset, Line: at.Line, Value: v}
		r.claimant = r.config.journalOf(v)
		r.useElement(v)
	}
	l.waiting = nil
}

func (r *reader) useElement(v tape.Value) {
	if th := r.list.thread; th != nil {
		th.AddNext(v)
		r.countSigns(v)
	} else {
		r.readTopValue(v)
	}
}

// endList ends the list, if one is being read. One that was cut off says nothing of its open calls.
func (r *reader) endList(whole bool) {
	if r.list == nil {
		return
	}
	if !r.list.decided {
		r.decideList()
	}
	if c := r.list.conversation; c != nil {
		if whole {
			r.list.thread.CloseRequest(false)
		}
		c.extent.End = r.position
		r.Finish(c.Conversation)
	}
	r.list = nil
	r.announce()
}
