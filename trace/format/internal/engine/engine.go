// Package engine reads a log in the formats that it is given, and names none of them.
//
// It finds the format of each record, applies one policy to those that no reader
// can place, and keeps conversations open until they end.
package engine

import (
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// Config is the formats that a log may be in, and how to read it.
type Config struct {
	// Dialects are tried in order. Where several are merely plausible, the first is taken.
	Dialects []*message.Dialect
	// Journals are tried in order, and before any dialect.
	Journals []*Journal
	// AllJournals also has those that the user ruled out, which may still read the HTTP bodies that another holds.
	AllJournals []*Journal
	// HeldDialects, if it is set, takes the place of Dialects for what the journals hold.
	HeldDialects []*message.Dialect
	// JournalsOnly keeps the dialects for what the journals hold.
	JournalsOnly bool
	// Forced is the name of the format that the user chose, if any.
	Forced string
	// NoMatch is what to say of a log in none of these formats, and adviser, if it is set, adds what to try.
	NoMatch string
	Adviser Adviser
	// AsWritten reads every record where it stands, even if the log runs newest first or repeats it.
	AsWritten bool
	// Trusted reports that the user has said where the calls are, so nothing else is taken for one.
	Trusted bool
	// Timeout is how long a call may wait for its result. Zero is for ever.
	Timeout time.Duration
	Limits  Limits
}

// Adviser looks at the records of one log that no format claims.
type Adviser interface {
	Consider(record tape.Value)
	Advice() string
}

// Sink is format.Sink, which says when each method is called.
type Sink interface {
	Resume()
	Whole(*trace.Trace, Extent)
	Begin(*trace.Trace)
	Grow(*trace.Trace)
	PutAside(*trace.Trace, Extent) (allowed bool)
	End(*trace.Trace, Extent)
	Problem(source.Problem)
	Report(line int, json string) (taken bool)
	Other(line int, text string)
	Pause() (more bool)
}

// Extent is the part of a log that a trace was read from.
type Extent struct {
	Start, End int64
	Line       int // of Start
}

func extentOf(record *source.Record) Extent {
	return Extent{record.Offset - int64(len(record.Prefix)), record.Offset + int64(len(record.Text)), record.Line}
}
