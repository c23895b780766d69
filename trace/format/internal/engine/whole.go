package engine

import (
	"slices"
	"sync"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// A trace that one record holds has a census of its own, so it stands or falls alone, whatever IDs the others use.

// readWhole delivers such a trace, or else says why it is not judged.
func (r *reader) readWhole(x *message.Exchange) {
	c := r.whole(r.log, x)
	d := doubtOfWhole(x.Record, c)
	r.audit.answerFor(x.Record)
	r.notePicked(x.Record, c.Trace())
	if d.cause == "" || r.config.Trusted {
		r.deliver(c, extentOf(r.record))
		return
	}
	r.accountForMessages(c)
	r.refuseRecord(x.Record, d, c.Trace().Format)
}

// refuseRecord tells of one record that is not judged, while the rest of its log is.
func (r *reader) refuseRecord(record tape.Value, d doubt, format string) {
	r.seen.broken++
	r.audit.answerFor(record)
	r.sink.Problem(r.notUnderstood(d, format, shapeOf(record)))
}

// notePicked keeps what the log's census must know of a trace that was picked out of an unknown record.
func (r *reader) notePicked(record tape.Value, t *trace.Trace) {
	a := &r.audit
	if record == r.record.Value {
		return
	}
	if a.first.line == 0 && len(t.Calls) > 0 {
		a.first, a.shape = placeOf(record), shapeOf(r.record.Value)
	}
	if a.speech.line == 0 && (isGeneration(record) || slices.ContainsFunc(t.Turns, isSpeech)) {
		a.speech = placeOf(record)
	}
}

var finders = sync.Pool{New: func() any { return new(signFinder) }}

// doubtOfWhole compares a trace with its record. It is safe on any goroutine.
func doubtOfWhole(record tape.Value, c *message.Conversation) doubt {
	f, t := finders.Get().(*signFinder), c.Trace()
	defer func() {
		clear(f.signs)
		*f = signFinder{signs: f.signs[:0]}
		finders.Put(f)
	}()
	f.find(record, noSign)
	if hasInOrder(t, f.signs) {
		c.Counted.IsChecked = true
		return doubt{}
	}
	var own census
	own.credit(t.Calls, t.Results)
	for _, s := range f.signs {
		// A message that could not be read has been reported, and has left a gap.
		if !c.IsInUnknown(s.at) {
			own.expect(s, false, false)
		}
	}
	own.settle(true)
	if own.firstLost.line > 0 {
		return own.losses()
	}
	d := own.absence()
	c.Counted.IsChecked = d.cause == ""
	return d
}

// hasInOrder reports the usual case, which needs no table: the signs are a trace's calls and results, one for one.
func hasInOrder(t *trace.Trace, signs []sign) bool {
	calls, results := t.Calls, t.Results
	for _, s := range signs {
		switch {
		case s.kind == callSign && len(calls) > 0 && calls[0].ID == s.id:
			calls = calls[1:]
		case s.kind == resultSign && len(results) > 0 && results[0].ID == s.id:
			results = results[1:]
		default:
			return false
		}
	}
	return true
}
