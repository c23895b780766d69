package message

import (
	"github.com/crosswire-tui/crosswire/internal/tape"
)

// Detector finds the dialect of JSON. It has no state, so it can be used on any goroutine.
type Detector struct {
	Dialects []*Dialect
	// IsJournalRecord spots JSON that belongs to a format of another kind.
	IsJournalRecord func(tape.Value) bool
}

// DialectOf finds the dialect of one message.
func (d *Detector) DialectOf(m tape.Value) (best *Dialect, confidence Confidence) {
	if m.Kind() != tape.Object {
		return nil, Foreign
	}
	most := Certain
	if isPlainPrompt(m) {
		most = Plausible
	}
	for _, dialect := range d.Dialects {
		if rating := dialect.Claims(m); rating > confidence {
			best, confidence = dialect, rating
		}
		if confidence >= most {
			break
		}
	}
	return best, confidence
}

// isPlainPrompt spots the message that most lists open with, and that every dialect writes alike.
func isPlainPrompt(m tape.Value) bool {
	role := m.Get("role").Raw()
	isPrompt := role == `"user"` || role == `"system"`
	return isPrompt && m.Get("content").Kind() == tape.String && m.Len() == 2
}

// dialectOfList finds the dialect of a message list, by the first message that tells.
func (d *Detector) dialectOfList(list tape.Value) (*Dialect, Confidence) {
	var rating ListRating
	for _, m := range list.Items() {
		rating.Add(d, m)
		if rating.IsFinal() {
			break
		}
	}
	return rating.Dialect, rating.Confidence
}

// ListRating is what a list's elements so far say of its dialect.
type ListRating struct {
	Dialect    *Dialect
	Confidence Confidence
	seen       int
	isJournal  bool // the last element is a journal's record
}

// Add rates the next element. A list that mixes messages with a journal's records is that journal's.
func (l *ListRating) Add(d *Detector, m tape.Value) {
	dialect, confidence := d.DialectOf(m)
	l.seen++
	l.isJournal = confidence == Foreign && d.IsJournalRecord(m)
	if l.isJournal || confidence > l.Confidence {
		l.Dialect, l.Confidence = dialect, confidence
	}
}

// IsFinal reports that there is no need to look at more elements.
func (l *ListRating) IsFinal() bool {
	// A list that opens with more foreign elements than this is not one of messages.
	const patience = 8
	return l.isJournal || l.Confidence == Certain || l.Confidence == Foreign && l.seen > patience
}

// UpdateOf is the list of messages that a record adds to a conversation, if it is an update in some dialect.
func (d *Detector) UpdateOf(record tape.Value) tape.Value {
	for _, dialect := range d.Dialects {
		if dialect.Update == nil {
			continue
		}
		added := dialect.Update(record)
		if found, confidence := d.DialectOf(added.At(0)); found == dialect && confidence == Certain {
			return added
		}
	}
	return tape.Value{}
}
