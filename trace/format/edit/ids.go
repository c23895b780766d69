package edit

import (
	"errors"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
)

var errSharedID = errors.New("two open calls share it, so their results cannot be told apart")

// Rename gives a call and its results another ID. It must be the only kind of change that the editor makes.
func (e *Editor) Rename(t *trace.Trace, call *trace.Call, id string) error {
	s := spellings[t.Format]
	if call.Has(trace.SharedID) {
		return errSharedID
	}
	r, err := e.recordOfCall(s, call)
	if err != nil {
		return err
	}
	places := map[tape.Value]*record{r.idOf(call): r}
	for _, result := range call.Turn.Results {
		if result.Call != call {
			continue
		}
		r, own, err := e.locate(t, s, result)
		if err != nil {
			return err
		}
		places[own.Get(s.idKey)] = r
	}
	if _, isLost := places[tape.Value{}]; isLost {
		return errForeign
	}
	for old, r := range places {
		r.rename(old, tape.Quote(id))
	}
	return nil
}

// idOf is where a record spells a call's ID.
func (r *record) idOf(call *trace.Call) tape.Value {
	for _, entry := range r.holder.Get("tool_calls").Items() {
		if entry.Get("id").Text() == call.ID {
			return entry.Get("id")
		}
	}
	if id := r.callWithID(call.ID).First("call_id", "id"); id.Text() == call.ID {
		return id
	}
	return tape.Value{}
}

// rename replaces one value of the record, beside those that it has replaced before.
func (r *record) rename(old tape.Value, json string) {
	at := old.Offset()
	for _, earlier := range r.renamed {
		if earlier.offset < old.Offset() {
			at += earlier.growth
		}
	}
	if r.edited == "" {
		r.edited = r.value.Raw()
	}
	r.edited = r.edited[:at] + json + r.edited[at+len(old.Raw()):]
	r.renamed = append(r.renamed, renaming{old.Offset(), len(json) - len(old.Raw())})
}

type renaming struct{ offset, growth int }
