package engine

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// reader takes one log's records in order, and gives each to the format that claims it.
type reader struct {
	config   Config
	detector message.Detector
	shapes   []shapeReader
	log      *source.Log
	sink     Sink

	record   *source.Record // the one being read
	stamped  *step          // that it came in
	claimant *Journal       // of that record
	position int64          // the end of that record
	depth    int            // of the wrappers around the value being read
	// inMessage reports that the value being read is part of a message that no dialect knows.
	inMessage bool

	wrapping wrapping     // of the value being read
	wrappers []tape.Value // around it, the outermost first
	order    logOrder
	repeats  repeats

	journals openJournals
	threads  history.Threads
	streams  message.Streams
	refusals refusals
	list     *hugeList
	open     openConversations
	shelf    shelf
	lost     lostConversations
	live     liveLog
	seen     counts
	audit    audit
}

// shapeReader reads a value if it has a certain shape, and reports whether it has.
type shapeReader func(*reader, tape.Value) bool

// The shapes that a value may have, in the order in which they are tried.
var (
	allShapes = []shapeReader{
		(*reader).readJournalRecord, (*reader).readFallbackMessage,
		(*reader).readChunk, (*reader).readHistory, (*reader).readMessage,
		(*reader).readEntries, (*reader).readItems, (*reader).readWrapped,
	}
	journalShapes = []shapeReader{
		(*reader).readJournalRecord, (*reader).readFallbackMessage,
		(*reader).readEntries, (*reader).readItems, (*reader).readWrapped,
	}
)

func newReader(log *source.Log, config Config, sink Sink) *reader {
	r := &reader{config: config, shapes: allShapes, log: log}
	r.audit.gate = gate{Sink: sink, inDoubt: r.audit.mayFail}
	r.sink = &r.audit.gate
	if config.JournalsOnly {
		r.shapes = journalShapes
	}
	r.detector = message.Detector{
		Dialects:        config.Dialects,
		IsJournalRecord: func(v tape.Value) bool { return r.config.journalOf(v) != nil },
	}
	r.threads.Log = r
	r.streams.Done = r.threads.AddExchange
	r.order.asWritten = config.AsWritten
	r.live.isLive = log.IsLive()
	return r
}

func (r *reader) readRecord(record *source.Record) {
	r.record, r.position = record, extentOf(record).End
	unknown := r.seen.unknown
	if record.Omission != nil && r.accountForOmission(record) {
		r.seen.records++
		return
	}
	if quotesCallsInRefusal(record) {
		record.Kind, record.Text = source.Prose, record.Prefix+record.Text
	}
	r.countPrinted(record.Prefix, record.Line)
	switch record.Kind {
	case source.Prose:
		if r.streams.ReadEndMark(record.Text) {
			r.announce()
		}
		r.seen.prose++
		r.audit.searched = true
		r.countPrinted(record.Text, record.Line)
		r.sink.Other(record.Line, record.Text)
	case source.Sketch:
		r.Note(record.Line, "passed over JSON that has parts left out")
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
		r.open.gap = nil
		r.announce()
	}
	if record.Kind == source.Prose || r.seen.unknown > unknown {
		r.refusals.read(record)
	}
	if r.seen.records > 0 { // An error that is the whole log is explained at its end.
		r.tellStreamErrors()
	}
	r.seen.records++
	r.sweepIfDue()
}

func (r *reader) readTopValue(v tape.Value) {
	if r.claimant == nil && isReport(v) {
		r.readReport(r.record)
		return
	}
	if !r.readValue(v) {
		r.Account(v, Unknown)
	}
	r.countSigns(v)
}

// isReport spots a line of check's own jsonl output.
func isReport(v tape.Value) bool { return v.Has("findings") && v.Has("calls") && v.Has("source") }

func (r *reader) readReport(record *source.Record) {
	r.seen.reports++
	if r.sink.Report(record.Line, record.Text) {
		r.seen.traces++
	}
}

// readValue reads JSON of any shape, and reports whether a format claimed it.
func (r *reader) readValue(v tape.Value) bool {
	inMessage := r.inMessage
	r.inMessage = inMessage || isLikeMessage(v)
	claimed := slices.ContainsFunc(r.shapes, func(read shapeReader) bool { return read(r, v) })
	if !claimed && r.inMessage && !inMessage && r.holdsUnread(v) {
		r.audit.passedOver++
	}
	r.inMessage = inMessage
	if isDecoded := v != r.record.Value && v == v.Doc().Root(); isDecoded {
		r.countSigns(v)
	}
	return claimed
}

// readChunk reads a chunk of a streamed response.
func (r *reader) readChunk(chunk tape.Value) bool {
	d := r.detector.DialectOfChunk(chunk)
	if d == nil {
		return false
	}
	r.streams.Add(d, chunk)
	r.audit.patient = true
	return true
}

// readHistory reads a list of messages, a request, a response, or a request with its response.
func (r *reader) readHistory(v tape.Value) bool {
	x, ok := r.detector.ExchangeOf(v)
	if !ok {
		return false
	}
	r.streams.Flush()
	if x.OnlyResults {
		if r.awaitsResults() {
			return r.readItems(v)
		}
		x.Resends = false
	}
	r.takeExchange(&x)
	return true
}

func (r *reader) takeExchange(x *message.Exchange) {
	if r.historyRunsBackwards(x) {
		r.noteOrder(x.Request.History.Line(), listedNewestFirst)
		x.Request.History = x.Request.History.Reversed()
	}
	if x.Time == 0 && x.Resends {
		x.Time = r.wrapping.time
	}
	if x.Record != r.record.Value {
		r.audit.searched, r.audit.pickedMessage = true, r.audit.pickedMessage || x.Reply == nil
	}
	if r.isGuessed(x) {
		r.refuseGuessed(x)
		return
	}
	// A logger prints a history again as it grows. A backtick is Markdown's, and no logger's.
	isLogged := r.record.Prefix != "" && !strings.HasSuffix(r.record.Prefix, "`")
	if x.Resends || isLogged {
		r.threads.AddExchange(x)
		r.audit.resent = append(r.audit.resent, resentHistory{x.Dialect, x.Request.History})
	} else {
		r.readWhole(x)
	}
}

// readMessage reads a message that is a record of its own, bare or under a "message" key.
func (r *reader) readMessage(record tape.Value) bool {
	for _, m := range []tape.Value{record, record.Get("message")} {
		if d, confidence := r.detector.DialectOf(m); d != nil {
			r.streams.Flush()
			if record != r.record.Value {
				r.audit.searched, r.audit.pickedMessage = true, true
			}
			r.threads.AddMessage(record, m, d, confidence)
			return true
		}
	}
	return false
}

// readItems reads a list of records. The list is claimed from the first that a format knows.
func (r *reader) readItems(list tape.Value) (claimed bool) {
	if r.runsBackwards(list) && r.holdsRecord(list) {
		r.noteOrder(list.Line(), listedNewestFirst)
		list = list.Reversed()
	}
	around := r.wrapping
	defer func() { r.wrapping = around }()
	r.wrapping.time = 0 // It is the time of the list, and of none of its records.
	for _, item := range list.Items() {
		if r.readOnce(item, wrapping{}) {
			claimed = true
		} else if claimed {
			r.Account(item, Unknown)
		}
	}
	return claimed
}

// nameOf is the file that a value stands in. It is safe on any goroutine.
func (r *reader) nameOf(v tape.Value) string {
	offset, _ := v.Bounds()
	return r.log.NameAt(offset)
}
