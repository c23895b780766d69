// Package join finds the calls that a tool log and a transcript of the same run share.
package join

import (
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/internal/tape"
	"github.com/crosswire-tui/crosswire/trace"
	"github.com/crosswire-tui/crosswire/trace/format/internal/field"
)

// Ledger holds the calls of some traces by what would match them. The zero Ledger is empty.
type Ledger struct {
	sides     map[*trace.Trace]*side
	said, ran index
	unsettled []*link
}

// side is a trace in the ledger.
type side struct {
	*trace.Trace
	isLog   bool
	entered int // how many of its calls
	keys    []key
	links   map[*trace.Call]*link
	removed bool
}

type half struct {
	*side
	call *trace.Call
}

// link is a call as the model said it and as the tool ran it.
type link struct {
	said, ran half
	inferred  bool
	joinedAt  int // how many of the two had results when they were last joined, plus one
}

// key is an ID that cannot be chance, or else a call's arguments, which count only within their log.
type key struct{ id, source, arguments string }

type index map[key][]half

// Enter matches the calls that a trace has gained.
func (l *Ledger) Enter(t *trace.Trace) {
	if len(t.Calls) == 0 {
		return
	}
	if l.sides == nil {
		l.sides, l.said, l.ran = map[*trace.Trace]*side{}, index{}, index{}
	}
	s := l.sides[t]
	if s == nil {
		s = &side{Trace: t, isLog: t.Promises.ToolLog, links: map[*trace.Call]*link{}}
		l.sides[t] = s
	}
	for _, call := range t.Calls[s.entered:] {
		l.enter(half{s, call})
	}
	s.entered = len(t.Calls)
}

func (l *Ledger) enter(h half) {
	own, other := l.said, l.ran
	if h.isLog {
		own, other = other, own
	}
	if id := h.modelID(); field.IsUniqueID(id) {
		byID := key{id: id}
		own.add(byID, h)
		// Branches and snapshots of a transcript each have a copy of the call, and share its run.
		for _, match := range other[byID] {
			l.link(h, match, false)
		}
		if h.isLog || h.isLinked() {
			return
		}
	}
	byArguments := key{source: h.LogName(), arguments: tape.Canonical(h.Text(h.call.Arguments))}
	alike := other.alike(byArguments, h)
	if len(alike) == 0 {
		own.add(byArguments, h)
		return
	}
	l.link(h, alike[0], len(alike) > 1 || h.modelID() == "" || alike[0].modelID() == "")
}

func (l *Ledger) link(said, ran half, inferred bool) {
	if said.isLog {
		said, ran = ran, said
	}
	if !said.isLinked() {
		k := &link{said: said, ran: ran, inferred: inferred}
		said.links[said.call], ran.links[ran.call] = k, k
		l.unsettled = append(l.unsettled, k)
	}
}

func (h half) isLinked() bool { return h.links[h.call] != nil }

// modelID is the ID that the model knows the call by, if the log tells. A number is a protocol's own counter.
func (h half) modelID() string {
	if id := h.ModelID(h.call); id != "" || h.call.Has(trace.NumericID) {
		return id
	}
	return h.call.ID
}

// mayBe reports that nothing tells two calls with the same arguments apart. Clients put a server's name before its tools'.
func (h half) mayBe(other half) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	isSameTool := strings.HasSuffix(h.call.Tool, other.call.Tool) || strings.HasSuffix(other.call.Tool, h.call.Tool)
	// A log without the model's IDs names its own sessions or traces, and not the model's conversations.
	lacksID := h.modelID() == "" || other.modelID() == ""
	return isSameTool && (lacksID || h.modelID() == other.modelID() && agree(h.ID, other.ID))
}

func (x index) add(k key, h half) {
	x[k] = append(x[k], h)
	h.keys = append(h.keys, k)
}

// alike lists the oldest calls under a key that are free to match h.
func (x index) alike(k key, h half) (found []half) {
	const nearest = 256
	x.trim(k)
	for _, other := range x[k][:min(len(x[k]), nearest)] {
		if !other.removed && !other.isLinked() && h.mayBe(other) {
			found = append(found, other)
		}
	}
	return found
}

// trim drops the oldest calls under a key that can match no more.
func (x index) trim(k key) {
	list := x[k]
	for len(list) > 0 && (list[0].removed || k.id == "" && list[0].isLinked()) {
		list[0], list = half{}, list[1:]
	}
	if len(list) > 0 {
		x[k] = list
	} else {
		delete(x, k)
	}
}

// Settle joins what has been matched to the transcripts, and lists those that changed.
func (l *Ledger) Settle() (changed []*trace.Trace) {
	matches := map[*trace.Trace][]trace.Match{}
	for _, k := range l.unsettled {
		if t := k.said.Trace; !k.said.removed && k.progress() > k.joinedAt {
			if matches[t] == nil {
				changed = append(changed, t)
			}
			matches[t] = append(matches[t], trace.Match{Call: k.said.call, Ran: k.ran.call, Log: k.ran.Trace, Inferred: k.inferred})
			k.joinedAt = k.progress()
		}
	}
	for _, t := range changed {
		t.Join(matches[t])
	}
	l.unsettled = slices.DeleteFunc(l.unsettled, func(k *link) bool { return k.said.removed || k.said.isFinal() && k.ran.isFinal() })
	return changed
}

func (h half) isFinal() bool { return h.call.Result != nil || h.Ended }

func (k *link) progress() int {
	n := 1
	for _, call := range []*trace.Call{k.said.call, k.ran.call} {
		if call.Result != nil {
			n++
		}
	}
	return n
}

// Remove takes an ended trace out of the ledger. If transcripts have taken calls of it, it is
// marked Absorbed, and rest is whatever they have not, or nil.
func (l *Ledger) Remove(t *trace.Trace) (rest *trace.Trace) {
	s := l.sides[t]
	if s == nil {
		return nil
	}
	delete(l.sides, t)
	s.removed = true
	for _, k := range s.keys {
		l.said.trim(k)
		l.ran.trim(k)
	}
	s.keys = nil
	if s.isLog && len(s.links) > 0 {
		return s.absorb()
	}
	return nil
}
