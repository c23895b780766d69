package history

import (
	"iter"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// Log is what threads need of the log that they are read from.
type Log interface {
	// Start opens a conversation that later records may add to.
	Start(format string, promises trace.Promises, at tape.Value) *message.Conversation
	// KeyOf is the conversation that a record names, or else the one that its wrapper does.
	KeyOf(record tape.Value) string
	// TimeOf is a record's own time, or else the one that its wrapper or a logger gives.
	TimeOf(record tape.Value) trace.Time
	// Lose notes a mark of a conversation that a limit has put out of reach.
	Lose(message.Mark)
	// CheckNew is given the marks of a conversation that seems to start at a record. One that was lost is an error.
	CheckNew(line int, marks iter.Seq[message.Mark])
}

// Threads is a log's open threads, by what a later record would repeat of them.
type Threads struct {
	outliner
	Log        Log
	byHistory  map[uint64][]*Thread
	byCall     map[string]*Thread
	byResponse map[string]*Thread
	byKey      map[string]*Thread // by the name that the log gives
	lastNamed  map[string]*Thread // of a request log: the thread of the last exchange with that name
	latest     *Thread
	// message is shared, since a buffer for each thread would keep a block of the log alive for each.
	message message.Message
}

func (ts *Threads) start(d *message.Dialect, confidence message.Confidence, at tape.Value) *Thread {
	if ts.byKey == nil {
		ts.byHistory = map[uint64][]*Thread{}
		ts.byCall = map[string]*Thread{}
		ts.byResponse = map[string]*Thread{}
		ts.byKey = map[string]*Thread{}
		ts.lastNamed = map[string]*Thread{}
	}
	th := &Thread{Conversation: ts.Log.Start(d.Name, d.Promises, at), dialect: d, confidence: confidence, message: &ts.message}
	th.Owner = th
	th.OnEnd = func() {
		if th.Cut {
			ts.lose(th)
		}
		ts.remove(th)
	}
	return th
}

// Has reports whether a thread of that name is open.
func (ts *Threads) Has(key string) bool { return ts.byKey[key] != nil }

// Take hands the conversation of that name, if there is one, to a reader of another format.
func (ts *Threads) Take(key string) *message.Conversation {
	th := ts.byKey[key]
	if th == nil {
		return nil
	}
	th.TakeUp()
	ts.remove(th)
	return th.Conversation
}

func (ts *Threads) remove(th *Thread) {
	ts.forget(th)
	if ts.latest == th {
		ts.latest = nil
	}
	if key := th.Trace().ID; ts.byKey[key] == th {
		delete(ts.byKey, key)
	}
	if key := th.Trace().ID; ts.lastNamed[key] == th {
		delete(ts.lastNamed, key)
	}
}

func (th *Thread) knownIDs(yield func(string) bool) {
	if field.IsUniqueID(th.lastCallID) && !yield(th.lastCallID) {
		return
	}
	for _, call := range th.replied {
		if field.IsUniqueID(call.ID) && !yield(call.ID) {
			return
		}
	}
}

// remember indexes a thread by its last exchange.
func (ts *Threads) remember(th *Thread) {
	// Many runs may open with one prompt. Each is then known by its name or its IDs, or is among the latest.
	const alike = 64
	if th.history != 0 {
		same := ts.byHistory[th.history]
		if len(same) == alike {
			ts.loseIfUnmarked(same[0])
			same = slices.Delete(same, 0, 1)
		}
		ts.byHistory[th.history] = append(same, th)
	}
	for id := range th.knownIDs {
		ts.byCall[id] = th
	}
	if th.replyID != "" {
		ts.byResponse[th.replyID] = th
	}
}

func (ts *Threads) forget(th *Thread) {
	if same := slices.DeleteFunc(ts.byHistory[th.history], func(other *Thread) bool { return other == th }); len(same) > 0 {
		ts.byHistory[th.history] = same
	} else {
		delete(ts.byHistory, th.history)
	}
	for id := range th.knownIDs {
		if ts.byCall[id] == th {
			delete(ts.byCall, id)
		}
	}
	if ts.byResponse[th.replyID] == th {
		delete(ts.byResponse, th.replyID)
	}
}
