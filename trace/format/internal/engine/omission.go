package engine

import (
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

const printWhole = "print it whole: in Node with JSON.stringify(value) or console.dir(value, {depth: null, maxArrayLength: null, maxStringLength: null}), " +
	"and in Python with json.dumps or model_dump_json()"

// accountForOmission tells of what a printer left out of a record, and reports whether that keeps the record from being read.
func (r *reader) accountForOmission(record *source.Record) (isUnread bool) {
	o := record.Omission
	if r.seen.omission == nil {
		r.seen.omission = o
	}
	switch o.Loss {
	case source.LosesConversation:
		problem := source.Problem{Source: r.log.NameAt(record.Offset), Line: o.Line, Cause: "not judged: " + o.Cause}
		if r.seen.broken == 0 {
			problem.Advice = printWhole
		}
		r.seen.broken++
		r.sink.Problem(problem)
		r.open.markGap(record.Line)
		return true
	case source.LosesExample:
		r.Note(record.Line, "passed over JSON that has parts left out")
		return true
	case source.LosesDetail:
		r.Note(o.Line, o.Cause+", so only the pairing of calls and results is checked; "+printWhole)
	case source.LosesNothing:
	}
	return false
}

// markAbridged tells a trace if the record that is being read into it lacks some of its values.
func (r *reader) markAbridged(t *trace.Trace) {
	if o := r.record.Omission; o != nil && o.Loss == source.LosesDetail {
		t.Abridged = true
	}
}
