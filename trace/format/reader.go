package format

import (
	"cmp"
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// reader takes one log's records in order, and keeps its open conversations.
type reader struct {
	*detector
	name     string
	store    *recentStore
	sink     Sink
	record   *source.Record // the one being read
	claimant *journal       // of that record
	position int64          // the end of that record
	forced   string         // the format that the user named
	threads  threads
	streams  []*streamed // the responses whose chunks are still coming
	list     *hugeList
	depth    int // of the wrappers around the value being read

	journalReaders map[*journal]journalReader
	lastJournal    *journal
	journalDepth   int             // where its last record was found
	open           []*conversation // in the order in which they started
	announced      int             // how many of open the sink knows of
	gap            *trace.Place    // the unreadable record just before this one
	records        int
	traces         int
	clock          int // counts changes to conversations
	swept          int // the clock at the last sweep
	changed        []*conversation
	seen           tally

	live    bool
	timeout time.Duration
	awaited []awaited // by deadline
	restAt  time.Time
}

func newReader(d *detector, log *source.Log, options Options, sink Sink) *reader {
	return &reader{
		detector: d, name: log.Name(), store: &recentStore{log: log}, sink: sink,
		forced: options.From, timeout: options.Timeout, live: log.IsLive(),
	}
}

func (r *reader) readRecord(record *source.Record) {
	r.record, r.position = record, extentOf(record).End
	r.store.remember(record)
	switch record.Kind {
	case source.Prose:
		if strings.HasSuffix(record.Text, "[DONE]") {
			r.endStream()
			r.announce()
		}
		r.seen.prose++
		r.sink.Other(record.Line, record.Text)
	case source.Sketch:
		r.sink.Problem(source.Problem{Source: r.name, Line: record.Line, Cause: "passed over JSON that has parts left out", Minor: true})
	case source.Broken:
		r.fail(record.Line, record.Cause)
		r.endList(false)
	case source.ArrayStart:
		r.startList(record)
	case source.ArrayEnd:
		r.endList(true)
	default:
		if record.Item > 0 && r.list != nil {
			r.readElement(record.Value)
		} else {
			r.readTopValue(record.Value)
		}
		r.gap = nil
		r.announce()
	}
	r.records++
	r.sweepIfDue()
}

func (r *reader) readTopValue(v tape.Value) {
	if r.claimant == nil && isReport(v) {
		r.readReport(r.record)
	} else if !r.readValue(v) {
		r.passOver(v)
	}
}

// fail reports a record that could not be read, and tells the open conversations that they may lack it.
func (r *reader) fail(line int, cause string) {
	r.seen.broken++
	r.sink.Problem(source.Problem{Source: r.name, Line: line, Cause: cause})
	r.gap = &trace.Place{Line: int32(line), Message: trace.NoMessage}
	// Only the latest few are told, or a log of many conversations and many broken lines would take their product in memory.
	const told = 256
	for _, c := range r.open[max(0, len(r.open)-told):] {
		c.Gap(*r.gap)
	}
}

// readValue reads JSON of any shape, and reports whether it was known.
func (r *reader) readValue(v tape.Value) bool {
	if r.journalsOnly {
		return r.readJournalRecord(v) || r.readEventMessage(v) || r.readItems(v) || r.readWrapped(v)
	}
	return r.readJournalRecord(v) || r.readEventMessage(v) || r.readChunk(v) || r.readHistory(v) ||
		r.readMessage(v) || r.readItems(v) || r.readWrapped(v)
}

func (r *reader) readJournalRecord(v tape.Value) bool {
	j := r.lastJournal
	if j == nil || j == eventLog || !j.claims(v) {
		j = r.journalFor(v)
	}
	if j == nil {
		return false
	}
	r.flushStreams()
	r.journalReader(j).read(v)
	return true
}

// journalFor keeps the plain event log, which takes almost anything, from a dialect's own records.
func (r *reader) journalFor(v tape.Value) *journal {
	j := r.claimant
	if v != r.record.Value {
		j = r.journalOf(v)
	}
	if j != eventLog || r.lastJournal == eventLog {
		return j
	}
	if _, sure := r.dialectOf(v); sure == certain || r.dialectOfChunk(v) != nil {
		return nil
	}
	return j
}

// inAgentLog reports that the log is one producer's, whose unknown records are its bookkeeping.
func (r *reader) inAgentLog() bool {
	j := r.lastJournal
	return j != nil && j != eventLog && j != mcp && j.name != mappedName && r.depth >= r.journalDepth
}

func (r *reader) readHistory(v tape.Value) bool {
	x, ok := r.exchangeOf(v)
	if !ok {
		return false
	}
	if r.flushStreams(); x.onlyResults {
		if n := len(r.open); n > 0 && r.open[n-1].hasOpenCall() {
			return r.readItems(v)
		}
		x.resends = false
	}
	r.takeExchange(&x)
	return true
}

func (r *reader) takeExchange(x *exchange) {
	// A logger prints a history again as it grows.
	if x.resends || r.record.Prefix != "" && !strings.HasSuffix(r.record.Prefix, "`") {
		r.readExchange(x)
	} else {
		r.deliver(whole(r.store, r.name, x), extentOf(r.record))
	}
}

func (r *reader) readItems(list tape.Value) (known bool) {
	for _, item := range list.Items() {
		if r.readValue(item) {
			known = true
		} else if known {
			r.passOver(item)
		}
	}
	return known
}

func (r *reader) journalReader(j *journal) journalReader {
	r.lastJournal, r.journalDepth = j, r.depth
	if r.journalReaders[j] == nil {
		if r.journalReaders == nil {
			r.journalReaders = map[*journal]journalReader{}
		}
		r.journalReaders[j] = j.open(r)
	}
	return r.journalReaders[j]
}

func (r *reader) deliver(c *conversation, extent Extent) {
	r.announce()
	r.traces++
	r.reportStrangers(c)
	r.sink.Whole(c.Trace(), extent)
	// Traces that come whole make the open ones older too.
	const changesPerTrace = 8
	r.clock += changesPerTrace
	r.sweepIfDue()
}

// timeOf is a record's own time, or else the one that a logger wrote before it.
func (r *reader) timeOf(record tape.Value) trace.Time {
	if at := recordTime(record); at != 0 {
		return at
	}
	return cmp.Or(recordTime(r.record.Value), prefixTime(r.record.Prefix))
}

// keyOf is the conversation that a record names, or else the one that its wrapper does.
func (r *reader) keyOf(record tape.Value) string {
	if key := conversationKey(record); key != "" || record == r.record.Value {
		return key
	}
	return conversationKey(r.record.Value)
}
