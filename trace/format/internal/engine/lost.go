package engine

import (
	"fmt"
	"hash/maphash"
	"iter"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/spool"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// lostConversations is those that a limit has ended. That does no harm unless the log goes on with one.
type lostConversations struct {
	marks    *spool.Set // nil until there is one
	resumed  int
	lastFile string
	lastLine int // on which one went on
}

var markSeed = maphash.MakeSeed()

func (r *reader) Lose(mark message.Mark) {
	if r.lost.marks == nil {
		r.lost.marks = new(spool.Set)
	}
	r.lost.marks.Add(maphash.Comparable(markSeed, mark))
}

func (r *reader) checkName(t *trace.Trace) {
	if r.lost.marks != nil {
		r.CheckNew(t.Line, func(yield func(message.Mark) bool) { yield(message.Mark{Name: t.ID}) })
	}
}

func (r *reader) CheckNew(line int, marks iter.Seq[message.Mark]) {
	if r.lost.marks == nil || line == r.lost.lastLine {
		return
	}
	for mark := range marks {
		if r.lost.marks.Has(maphash.Comparable(markSeed, mark)) {
			r.noteResumed(line)
			return
		}
	}
}

func (r *reader) noteResumed(line int) {
	r.lost.resumed++
	r.lost.lastFile, r.lost.lastLine = r.log.NameAt(r.record.Offset), line
	if r.lost.resumed == 1 {
		cause := fmt.Sprintf("too many conversations at once (the limit is %d, and lower for some logs): one that had to be ended goes on here, "+
			"so its counts and findings may be wrong; split the log by conversation", r.config.Limits.MostOpen)
		r.sink.Problem(source.Problem{Source: r.lost.lastFile, Line: line, Cause: cause})
	}
}

// countLost sums up at the end of the log, since only the first was told.
func (r *reader) countLost() {
	if r.lost.resumed > 1 {
		cause := fmt.Sprintf("conversations were cut in two %s in all, last here", plain.Count(r.lost.resumed, "time"))
		r.sink.Problem(source.Problem{Source: r.lost.lastFile, Line: r.lost.lastLine, Cause: cause})
	}
}

// close removes the reader's temporary files.
func (r *reader) close() {
	r.shelf.Close()
	if r.lost.marks != nil {
		r.lost.marks.Close()
	}
}
