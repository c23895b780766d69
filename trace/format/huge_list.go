package format

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// hugeList is an array that comes an element at a time. It is read to the same effect as one that comes whole.
type hugeList struct {
	start  source.Record
	rating listRating
	// waiting is where the elements stand that came before it was known whether they are messages.
	waiting    []tape.Origin
	hasNonTool bool
	decided    bool
	thread     *thread // nil unless it is a list of messages
}

func (r *reader) startList(start *source.Record) {
	r.endList(false)
	r.list = &hugeList{start: *start, decided: r.journalsOnly}
}

func (r *reader) readElement(v tape.Value) {
	l := r.list
	if l.decided {
		r.useElement(v)
		return
	}
	l.waiting = append(l.waiting, v.Origin())
	l.hasNonTool = l.hasNonTool || v.Get("role").Str() != "tool"
	if l.rating.add(r.detector, v) && l.hasNonTool {
		r.decideList()
	}
}

func (r *reader) decideList() {
	l, current := r.list, r.record
	defer func() { r.record = current }()
	l.decided = true
	answersEarlier := !l.hasNonTool && len(r.open) > 0 && r.open[len(r.open)-1].hasOpenCall()
	if d := l.rating.dialect; d != nil && !answersEarlier {
		r.flushStreams()
		r.record = &l.start
		opening := tape.Parse("[]")
		opening.Doc().Origin = tape.Origin{Offset: l.start.Offset, Line: l.start.Line}
		l.thread = newThread(r.start(d.name, d.promises, opening), d, l.rating.sure)
		l.thread.Observe(nil)
	}
	for _, at := range l.waiting {
		text, err := r.store.Read(at.Offset, at.Length)
		v := tape.Parse(text)
		if err != nil || v.Doc() == nil {
			r.fail(at.Line, "the array changed while it was read")
			break
		}
		v.Doc().Origin = at
		r.record = &source.Record{Text: text, Offset: at.Offset, Line: at.Line, Value: v}
		r.claimant = r.journalOf(v)
		r.useElement(v)
	}
	l.waiting = nil
}

func (r *reader) useElement(v tape.Value) {
	th := r.list.thread
	if th == nil {
		r.readTopValue(v)
		return
	}
	th.append(th.decode(th.dialect, v), th.count)
	th.count++
}

// endList ends the list, if one is being read. One that was cut off says nothing of its open calls.
func (r *reader) endList(whole bool) {
	if r.list == nil {
		return
	}
	if !r.list.decided {
		r.decideList()
	}
	if th := r.list.thread; th != nil {
		if whole {
			th.closeRequest(false)
		}
		th.extent.End = r.position
		r.finish(th.conversation)
	}
	r.list = nil
	r.announce()
}
