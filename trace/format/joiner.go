package format

import (
	"slices"
	"time"

	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/join"
)

// Joiner is a Sink that makes one trace of a run that is logged in several shapes: the transcript gains the times
// and records of the tool log, whose trace then ends Absorbed. What is left of that follows as a whole trace.
// It holds ended traces back for their other shapes, so call Close after the last log.
type Joiner struct {
	Sink
	// Live limits how long a trace is held.
	Live bool
	// Mixed says that both shapes are known to come. Otherwise only the first traces are held, until both have.
	Mixed bool

	ledger               join.Ledger
	open                 map[*trace.Trace]bool
	hasLog, hasMessages  bool
	held                 []heldTrace
	heldWeight, received int
	end                  int64 // of the last extent
}

type heldTrace struct {
	trace  *trace.Trace
	extent Extent
	whole  bool
	since  time.Time // only in a live log
}

// How much of traces is held while a log has shown one shape, and when it has shown both; and for how long in a live log.
const (
	hopefulWeight = 2 << 20
	mixedWeight   = 64 << 20
	liveHold      = 300 * time.Millisecond
)

func (h *heldTrace) weight() int {
	if h.whole {
		return h.trace.Weight() + int(h.extent.End-h.extent.Start) // It keeps its record in memory.
	}
	return h.trace.Weight()
}

// Begin passes a trace on. Unless it may be joined to those that are held, they go first, to keep the log's order.
func (j *Joiner) Begin(t *trace.Trace) {
	if !j.Mixed && !t.Promises.ToolLog && !j.hasLog {
		j.release(len(j.held))
	}
	if j.open == nil {
		j.open = map[*trace.Trace]bool{}
	}
	j.open[t] = true
	j.Sink.Begin(t)
}

// Grow matches a trace's new calls.
func (j *Joiner) Grow(t *trace.Trace) {
	j.enter(t)
	j.Sink.Grow(t)
}

// PutAside is refused once both shapes have come, since the ledger then points to the calls.
func (j *Joiner) PutAside(t *trace.Trace, extent Extent) bool {
	sink, isAsked := j.Sink.(AsideSink)
	return !j.Mixed && isAsked && sink.PutAside(t, extent)
}

// End holds a trace back.
func (j *Joiner) End(t *trace.Trace, extent Extent) {
	delete(j.open, t)
	j.hold(heldTrace{trace: t, extent: extent})
}

// Whole holds a trace back.
func (j *Joiner) Whole(t *trace.Trace, extent Extent) {
	j.hold(heldTrace{trace: t, extent: extent, whole: true})
}

// enter does no matching until the log has shown both shapes, which most never do.
func (j *Joiner) enter(t *trace.Trace) {
	if j.Mixed {
		j.ledger.Enter(t)
		return
	}
	if len(t.Calls) > 0 {
		j.hasLog, j.hasMessages = j.hasLog || t.Promises.ToolLog, j.hasMessages || !t.Promises.ToolLog
	}
	if !j.hasLog || !j.hasMessages {
		return
	}
	j.Mixed = true
	earlier := []*trace.Trace{t}
	for _, h := range j.held {
		earlier = append(earlier, h.trace)
	}
	for open := range j.open {
		earlier = append(earlier, open)
	}
	slices.SortStableFunc(earlier, func(a, b *trace.Trace) int { return a.Line - b.Line })
	for _, t := range earlier {
		j.ledger.Enter(t)
	}
}

func (j *Joiner) hold(h heldTrace) {
	j.enter(h.trace)
	j.end = max(j.end, h.extent.End)
	j.received += h.weight()
	if !j.Mixed && len(j.held) == 0 && (j.received > hopefulWeight || len(h.trace.Calls) == 0) {
		j.pass(h)
		return
	}
	if j.Live {
		h.since = time.Now()
	}
	j.held = append(j.held, h)
	j.heldWeight += h.weight()
}

// Pause joins what has been matched, and lets go of the traces that have waited long enough.
func (j *Joiner) Pause() bool {
	j.settle()
	if j.Live && j.Mixed {
		j.releaseRedundant()
	}
	due, weight := 0, j.heldWeight
	for ; due < len(j.held); due++ {
		h := &j.held[due]
		isOverBudget := weight > mixedWeight || !j.Mixed && j.received > hopefulWeight
		if isLate := j.Live && time.Since(h.since) > liveHold; !isOverBudget && !isLate {
			break
		}
		weight -= h.weight()
	}
	j.release(due)
	return j.Sink.Pause()
}

// Close passes on every trace that is still held.
func (j *Joiner) Close() {
	if len(j.held) > 0 {
		j.Resume()
		j.settle()
		j.release(len(j.held))
		j.Sink.Pause()
	}
}

func (j *Joiner) settle() {
	if !j.Mixed {
		return
	}
	for _, t := range j.ledger.Settle() {
		if j.open[t] {
			j.Sink.Grow(t)
		}
	}
}

// releaseRedundant does not wait with the tool logs that open transcripts hold, or a screen would show their calls twice.
func (j *Joiner) releaseRedundant() {
	var redundant, others []heldTrace
	for _, h := range j.held {
		if j.ledger.IsRedundant(h.trace) {
			redundant = append(redundant, h)
		} else {
			others = append(others, h)
		}
	}
	j.held = slices.Concat(redundant, others)
	j.release(len(redundant))
}

// release passes on the oldest traces. Tool logs leave the ledger first, as they may add turns to their transcripts.
func (j *Joiner) release(count int) {
	due := j.held[:count]
	j.held = j.held[count:]
	rests := make([]*trace.Trace, count)
	for _, h := range due {
		j.heldWeight -= h.weight()
	}
	for i, h := range due {
		if h.trace.Promises.ToolLog {
			rests[i] = j.ledger.Remove(h.trace)
		}
	}
	for i, h := range due {
		j.ledger.Remove(h.trace)
		j.pass(h)
		if rests[i] != nil {
			j.pass(heldTrace{trace: rests[i], extent: h.extent, whole: true})
		}
	}
	clear(due)
}

func (j *Joiner) pass(h heldTrace) {
	if h.trace.Joined {
		// Reading the trace again takes its other shape too, wherever that stands.
		h.extent = Extent{Line: 1, End: j.end}
	}
	if h.whole {
		j.Sink.Whole(h.trace, h.extent)
	} else {
		j.Sink.End(h.trace, h.extent)
	}
}
