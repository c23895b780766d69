package source

import (
	"strings"
	"time"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Kind is what a record holds.
type Kind uint8

// The kinds of record.
const (
	JSON       Kind = iota
	Unparsed        // a line that looks like JSON; Parse tells
	Prose           // a line of other text
	Broken          // JSON that could not be read
	Sketch          // JSON in prose with parts left out, which was never meant to be read
	ArrayStart      // of an array too big to hold, whose elements follow as records
	ArrayEnd
)

// Record is one JSON value or one line of a log.
type Record struct {
	Kind   Kind
	Text   string
	Offset int64
	Line   int
	// Prefix is the text before the JSON on its line, such as a logger's or a stream's "data:".
	Prefix string
	// Item counts from 1 in an array too big to hold, whose elements are records. It is 0 elsewhere.
	Item    int
	Value   tape.Value
	Arrived time.Time // when the record came, if the log is live and it had not been waiting
	Cause   string    // why a Broken record is broken
	// Omission tells what the printer left out of the record, if anything.
	Omission *Omission
}

// Parse appends what an Unparsed record turns out to be. It is apart from the
// scan so that lines can be parsed on all cores. The first value goes into doc.
func (r Record) Parse(records []Record, doc *tape.Doc) []Record {
	for r.Kind == Unparsed {
		end, err := doc.ParsePrefix(r.Text)
		if err != nil {
			return append(records, r.parseLeniently(err))
		}
		value := r
		value.Kind, value.Text, value.Value = JSON, r.Text[:end], doc.Root()
		doc.Origin = tape.Origin{Offset: r.Offset, Line: r.Line, Verbatim: true}
		records = append(records, value)
		rest := strings.TrimLeft(r.Text[end:], " \t,\x1e")
		if rest == "" {
			return records
		}
		r.Offset, r.Text, doc = r.Offset+int64(len(r.Text)-len(rest)), rest, new(tape.Doc)
	}
	return append(records, r)
}
