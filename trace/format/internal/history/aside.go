package history

import (
	"iter"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/internal/pack"
)

// repliedAway is what stays known of the calls of the last response while a thread is put aside.
type repliedAway struct{ any, withID bool }

// inMemory is the thread, taken up if it was put aside. It may be nil.
func (th *Thread) inMemory() *Thread {
	if th != nil {
		th.TakeUp()
	}
	return th
}

// Pack leaves in memory only what the thread is found by.
func (th *Thread) Pack(c *pack.Coder) {
	number := func(n *uint64) { pack.Int(c, n) }
	pack.Map(c, &th.arguments, c.Text, number)
	pack.Map(c, &th.renamed, c.Text, c.Text)
	pack.List(c, &th.prefixes, number)
	pack.List(c, &th.replied, func(call **trace.Call) {
		if c.Reading {
			var issued int32
			pack.Int(c, &issued)
			*call = th.Trace().Calls[issued-1]
		} else {
			pack.Int(c, &(*call).Issued)
		}
	})
	if c.Reading {
		th.away = repliedAway{}
		return
	}
	th.away = repliedAway{len(th.replied) > 0, th.isKnownByID()}
	th.arguments, th.renamed, th.prefixes, th.replied = nil, nil, nil, nil
}

func (th *Thread) isKnownByID() bool {
	for range th.knownIDs {
		return true
	}
	return th.away.withID
}

// lose notes what a later request would repeat of a thread that a limit has ended.
func (ts *Threads) lose(th *Thread) {
	for id := range th.knownIDs {
		ts.Log.Lose(message.Mark{ID: id})
	}
	if th.replyID != "" {
		ts.Log.Lose(message.Mark{ID: th.replyID})
	}
	if th.history != 0 && !th.isKnownByID() {
		ts.Log.Lose(message.Mark{Name: th.Trace().ID, History: th.history})
	}
}

// loseIfUnmarked is for a thread that can no longer be found by its history.
func (ts *Threads) loseIfUnmarked(th *Thread) {
	if name := th.Trace().ID; ts.lastNamed[name] != th && !th.isKnownByID() {
		ts.Log.Lose(message.Mark{Name: name, History: th.history})
	}
}

// marks is what a request repeats of the exchange before it, if there was one.
func (o outline) marks(x *message.Exchange) iter.Seq[message.Mark] {
	return func(yield func(message.Mark) bool) {
		if x.Request.Previous != "" && !yield(message.Mark{ID: x.Request.Previous}) {
			return
		}
		for i, m := range o.messages {
			for _, call := range m.calls {
				if field.IsUniqueID(call.ID) && !yield(message.Mark{ID: call.ID}) {
					return
				}
			}
			isAnswered := i+1 < len(o.messages) && o.messages[i+1].role == trace.Assistant
			if isAnswered && m.hash != 0 && !yield(message.Mark{Name: x.ID, History: m.hash}) {
				return
			}
		}
	}
}
