package prose

import (
	"math/bits"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

const lengthSlots = 1 << 10

// Phrases gives some phrases a T each, and finds those that start at a token. Its memory is reused.
type Phrases[T any] struct {
	items   []T
	byKey   map[uint64]int32
	lengths [lengthSlots]uint16 // a bit for each length of a phrase, by the slot of its first token
}

// Reset forgets every phrase.
func (p *Phrases[T]) Reset() {
	const reusable = 1 << 10
	if p.byKey == nil || len(p.items) > reusable {
		p.byKey, p.items = map[uint64]int32{}, nil
	}
	if len(p.items) > 0 {
		clear(p.byKey)
		clear(p.lengths[:])
		p.items = p.items[:0]
	}
}

// Add gives the T of a phrase, and reports a new one, which holds whatever it did before Reset. It is valid until the next Add.
func (p *Phrases[T]) Add(phrase fact.Phrase) (item *T, isNew bool) {
	if at, known := p.byKey[phrase.Key]; known {
		return &p.items[at], false
	}
	at := len(p.items)
	p.byKey[phrase.Key] = int32(at)
	p.lengths[phrase.First%lengthSlots] |= 1 << phrase.Length
	p.items = slices.Grow(p.items, 1)[:at+1]
	return &p.items[at], true
}

// Len counts the phrases.
func (p *Phrases[T]) Len() int { return len(p.items) }

// Get is the T of a key, or nil.
func (p *Phrases[T]) Get(key uint64) *T {
	if at, known := p.byKey[key]; known {
		return &p.items[at]
	}
	return nil
}

// Longest finds the longest phrase that tokens start with. Without one, length is zero.
func (p *Phrases[T]) Longest(tokens []lex.Token) (item *T, length int32) {
	for lengths := p.lengths[fact.Slot(tokens[0].Key)%lengthSlots]; lengths != 0; {
		n := bits.Len16(lengths) - 1
		lengths &^= 1 << n
		if n > len(tokens) {
			continue
		}
		if item = p.Get(lex.PhraseKey(tokens[:n])); item != nil {
			return item, int32(n)
		}
	}
	return nil, 0
}

// Skip is the index of the first token, from one on, that a phrase may start with or that is no word.
func (p *Phrases[T]) Skip(tokens []lex.Token, from int32) int32 {
	for i := int(from); i < len(tokens); i++ {
		if token := &tokens[i]; token.Kind != lex.Word || p.lengths[fact.Slot(token.Key)%lengthSlots] != 0 {
			return int32(i)
		}
	}
	return int32(len(tokens))
}
