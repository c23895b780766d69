package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// A log store answers a query with one document. Somewhere in it are lists of entries, and an entry
// is a time and a line of the program's log. They are found by that shape, whatever their keys are called.

// wrapping is what the wrappers around a record say of it.
type wrapping struct {
	time trace.Time
	key  string // of its conversation
}

// entry is an element of such a list.
type entry struct {
	item tape.Value
	wrapping
}

// readEntries reads a document's entries in the order of their times, each as if it were a line of the log.
func (r *reader) readEntries(document tape.Value) bool {
	if r.depth > 0 || r.inAgentLog() {
		return false
	}
	entries := r.entriesOf(document)
	if entries == nil {
		return false
	}
	r.sortEntries(entries, document.Line())
	outer, around := r.record, r.wrapping
	defer r.leave(r.enter(document))
	for _, e := range entries {
		record := *outer
		record.Value = asObject(e.item)
		r.record, r.claimant, r.wrapping = &record, r.config.journalOf(record.Value), wrapping{key: e.key}
		if !r.readValue(record.Value) {
			r.Account(record.Value, Unknown)
		}
	}
	r.record, r.wrapping = outer, around
	return true
}

func (r *reader) sortEntries(entries []entry, line int) {
	byTime := func(a, b entry) int { return cmp.Compare(a.time, b.time) }
	if r.order.asWritten || slices.IsSortedFunc(entries, byTime) {
		return
	}
	var d direction
	for _, e := range entries {
		d.add(e.time)
	}
	if d.down > d.up {
		slices.Reverse(entries) // Those of one time are newest first too.
	}
	slices.SortStableFunc(entries, byTime)
	r.noteOrder(line, "the entries are not oldest first, so they were read in the order of their times")
}

// entriesOf lists a document's entries as they stand. One without a time has that of the one before.
func (r *reader) entriesOf(document tape.Value) []entry {
	search := entrySearch{reader: r}
	search.visit(document, slot{}, "")
	var entries []entry
	var at trace.Time
	for _, l := range search.lists {
		if !slices.Contains(search.slots, l.slot) {
			continue
		}
		for _, item := range l.items.Items() {
			at = cmp.Or(r.timeWithin(asObject(item)), at)
			entries = append(entries, entry{item, wrapping{at, l.key}})
		}
	}
	return entries
}

// entrySearch finds the lists of a document, and the slots in which one has an entry with a record in it.
// The other lists of such a slot are entries too, as the streams of one query are.
type entrySearch struct {
	*reader
	lists []foundList
	slots []slot
}

type foundList struct {
	items tape.Value
	slot  slot
	key   string
}

func (s *entrySearch) visit(v tape.Value, at slot, key string) {
	if at.depth >= deepestWrapper || v.Kind() < tape.Array || at.depth > 0 && s.isClaimed(v) {
		return
	}
	if v.Kind() == tape.Object {
		key = cmp.Or(field.ConversationKey(v), field.ConversationKey(v.First("stream", "labels")), key)
		for name, inner := range v.Members() {
			s.visit(inner, slot{at.depth + 1, name}, key)
		}
		return
	}
	s.lists = append(s.lists, foundList{v, at, key})
	if slices.Contains(s.slots, at) {
		return
	}
	for _, item := range v.Items() {
		if s.isEntry(asObject(item)) {
			s.slots = append(s.slots, at)
			return
		}
	}
	for _, item := range v.Items() {
		s.visit(item, slot{at.depth + 1, at.key}, key)
	}
}

func (r *reader) isEntry(v tape.Value) bool {
	record, at := r.unwrap(v, 0)
	if !record.Exists() || record == v || at == 0 {
		return false
	}
	// A saved run has a time and a history too, and its histories are read together.
	_, isHistory := r.detector.ExchangeOf(record)
	return !isHistory || record.Doc() != v.Doc() || field.RecordTime(record) != 0
}

// isClaimed reports that a format knows a value as it is.
func (r *reader) isClaimed(v tape.Value) bool {
	if d, _ := r.detector.DialectOf(v); d != nil || r.config.journalOf(v) != nil || r.detector.DialectOfChunk(v) != nil {
		return true
	}
	_, isExchange := r.detector.ExchangeOf(v)
	return isExchange
}

// unwrap finds the first record in an object, outside any list, with its time or else its nearest wrapper's.
func (r *reader) unwrap(v tape.Value, depth int) (record tape.Value, at trace.Time) {
	if v.Kind() != tape.Object || depth >= deepestWrapper {
		return tape.Value{}, 0
	}
	at = field.Stamp(v)
	if r.isClaimed(v) {
		return v, at
	}
	for _, inner := range contentsOf(v) {
		record, own := r.unwrap(inner, depth+1)
		if record.Exists() {
			return record, cmp.Or(own, at)
		}
		at = cmp.Or(at, own)
	}
	return tape.Value{}, at
}

func (r *reader) timeWithin(v tape.Value) trace.Time {
	_, at := r.unwrap(v, 0)
	return at
}

// asObject names the cells of an entry that is a row: a time and a line, or pairs of a field and a value.
func asObject(row tape.Value) tape.Value {
	var members []string
	for _, cell := range row.Items() {
		switch name := cell.Get("field"); {
		case name.Kind() == tape.String && cell.Has("value"):
			members = append(members, name.Raw()+":"+cell.Get("value").Raw())
		case cell.Kind() < tape.Array && field.Time(cell) != 0:
			members = append(members, `"timestamp":`+cell.Raw())
		case cell.Kind() == tape.String:
			members = append(members, `"line":`+cell.Raw())
		}
	}
	if len(members) < 2 {
		return row
	}
	return row.Derive("{" + strings.Join(members, ",") + "}")
}

// holdsCutRecord reports a wrapper whose line opens as a record of a conversation, and is no whole JSON.
// Log stores cut long lines.
func holdsCutRecord(wrapper tape.Value) bool {
	for _, value := range wrapper.Members() {
		if !strings.HasPrefix(value.Raw(), `"{\"`) {
			continue
		}
		line := value.Str()
		has := func(key string) bool { return strings.Contains(line, key) }
		_, err := new(tape.Doc).ParsePrefix(line)
		if err != nil && slices.ContainsFunc([]string{`"role"`, `"messages"`, `"tool`, `call_id"`, `"jsonrpc"`}, has) {
			return true
		}
	}
	return false
}
