package format

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// People save a history under keys of their own, and loggers put records into
// fields of theirs. What no format claims is searched for what one does.

// deepestWrapper bounds the search, which reads each level again.
const deepestWrapper = 8

// wrapped is a history inside a record.
type wrapped struct {
	exchange
	// slot is where it stands. Histories in one slot are elements of a list, and never copies of each other.
	slot  slot
	calls []string // each one's ID and arguments
}

type slot struct {
	depth int
	key   string
}

func (r *reader) readWrapped(v tape.Value) bool {
	if v.Kind() != tape.Object || r.inAgentLog() || r.depth >= deepestWrapper {
		return false
	}
	if r.depth == 0 && !r.journalsOnly && (r.readNodeUpdate(v) || r.readWrappedHistories(v)) {
		return true
	}
	r.depth++
	known := false
	for _, inner := range contentsOf(v) {
		known = r.readValue(inner) || known
	}
	r.depth--
	return known
}

// contentsOf yields the objects and lists among an object's members, and those inside its strings.
func contentsOf(object tape.Value) iter.Seq2[string, tape.Value] {
	return func(yield func(string, tape.Value) bool) {
		for key, value := range object.Members() {
			if value.Kind() == tape.String && strings.ContainsAny(value.Raw(), "{(") {
				value = value.Derive(source.FindJSON(value.Str()))
			}
			isDefinition := key == "tools" || key == "functions" || key == "properties"
			if value.Kind() >= tape.Array && !isDefinition && !yield(key, value) {
				return
			}
		}
	}
}

// readWrappedHistories reads the histories of a record, if one has calls, and leaves out those that only repeat another.
func (r *reader) readWrappedHistories(record tape.Value) bool {
	found := r.appendHistories(nil, record, slot{})
	largest := slices.Clone(found)
	slices.SortStableFunc(largest, func(a, b *wrapped) int {
		return cmp.Or(len(b.calls)-len(a.calls), b.request.history.Len()-a.request.history.Len())
	})
	if len(largest) == 0 || len(largest[0].calls) == 0 {
		return false
	}
	slots, holders := map[slot]bool{}, map[string]bool{}
	for _, w := range largest {
		if slices.ContainsFunc(w.calls, func(id string) bool { return !holders[id] }) {
			slots[w.slot] = true
		}
		for _, id := range w.calls {
			holders[id] = true
		}
	}
	isLogLine := record.First("level", "levelname", "severity", "logger").Exists() || conversationKey(record) != "" && recordTime(record) != 0
	for _, w := range found {
		if slots[w.slot] {
			w.resends = w.resends && !w.request.snapshot || isLogLine
			r.takeExchange(&w.exchange)
		}
	}
	return true
}

func (d *detector) appendHistories(found []*wrapped, v tape.Value, at slot) []*wrapped {
	if at.depth >= deepestWrapper || d.journalOf(v) != nil {
		return found
	}
	at.depth++
	for _, item := range v.Items() {
		found = d.appendHistory(found, v, item, at)
	}
	for key, inner := range contentsOf(v) {
		found = d.appendHistory(found, v, inner, slot{at.depth, key})
	}
	return found
}

func (d *detector) appendHistory(found []*wrapped, wrapper, v tape.Value, at slot) []*wrapped {
	x, ok := d.exchangeOf(v)
	if !ok || !x.request.history.Exists() || d.journalOf(v) != nil {
		return d.appendHistories(found, v, at)
	}
	x.id = cmp.Or(x.id, conversationKey(wrapper), wrapper.First("id", "task_id", "name").Text())
	w := &wrapped{exchange: x, slot: at}
	for _, m := range outlineOf(x.dialect, x.request.history).messages {
		for _, call := range m.calls {
			w.calls = append(w.calls, call.id+" "+tape.Canonical(call.body.text()))
		}
	}
	return append(found, w)
}
