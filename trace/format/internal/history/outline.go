package history

import (
	"hash/maphash"
	"slices"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
	"github.com/crosswire-tui/crosswire/trace/format/internal/message"
)

// outline is a history without its texts.
type outline struct {
	messages []outlineEntry
	// wellPaired reports that every call before the last batch has its result, and every result its call.
	wellPaired bool
	// withoutReasoning reports that its request turns reasoning off.
	withoutReasoning bool
}

type outlineEntry struct {
	value tape.Value
	hash  uint64 // of the history up to and including this message
	role  trace.Role
	calls []message.Part
	text  message.Body
	// result is the ID of its last result, and provided marks one that the provider made.
	result               string
	provided, refersBack bool
	reasons              bool
}

var historySeed = maphash.MakeSeed()

// outliner makes outlines in memory that it uses again, since each request sends the whole history.
type outliner struct {
	messages []outlineEntry
	calls    []message.Part
	message  message.Message
}

// outlineOf is valid until the next.
func (w *outliner) outlineOf(d *message.Dialect, history tape.Value) outline {
	clear(w.messages)
	clear(w.calls)
	w.calls = w.calls[:0]
	o, m := outline{messages: w.messages[:0], wellPaired: true}, &w.message
	var hash uint64
	mix := func(text string) { hash = (hash^maphash.String(historySeed, text))*0x9e3779b97f4a7c15 + 1 }
	open := map[string]int{}
	for _, value := range message.InHistory(history) {
		m.Reset(value)
		d.Decode(value, m)
		entry := outlineEntry{value: value, role: m.Role, refersBack: m.RefersBack, reasons: m.HasReasoning()}
		before := len(w.calls)
		for _, p := range m.Parts {
			switch {
			case p.Kind == message.CallPart:
				w.calls = append(w.calls, p)
				open[p.ID] = len(o.messages)
				mix(p.Tool)
				mix(p.ID)
				if !field.IsUniqueID(p.ID) {
					mix(tape.Canonical(p.Body.Text()))
				}
			case p.Kind == message.ResultPart:
				entry.result, entry.provided = p.ID, p.Unseen
				_, known := open[p.ID]
				o.wellPaired = o.wellPaired && (known || p.ID == "")
				delete(open, p.ID)
				mix(p.ID)
				mix(p.Body.Raw())
			// Instructions often hold the time of day, and clients drop reasoning.
			case p.Kind == message.TextPart && m.Role != trace.System:
				entry.text = p.Body
				mix(p.Body.Raw())
			}
		}
		entry.hash, entry.calls = hash, slices.Clip(w.calls[before:])
		o.messages = append(o.messages, entry)
	}
	w.messages = o.messages
	for _, at := range open {
		o.wellPaired = o.wellPaired && !slices.ContainsFunc(o.messages[at:], outlineEntry.isPrompt)
	}
	return o
}

func (m outlineEntry) isPrompt() bool { return m.role == trace.User && m.text != message.Body{} }

// CallKeys is the ID and the arguments of each call in an exchange's history, which tell a copy of it.
func CallKeys(x *message.Exchange) []string {
	var keys []string
	for _, m := range new(outliner).outlineOf(x.Dialect, x.Request.History).messages {
		for _, call := range m.calls {
			keys = append(keys, call.ID+" "+tape.Canonical(call.Body.Text()))
		}
	}
	return keys
}
