package engine

import (
	"cmp"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Journal is a format whose records make sense only together, such as a coding agent's session file.
type Journal struct {
	Name, Summary string
	// Claims recognises a record. It must take no other format's, and is called on any goroutine.
	Claims func(record tape.Value) bool
	// NeedsHeader marks the claimed records that are too plain to tell the format, unless one of its others came first.
	NeedsHeader func(record tape.Value) bool
	// ClaimsRequest recognises the body of an HTTP request that another journal holds. The reader is then an HTTPReader.
	ClaimsRequest func(body tape.Value) bool
	// StartsCopy recognises the first record of an export, which is read as it was written.
	StartsCopy func(record tape.Value) bool
	// IsFirstHand recognises a reply that our own recorder saw, which may truly have come twice in one instant.
	IsFirstHand func(record tape.Value) bool
	// HasPieces marks a log of streamed text, in which two records of one instant may well be alike.
	HasPieces bool
	// HoldsMessages marks a container of any dialect's messages.
	HoldsMessages bool
	// SharesLog marks records that any program may write among its own. Otherwise the log is one producer's,
	// and an unknown record in it is taken for that producer's bookkeeping.
	SharesLog bool
	// OneEvent marks a journal whose records are one call, result or message each, so that all else in one is payload.
	OneEvent bool
	// Fallback marks the journal that has no mark of its own. It yields to other formats, and takes no part of a message or of an agent's log.
	// Its reader is a MessageReader.
	Fallback bool
	Open     func(Host) JournalReader
}

// JournalReader reads one log's records in order. It may not keep a Value without Keep.
type JournalReader interface {
	Read(record tape.Value) Outcome
}

// Flusher is a Reader that holds something back until it knows that no more of it will come.
type Flusher interface {
	Flush()
}

// QuietFlusher is a Reader that can let go of some of what it holds back when a live log goes quiet.
type QuietFlusher interface {
	FlushFinished()
}

// Doubter is a Reader with faults to tell that only the whole log shows. It leaves their Source empty.
type Doubter interface {
	Doubts() []source.Problem
}

// HTTPReader is a Reader of a protocol that also runs over HTTP.
type HTTPReader interface {
	ReadHTTP(server string, request, response tape.Value, start, end trace.Time)
}

// MessageReader is a Reader that takes the messages that stand among its records.
type MessageReader interface {
	// ReadMessage reports whether it took the record. With mayStart, the record may start a conversation.
	ReadMessage(record tape.Value, mayStart bool) bool
}

// Host is all that a journal sees of the engine.
type Host interface {
	history.Log
	// Finish ends a conversation that the log says is over.
	Finish(*message.Conversation)
	Limits() Limits
	// Prefix is the text that a logger wrote before the record being read.
	Prefix() string
	// Account gives the outcome of one part of a record that holds several.
	Account(part tape.Value, o Outcome)
	// Count takes the census of JSON that the reader decoded from a record's text, which the engine cannot see.
	Count(decoded tape.Value)
	// Note tells the user of something that hid nothing from the judge.
	Note(line int, text string)
	// Other shows the user a line that is part of no trace.
	Other(line int, text string)
	// Detector and Threads read the messages of any dialect that a record holds.
	Detector() *message.Detector
	Threads() *history.Threads
	// HTTPReader is the reader of the journal that claims the body of a request, or nil.
	HTTPReader(request tape.Value) HTTPReader
}

// openJournals is the journals that a log has had records of.
type openJournals struct {
	readers map[*Journal]JournalReader
	last    *Journal
	depth   int // of the wrappers around the last one's last record
}

// journalOf is the first journal that claims a record, or nil.
func (c *Config) journalOf(record tape.Value) *Journal {
	if record.Kind() != tape.Object {
		return nil
	}
	for _, j := range c.Journals {
		if j.isToldBy(record) {
			return j
		}
	}
	return nil
}

// journalAfter is journalOf, and saves the search where a log goes on as it did.
func (c *Config) journalAfter(last *Journal, record tape.Value) *Journal {
	if last != nil && !last.Fallback && last.isToldBy(record) {
		return last
	}
	return c.journalOf(record)
}

func (j *Journal) isToldBy(record tape.Value) bool {
	return j.Claims(record) && (j.NeedsHeader == nil || !j.NeedsHeader(record))
}

func (r *reader) readJournalRecord(v tape.Value) bool {
	j := r.journalFor(v)
	if j == nil {
		return false
	}
	r.streams.Flush()
	r.audit.searched = r.audit.searched || v != r.record.Value
	reader := r.switchTo(j)
	outcome := reader.Read(v)
	r.Account(v, outcome)
	if _, holdsBack := reader.(Flusher); holdsBack {
		r.audit.patient, r.audit.finder.unfolds = true, j.HoldsMessages && r.position < probation
	}
	if j.OneEvent && outcome == Handled {
		r.countEvent(v)
	}
	return true
}

// journalFor prefers the journal of the last record, and keeps the fallback from a dialect's own records.
func (r *reader) journalFor(v tape.Value) *Journal {
	last := r.journals.last
	if last != nil && !last.Fallback && last.Claims(v) {
		return last
	}
	j := r.claimant
	if v != r.record.Value {
		j = r.config.journalOf(v)
	}
	if j == nil && last != nil && last.Fallback && last.Claims(v) {
		j = last
	}
	switch {
	case j == nil || !j.Fallback:
		return j
	case r.inMessage && v != r.record.Value:
		return nil
	case j == last:
		return j
	case r.inAgentLog() && v.Has("type"):
		return nil // It is a new type of that agent's records.
	}
	if _, confidence := r.detector.DialectOf(v); confidence == message.Certain || r.detector.DialectOfChunk(v) != nil {
		return nil
	}
	return j
}

// switchTo makes a journal the log's latest, and returns its reader.
func (r *reader) switchTo(j *Journal) JournalReader {
	open := &r.journals
	open.last, open.depth = j, r.depth
	if open.readers == nil {
		open.readers = map[*Journal]JournalReader{}
	}
	if open.readers[j] == nil {
		open.readers[j] = j.Open(r)
	}
	return open.readers[j]
}

// readFallbackMessage offers a record to the fallback journal, if the log is known to be in that format.
func (r *reader) readFallbackMessage(record tape.Value) bool {
	at := slices.IndexFunc(r.config.Journals, func(j *Journal) bool { return j.Fallback })
	if at < 0 {
		return false
	}
	j := r.config.Journals[at]
	forced := r.config.Forced == j.Name
	if forced {
		r.switchTo(j)
	}
	open, isOpen := r.journals.readers[j].(MessageReader)
	if !isOpen {
		return false
	}
	isNamed := r.journals.last == j && r.KeyOf(record) != ""
	return open.ReadMessage(record, forced || isNamed)
}

func (r *reader) tellDoubts() {
	for _, j := range r.config.Journals {
		if reader, doubts := r.journals.readers[j].(Doubter); doubts {
			for _, problem := range reader.Doubts() {
				problem.Source = r.log.Name()
				r.sink.Problem(problem)
			}
		}
	}
}

// inAgentLog reports that the value being read stands in one producer's own log.
func (r *reader) inAgentLog() bool {
	last := r.journals.last
	return last != nil && !last.SharesLog && r.depth >= r.journals.depth
}

func (r *reader) HTTPReader(request tape.Value) HTTPReader {
	for _, j := range r.config.AllJournals {
		if j.ClaimsRequest != nil && j.ClaimsRequest(request) {
			return r.switchTo(j).(HTTPReader)
		}
	}
	return nil
}

func (r *reader) Prefix() string { return r.record.Prefix }

func (r *reader) Other(line int, text string) { r.sink.Other(line, text) }

func (r *reader) Detector() *message.Detector {
	if r.config.HeldDialects != nil {
		return &message.Detector{Dialects: r.config.HeldDialects, IsJournalRecord: r.detector.IsJournalRecord}
	}
	return &r.detector
}

func (r *reader) Threads() *history.Threads { return &r.threads }

func (r *reader) TimeOf(record tape.Value) trace.Time {
	if s := r.stamped; s != nil && s.written != 0 && record == s.record.Value {
		return s.written
	}
	if at := field.RecordTime(record); at != 0 {
		return at
	}
	return cmp.Or(r.wrapping.time, field.RecordTime(r.record.Value), field.PrefixTime(r.record.Prefix))
}

func (r *reader) KeyOf(record tape.Value) string {
	if key := field.ConversationKey(record); key != "" || record == r.record.Value {
		return key
	}
	return cmp.Or(field.ConversationKey(r.record.Value), r.wrapping.key)
}
