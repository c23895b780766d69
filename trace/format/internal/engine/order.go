package engine

import (
	"cmp"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Log tools export newest first. The first records tell which way a log runs, and one that runs
// backwards is read from a sorted copy. Any other is read as it stands: its order says more than its clocks do.

const (
	newestFirst       = "the log runs newest first, so it was read in the order of its times"
	listedNewestFirst = "the list runs newest first, so it was read from its end"
)

// direction counts the steps of a series of times.
type direction struct {
	first, last trace.Time
	up, down    int
}

func (d *direction) add(at trace.Time) {
	switch {
	case at == 0:
		return
	case d.first == 0:
		d.first = at
	case at > d.last:
		d.up++
	case at < d.last:
		d.down++
	}
	d.last = at
}

// isBackwards asks for more than one step down, which two clocks that disagree would give.
func (d *direction) isBackwards() bool { return d.down > max(d.up, 1) && d.last < d.first }

// logOrder is what is known of the order of a log.
type logOrder struct {
	asWritten bool      // nothing is to be reordered or left out
	read      direction // of the records that were read
	sorted    bool      // the records come from a sorted copy
	told      bool
}

func (r *reader) noteOrder(line int, text string) {
	if !r.order.told && !r.order.sorted {
		r.order.told = true
		r.Note(line, text)
	}
}

// checkOrder tells of a log that was sorted, and refuses one that turned out to run backwards when it was too late for that.
func (r *reader) checkOrder() {
	if r.order.sorted && r.seen.traces > 0 {
		r.sink.Problem(source.Problem{Source: r.log.Name(), Cause: newestFirst, Minor: true})
	}
	if r.order.read.isBackwards() && !r.order.asWritten && !r.order.sorted && r.seen.traces > 0 {
		cause := "the log runs newest first, but its start did not show that in time, so its findings are unsound: sort it, or save it and name the file without --follow"
		r.sink.Problem(source.Problem{Source: r.log.Name(), Cause: cause})
	}
}

// head is the first blocks of a log, which wait until its direction is known.
type head struct {
	direction           // by the records' own times
	outer     direction // by their wrappers', which the export may have been ordered by
	blocks    []*block
	records   int // of JSON
	size      int
	waiting   *step // the first record, which is not searched for times unless there is a second
}

func (h *head) isEnough() bool {
	const steps, untimed, size = 64, 64, 4 << 20
	return h.up+h.down >= steps || h.first == 0 && h.records >= untimed || h.size >= size
}

func (r *reader) sample(h *head, b *block) {
	h.blocks = append(h.blocks, b)
	for i := 0; i < len(b.steps) && !h.isEnough(); i++ {
		s := &b.steps[i]
		h.size += len(s.record.Text)
		if s.record.Kind != source.JSON {
			continue
		}
		h.records++
		if s.whole == nil {
			h.outer.add(s.time)
		}
		if h.records == 1 && s.time == 0 {
			h.waiting = s
			continue
		}
		if h.waiting != nil {
			r.timeOfStep(h.waiting, &h.direction)
			h.waiting = nil
		}
		r.timeOfStep(s, &h.direction)
	}
}

// timeOfStep is when a record was written, or the last of its entries. It adds the times that it sees to d.
// A trace that is one record has no order to keep.
func (r *reader) timeOfStep(s *step, d *direction) trace.Time {
	v := s.record.Value
	if s.whole != nil || s.record.Kind != source.JSON {
		return s.time
	}
	at := s.time
	if s.journal == nil {
		at = cmp.Or(r.timeWithin(v), at)
	}
	d.add(at)
	if at != 0 || s.journal != nil || r.isClaimed(v) {
		return at
	}
	for _, e := range r.entriesOf(v) {
		d.add(e.time)
		at = max(at, e.time)
	}
	return at
}

// inOrder yields a log's blocks as prepared does, but oldest first.
func (r *reader) inOrder(yield func(*block) bool) {
	var h head
	take := yield
	deciding := !r.order.asWritten && r.log.CanBeSorted()
	for b := range r.prepared(r.log) {
		if !deciding {
			if !take(b) {
				return
			}
			continue
		}
		deciding = !r.decide(&h, b)
		if deciding {
			continue
		}
		if (h.isBackwards() || h.outer.isBackwards()) && !startsCopy(&h.blocks[0].steps[0]) {
			sorting := &sorting{r.log.Sorter(), r, h.first, yield}
			defer sorting.Close()
			take = sorting.take
		}
		for _, held := range h.blocks {
			if !take(held) {
				return
			}
		}
	}
}

// decide takes a block into the head, and reports whether the log's direction is as clear as it will be.
func (r *reader) decide(h *head, b *block) bool {
	// A pipe may be a live log, so its first records wait only this long for more.
	const patience = 150 * time.Millisecond
	if b == nil {
		return true
	}
	r.sample(h, b)
	if b.err != nil || h.isEnough() {
		return true
	}
	if r.live.isLive && len(h.blocks) == 1 {
		r.live.restAt = time.Now().Add(patience)
	}
	return false
}

// sorting takes in the whole of a log, and then yields the blocks of its sorted copy.
type sorting struct {
	*source.Sorter
	reader *reader
	time   trace.Time // of the last record that had one
	yield  func(*block) bool
}

func (s *sorting) take(b *block) (more bool) {
	if b != nil {
		for i := range b.steps {
			s.time = cmp.Or(s.reader.timeOfStep(&b.steps[i], new(direction)), s.time)
			s.Add(&b.steps[i].record, int64(s.time))
		}
		end := b.err
		b.recycle()
		if end != nil {
			s.yieldCopy(end)
			return false
		}
	}
	return s.yield(nil) // The sink shows progress, and may stop the reading.
}

// yieldCopy ends as the log itself did.
func (s *sorting) yieldCopy(end error) {
	sorted, err := s.Finish()
	if err != nil {
		s.yield(&block{err: err})
		return
	}
	r := s.reader
	r.log, r.live, r.order.sorted = sorted, liveLog{}, true
	for b := range r.prepared(sorted) {
		if errors.Is(b.err, io.EOF) {
			b.err = end
		}
		if !s.yield(b) {
			return
		}
	}
}

// startsCopy reports the first record of something that crosswire wrote, which has been put in order once already.
func startsCopy(s *step) bool {
	return s.journal != nil && s.journal.StartsCopy != nil && s.journal.StartsCopy(s.record.Value)
}

// runsBackwards reports a list whose elements' times descend.
func (r *reader) runsBackwards(list tape.Value) bool {
	if r.config.AsWritten || field.Stamp(list.At(0)) == 0 {
		return false
	}
	var d direction
	for _, item := range list.Items() {
		d.add(field.Stamp(item))
	}
	return d.isBackwards()
}

func (r *reader) holdsRecord(list tape.Value) bool {
	for _, item := range list.Items() {
		if r.isClaimed(item) {
			return true
		}
	}
	return false
}

// historyRunsBackwards also knows a page of stored items, which have no times.
func (r *reader) historyRunsBackwards(x *message.Exchange) bool {
	return x.Request.Page && !r.config.AsWritten && pageRunsBackwards(x.Request.History) || r.runsBackwards(x.Request.History)
}

// pageRunsBackwards reports that outputs stand before their calls, which a provider never stores.
func pageRunsBackwards(items tape.Value) bool {
	early, late := 0, 0
	met := map[string]bool{}
	for _, item := range items.Items() {
		id := item.Get("call_id").Str()
		if met[id] && strings.HasSuffix(item.Get("type").Str(), "_output") {
			late++
		} else if met[id] {
			early++
		}
		met[id] = id != ""
	}
	return early > late
}
