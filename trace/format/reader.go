package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/plain"
	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// reader takes one log's records in order, and keeps its open conversations.
type reader struct {
	*detector
	name    string
	store   *recentStore
	hooks   Hooks
	record  *source.Record // the one being read
	threads threads

	journalReaders map[*journal]journalReader
	lastJournal    *journal
	open           []*conversation // in the order in which they started
	announced      int             // how many of open the hooks know of
	gap            *trace.Place    // the unreadable record just before this one
	records        int
	traces         int
	clock          int // counts changes to conversations
	seen           tally
}

// tally is what a log held that was not part of any trace.
type tally struct {
	prose, broken, unknown int
	firstUnknown           int
	shape                  string // of the first unknown record
}

func newReader(d *detector, log *source.Log, hooks Hooks) *reader {
	return &reader{
		detector: d, name: log.Name(), store: &recentStore{log: log}, hooks: hooks,
		journalReaders: map[*journal]journalReader{},
		threads: threads{
			byHistory: map[uint64][]*thread{}, byCall: map[string]*thread{},
			byResponse: map[string]*thread{}, byKey: map[string]*thread{},
		},
	}
}

// start opens a conversation that later records may add to.
func (r *reader) start(format string, promises trace.Promises, at tape.Value) *conversation {
	c := newConversation(r.store, r.name, format, promises, at)
	if r.gap != nil {
		c.Gap(*r.gap)
	}
	c.idleSince = r.clock
	r.open = append(r.open, c)
	r.traces++
	return c
}

// announce tells the hooks of new conversations, once their first record has named them.
func (r *reader) announce() {
	for _, c := range r.open[r.announced:] {
		r.hooks.Begin(c.Trace())
	}
	r.announced = len(r.open)
}

func (r *reader) readRecord(record *source.Record) {
	r.record = record
	r.store.remember(record)
	switch record.Kind {
	case source.Prose:
		r.seen.prose++
		r.hooks.Other(record.Line, record.Text)
	case source.Sketch:
		r.hooks.Problem(source.Problem{Source: r.name, Line: record.Line, Cause: "passed over JSON that has parts left out", Minor: true})
	case source.Broken:
		r.fail(record.Line, record.Cause)
	default:
		if !r.readValue(record.Value) {
			r.passOver(record.Value)
		}
		r.gap = nil
		r.announce()
	}
	if r.records++; r.records%sweepEvery == 0 {
		r.sweep()
	}
}

// fail reports a record that could not be read, and tells the open conversations that they may lack it.
func (r *reader) fail(line int, cause string) {
	r.seen.broken++
	r.hooks.Problem(source.Problem{Source: r.name, Line: line, Cause: cause})
	r.gap = &trace.Place{Line: int32(line), Message: trace.NoMessage}
	for _, c := range r.open {
		if r.clock-c.idleSince < idleLimit && !c.Trace().Ended {
			c.Gap(*r.gap)
		}
	}
}

// readValue reads JSON of any shape, and reports whether it was known.
func (r *reader) readValue(v tape.Value) bool {
	j := r.lastJournal
	if j == nil || !j.claims(v) {
		j = r.journalOf(v)
	}
	if j != nil {
		r.journalReader(j).read(v)
		return true
	}
	if r.readEventMessage(v) {
		return true
	}
	if x, ok := r.exchangeOf(v); ok {
		if x.resends {
			r.readExchange(&x)
		} else {
			r.deliver(r.hooks.Whole(whole(r.store, r.name, &x), *r.record))
		}
		return true
	}
	if r.readMessage(v) {
		return true
	}
	known := false
	for _, item := range v.Items() {
		if r.readValue(item) {
			known = true
		} else if known {
			r.passOver(item)
		}
	}
	return known
}

func (r *reader) journalReader(j *journal) journalReader {
	r.lastJournal = j
	if r.journalReaders[j] == nil {
		r.journalReaders[j] = j.open(r)
	}
	return r.journalReaders[j]
}

func (r *reader) deliver(digested func()) {
	r.announce()
	r.traces++
	digested()
}

// timeOf is a record's own time, or else the one that a logger wrote before it.
func (r *reader) timeOf(record tape.Value) trace.Time {
	if at := recordTime(record); at != 0 {
		return at
	}
	return prefixTime(r.record.Prefix)
}

// passOver counts JSON of no known shape. An agent's own log has many kinds of bookkeeping line, which need no mention.
func (r *reader) passOver(v tape.Value) {
	if r.lastJournal != nil && r.lastJournal != eventLog {
		return
	}
	line := v.Origin().Line
	r.hooks.Other(line, v.Raw())
	if r.seen.unknown++; r.seen.unknown == 1 {
		r.seen.firstUnknown, r.seen.shape = line, shapeOf(v)
	}
	if r.traces > 0 && r.seen.prose == 0 && slices.ContainsFunc([]string{"messages", "tool_calls", "tool_call_id", "role"}, v.Has) {
		r.fail(line, "this record looks like part of a conversation, but is in no known shape: "+shapeOf(v))
		r.seen.unknown--
	}
}

func shapeOf(v tape.Value) string {
	const shown = 8
	if first := v.At(0); first.Exists() {
		return "a list that starts with " + shapeOf(first)
	}
	var keys []string
	for key := range v.Members() {
		if len(keys) == shown {
			keys = append(keys, "…")
			break
		}
		keys = append(keys, plain.Excerpt(key, 30))
	}
	if keys == nil {
		return plain.Excerpt(v.Raw(), 30)
	}
	return "an object with the keys " + strings.Join(keys, ", ")
}

// A conversation ends early when this many changes have come for others and none
// for it, so that memory does not grow with the log. One with an open call waits longer.
const (
	idleLimit     = 50_000
	openIdleLimit = 10 * idleLimit
	sweepEvery    = 256
)

func (r *reader) sweep() {
	for _, c := range r.open {
		if version := c.Trace().Version(); version != c.version {
			r.clock += version - c.version
			c.version, c.idleSince = version, -1
		}
	}
	r.endWhere(func(c *conversation) bool {
		if c.idleSince < 0 {
			c.idleSince = r.clock
		}
		idle := r.clock - c.idleSince
		return idle > openIdleLimit || idle > idleLimit && !c.hasOpenCall()
	})
}

// finish ends a conversation that the log says is over.
func (r *reader) finish(done *conversation) {
	r.endWhere(func(c *conversation) bool { return c == done })
}

func (r *reader) endWhere(over func(*conversation) bool) {
	r.announce()
	r.open = slices.DeleteFunc(r.open, func(c *conversation) bool {
		if !over(c) {
			return false
		}
		if c.release != nil {
			c.release()
		}
		c.End()
		r.hooks.End(c.Trace())
		return true
	})
	r.announced = len(r.open)
}

// reportGrowth tells the hooks which conversations changed since it last did.
func (r *reader) reportGrowth() {
	for _, c := range r.open {
		if t := c.Trace(); t.Version() != c.reported {
			c.reported = t.Version()
			r.hooks.Grow(t)
		}
	}
}

// end closes the log, and says why if it held no trace.
func (r *reader) end(forced string, failed bool) {
	r.endWhere(func(*conversation) bool { return true })
	problem := source.Problem{Source: r.name, NotALog: true}
	switch seen := r.seen; {
	case r.traces > 0 && seen.unknown > 0 && seen.prose == 0:
		problem = source.Problem{Source: r.name, Line: seen.firstUnknown, Minor: true}
		problem.Cause = fmt.Sprintf("passed over %s of no known shape, starting with %s", plain.Count(seen.unknown, "record"), seen.shape)
	case r.traces > 0 || failed || seen.broken > 0 && seen.unknown == 0:
		return
	case seen.unknown > 0 && forced != "":
		problem.Line, problem.Cause = seen.firstUnknown, fmt.Sprintf("not in the format %s: found %s", forced, seen.shape)
	case seen.unknown > 0:
		problem.Line, problem.Cause = seen.firstUnknown, "no known log format: found "+seen.shape
	case r.lastJournal != nil:
		problem.Cause = fmt.Sprintf("this %s log holds no conversation", r.lastJournal.name)
	case r.records > 0:
		problem.Cause = fmt.Sprintf("found no JSON in %s of text", plain.Count(r.records, "line"))
	default:
		problem.Cause = "the input is empty"
	}
	r.hooks.Problem(problem)
}
