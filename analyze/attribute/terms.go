package attribute

import (
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

const (
	none = -1
	// mostHolders is how many results may hold a value before it is too common to tell anything.
	mostHolders = 64
	// mostOccurrences bounds the search for a phrase whose rarest word is common.
	mostOccurrences = 1024
)

// term is a distinct token or phrase of an answer.
type term struct {
	key      uint64
	last     int32 // its last occurrence; for a phrase, none unless it occurs
	holdings int32 // the head of its list
	hit      int32 // its latest
	holders  uint8
	step     int8 // of a number, the coarsest that it is written with
	told     bool // the user or the system said it
}

// holding says that a call's result, or its arguments, hold a term.
type holding struct {
	next       int32
	seen       int32 // the call
	start, end int32
	field      uint32
	year       int16
	kind       lex.Kind
	exact      bool // no rounding was needed
	negative   bool
	asked      bool // it is in the arguments
}

// spot is what is known of one token of an answer.
type spot struct {
	term, other int32 // its two readings
	previous    int32 // the occurrence of term before this one
	phrase      int32 // the longest phrase of a payload that starts here
	length      int32 // of that phrase
}

// terms indexes an answer, so that payloads can be streamed past it. Cost then
// grows with the sum of their sizes and not with the product.
type terms struct {
	tokens   []lex.Token
	spots    []spot
	all      []term
	slots    []int32 // an open-addressed table of indexes in all, plus one
	holdings []holding
	steps    []int8 // the distinct steps of the answer's numbers
	coarsest int8   // of those
}

func (x *terms) index(tokens []lex.Token) {
	x.tokens, x.holdings, x.steps, x.coarsest = tokens, x.holdings[:0], x.steps[:0], math.MinInt8
	x.spots, x.all = slices.Grow(x.spots[:0], len(tokens))[:len(tokens)], x.all[:0]
	x.resize(4 * len(tokens)) // each may have two readings
	for i := range tokens {
		token := &tokens[i]
		id := x.intern(token.Key)
		at, t := &x.spots[i], &x.all[id]
		at.term, at.other, at.previous, at.phrase, at.length = id, none, t.last, none, 0
		if t.last = int32(i); token.Kind != lex.Word {
			x.noteStep(id, token)
			if other, ok := token.Other(); ok {
				at.other = x.intern(other.Key)
				x.noteStep(at.other, &other)
			}
		}
	}
}

func (x *terms) resize(least int) {
	size := 64
	for size < least {
		size *= 2
	}
	x.slots = slices.Grow(x.slots[:0], size)[:size]
	clear(x.slots)
	for i := range x.all {
		*x.slot(x.all[i].key) = int32(i) + 1
	}
}

func (x *terms) slot(key uint64) *int32 {
	for i := int(lex.Spread(key, 31)); ; i++ {
		if slot := &x.slots[i&(len(x.slots)-1)]; *slot == 0 || x.all[*slot-1].key == key {
			return slot
		}
	}
}

// lookUp is the term with a key, or none.
func (x *terms) lookUp(key uint64) int32 { return *x.slot(key) - 1 }

// intern needs a free slot.
func (x *terms) intern(key uint64) int32 {
	slot := x.slot(key)
	if *slot == 0 {
		x.all = append(x.all, term{key: key, last: none, holdings: none, hit: none, step: math.MinInt8})
		*slot = int32(len(x.all))
	}
	return *slot - 1
}

func (x *terms) noteStep(id int32, token *lex.Token) {
	const mostSteps = 12
	if token.Kind == lex.Number {
		x.all[id].step = max(x.all[id].step, token.Step)
		if len(x.steps) < mostSteps && !slices.Contains(x.steps, token.Step) {
			x.steps, x.coarsest = append(x.steps, token.Step), max(x.coarsest, token.Step)
		}
	}
}

// find is the term of a phrase that the answer holds, or none.
func (x *terms) find(p phrase) int32 {
	anchor := x.lookUp(p.anchor)
	if anchor == none || p.length == 1 {
		return anchor
	}
	id := x.lookUp(p.key)
	if id == none {
		if 2*len(x.all) >= len(x.slots) {
			x.resize(2 * len(x.slots))
		}
		id = x.intern(p.key)
		for from := range x.occurrences(p) {
			x.all[id].last = from
			break
		}
	}
	if x.all[id].last == none {
		return none
	}
	return id
}

// occurrences yields the first token of each place where the answer holds a phrase, last first.
func (x *terms) occurrences(p phrase) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		misses := 0
		for at := x.all[x.lookUp(p.anchor)].last; at != none && misses < mostOccurrences; at = x.spots[at].previous {
			from := at - int32(p.offset)
			to := int(from) + int(p.length)
			if from < 0 || to > len(x.tokens) || lex.PhraseKey(x.tokens[from:to]) != p.key {
				misses++
			} else if !yield(from) {
				return
			}
		}
	}
}

// matches yields the terms that give a fact, and whether each gives it exactly.
func (x *terms) matches(f *fact) func(yield func(int32, bool) bool) {
	return func(yield func(int32, bool) bool) {
		if id := x.find(f.phrase); id != none && !yield(id, true) || f.kind != lex.Number {
			return
		}
		for _, step := range x.steps {
			if step <= f.step {
				continue
			}
			unit := math.Pow10(int(step))
			key := lex.NumberKey(math.Round(f.value/unit) * unit)
			if id := x.lookUp(key); id != none && key != f.key && x.all[id].step >= step && !yield(id, false) {
				return
			}
		}
	}
}

// stream records which of the answer's terms the facts of one call hold.
func (x *terms) stream(seen int32, facts []fact, asked bool) {
	for i := range facts {
		f := &facts[i]
		if (f.kind != lex.Number || f.step >= x.coarsest) && x.lookUp(f.anchor) == none {
			continue
		}
		for id, exact := range x.matches(f) {
			h := holding{seen: seen, start: f.start, end: f.end, field: f.field, kind: f.kind, exact: exact, negative: f.negative, asked: asked}
			if f.kind == lex.Date {
				h.year = int16(f.value / 10000)
			}
			if f.length > 1 && x.all[id].holdings == none {
				x.markPhrase(id, f.phrase)
			}
			x.hold(&x.all[id], h)
		}
	}
}

func (x *terms) hold(t *term, h holding) {
	if t.holdings != none {
		if latest := &x.holdings[t.holdings]; latest.seen == h.seen && latest.asked == h.asked {
			if h.next = latest.next; h.exact && !latest.exact {
				*latest = h
			} else if h.year != latest.year || h.negative != latest.negative {
				latest.year, latest.negative = 0, false // it holds both
			}
			return
		}
	}
	if t.holders <= mostHolders {
		h.next, t.holdings = t.holdings, int32(len(x.holdings))
		t.holders++
		x.holdings = append(x.holdings, h)
	}
}

func (x *terms) markPhrase(id int32, p phrase) {
	for from := range x.occurrences(p) {
		if at := &x.spots[from]; at.length < int32(p.length) {
			at.phrase, at.length = id, int32(p.length)
		}
	}
}

// value is a run of an answer's tokens that may have come from a result.
type value struct {
	from, to    int32
	term, other int32
	sentence    int32
}

// holders yields who holds either reading of a value.
func (x *terms) holders(v *value) func(yield func(*holding) bool) {
	return func(yield func(*holding) bool) {
		year := 0
		if token := &x.tokens[v.from]; token.Kind == lex.Date {
			year = token.Year()
		}
		for _, id := range [...]int32{v.term, v.other} {
			if id == none {
				return
			}
			for at := x.all[id].holdings; at != none; at = x.holdings[at].next {
				if h := &x.holdings[at]; (year == 0 || h.year == 0 || int(h.year) == year) && !yield(h) {
					return
				}
			}
		}
	}
}

func (x *terms) isHeld(id int32) bool { return id != none && x.all[id].holdings != none }
