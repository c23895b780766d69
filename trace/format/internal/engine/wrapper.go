package engine

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/history"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
	"github.com/crosswire-tui/crosswire/trace/source"
)

// People save a history under keys of their own, and loggers put records into
// fields of theirs. What no format claims is searched for what one does.

// deepestWrapper bounds the search, which reads each level again.
const deepestWrapper = 8

// wrapped is a history inside a record.
type wrapped struct {
	message.Exchange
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
	around := r.wrapping
	defer func() { r.wrapping = around }()
	defer r.leave(r.enter(v))
	r.wrapping.time = cmp.Or(field.WrapperTime(v), around.time)
	if r.depth == 0 && !r.config.JournalsOnly {
		if r.readUpdate(v) || r.readWrappedHistories(v) {
			return true
		}
	}
	r.depth++
	claimed := false
	for _, inner := range contentsOf(v) {
		if r.readOnce(inner, r.wrapping) {
			claimed = true
		}
	}
	r.depth--
	if !claimed && r.wrapping.time != 0 && holdsCutRecord(v) {
		r.fail(v.Line(), "the record inside this one is cut off or broken")
		return true
	}
	return claimed
}

// enter notes a wrapper until leave is given the result.
func (r *reader) enter(wrapper tape.Value) (level int) {
	r.wrappers = append(r.wrappers, wrapper)
	return len(r.wrappers) - 1
}

func (r *reader) leave(level int) { r.wrappers = slices.Delete(r.wrappers, level, len(r.wrappers)) }

// labelByWrappers gives a new conversation what the wrappers around its first record say, the nearest first.
func (r *reader) labelByWrappers(c *message.Conversation) {
	for _, wrapper := range slices.Backward(r.wrappers) {
		field.Labels(wrapper, c.Label)
	}
}

// readUpdate reads a record that holds only the messages that were added to a conversation.
func (r *reader) readUpdate(record tape.Value) bool {
	added := r.detector.UpdateOf(record)
	for _, m := range added.Items() {
		if !r.readMessage(m) {
			r.Account(m, Unknown)
		}
	}
	return added.Exists()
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
		return cmp.Or(len(b.calls)-len(a.calls), b.Request.History.Len()-a.Request.History.Len())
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
	isLogLine := isLogLine(record)
	for _, w := range found {
		if slots[w.slot] {
			w.Resends = isLogLine || w.Resends && !w.Request.Snapshot
			r.takeExchange(&w.Exchange)
		}
	}
	return true
}

// isLogLine tells a logger's record, which may print a history again as it grows, from a saved file.
func isLogLine(record tape.Value) bool {
	if record.First("level", "levelname", "severity", "logger").Exists() {
		return true
	}
	return field.ConversationKey(record) != "" && field.RecordTime(record) != 0
}

func (r *reader) appendHistories(found []*wrapped, v tape.Value, at slot) []*wrapped {
	if at.depth >= deepestWrapper || r.config.journalOf(v) != nil {
		return found
	}
	at.depth++
	for _, item := range v.Items() {
		found = r.appendHistory(found, v, item, at)
	}
	for key, inner := range contentsOf(v) {
		found = r.appendHistory(found, v, inner, slot{at.depth, key})
	}
	return found
}

func (r *reader) appendHistory(found []*wrapped, wrapper, v tape.Value, at slot) []*wrapped {
	x, ok := r.detector.ExchangeOf(v)
	if !ok || !x.Request.History.Exists() || r.config.journalOf(v) != nil {
		return r.appendHistories(found, v, at)
	}
	x.ID = cmp.Or(x.ID, field.ConversationKey(wrapper), wrapper.First("id", "task_id", "name").Text())
	return append(found, &wrapped{Exchange: x, slot: at, calls: history.CallKeys(&x)})
}
