package claim

import (
	"math"
	"slices"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/prose"
)

// mostHolders is how many results may hold a value before it is too common to tell anything.
const mostHolders = 64

// Holding says that a call's result holds a value.
type Holding struct {
	fact.Fact
	Call  int32
	Match Match
}

// Match is how closely an answer's value gives a fact.
type Match uint8

// The matches, closest first.
const (
	Exact Match = iota
	Rounded
	Scaled // in a larger unit
)

// Value is a run of an answer's tokens that may have come from a result.
type Value struct {
	From, To int32
	Sentence int32
	Key      uint64
	Holders  []Holding
}

// IsCommon reports a value that too many results hold to tell anything.
func (v *Value) IsCommon() bool { return len(v.Holders) >= mostHolders }

// Holdings records which of an answer's values the results hold. Each result is streamed
// past the answer, so cost grows with the sum of their sizes. Its memory is reused.
type Holdings struct {
	text     *prose.Text
	held     prose.Phrases[[]Holding]
	readings []reading
	values   []Value
	coarsest int8 // a number with this step or a greater one has no other reading
	inexact  bool // some holding is rounded or scaled
}

// reading is one way in which the answer writes its numbers: in some unit, to some digit.
type reading struct {
	scale float64 // how many of the result's units make one of the answer's
	step  int8
	unit  float64 // the scale times ten to the power of step
}

// key stands for a number that is written in this way.
func (r reading) key(number float64) uint64 {
	return lex.Join(lex.NumberKey(number), math.Float64bits(r.scale)+uint64(r.step))
}

// scales gives, for a unit, how many of the smaller units that a result may use make one of it.
var scales = func() *lex.Table[[]float64] {
	table := map[uint64][]float64{}
	for units, factors := range map[string][]float64{
		"kb kib": {1e3, 1 << 10}, "mb mib": {1e6, 1 << 20}, "gb gib": {1e9, 1 << 30, 1 << 10}, "tb tib": {1e12, 1 << 40},
		"s sec seconds": {1e3}, "min minutes": {60}, "h hours": {60, 3600}, "km kilometres kilometers kg kwh": {1e3},
	} {
		for _, unit := range lex.Append(nil, units) {
			table[unit.Key] = factors
		}
	}
	return lex.NewTable(table)
}()

// Begin takes up an answer.
func (h *Holdings) Begin(text *prose.Text) {
	h.text, h.readings, h.inexact = text, h.readings[:0], false
	h.coarsest = math.MinInt8
	h.held.Reset()
	for at := range text.Len() {
		if text.Tokens[at].Kind == lex.Word {
			continue
		}
		var room [mostOfOneFigure]figure
		for _, f := range h.appendFigures(room[:0], at) {
			text.Admit(f.exact)
			if text.Tokens[at].Kind == lex.Number {
				text.Admit(f.key(f.number))
				h.addReading(f.reading)
			}
		}
	}
}

func (h *Holdings) addReading(r reading) {
	const most = 16
	if len(h.readings) == most || slices.Contains(h.readings, r) {
		return
	}
	h.readings = append(h.readings, r)
	h.coarsest = max(h.coarsest, r.step)
	if r.scale != 1 {
		h.coarsest = math.MaxInt8
	}
}

// figure is one way to read a token that is no word.
type figure struct {
	reading
	exact  uint64 // its key
	number float64
}

const mostOfOneFigure = 5

// appendFigures reads a token as it is written, in its second reading, and by its unit.
func (h *Holdings) appendFigures(figures []figure, at int32) []figure {
	in := func(t *lex.Token, scale float64) figure {
		return figure{reading{scale, t.Step, scale * math.Pow10(int(t.Step))}, t.Key, t.Value}
	}
	token := &h.text.Tokens[at]
	figures = append(figures, in(token, 1))
	if other, ok := token.Other(); ok {
		figures = append(figures, in(&other, 1))
	}
	if token.Kind == lex.Number && at+1 < h.text.Len() && h.text.Tokens[at+1].Gap&^lex.Space == 0 {
		for _, scale := range scales.Get(h.text.Tokens[at+1].Key) {
			figures = append(figures, in(token, scale))
		}
	}
	return figures
}

// Stream takes the facts of one call. Each call may be given once.
func (h *Holdings) Stream(call int32, facts []fact.Fact) {
	for i := range facts {
		f := &facts[i]
		if h.text.MayHave(f.Phrase) {
			h.hold(f.Phrase, Holding{*f, call, Exact})
		}
		if f.Kind != lex.Number || f.Step >= h.coarsest {
			continue
		}
		for _, r := range h.readings {
			match := Scaled
			if r.scale == 1 {
				match = Rounded
			}
			if match == Rounded && r.step <= f.Step || 2*f.Value < r.unit {
				continue
			}
			if p := fact.Single(r.key(math.Round(f.Value/r.unit) * r.unit / r.scale)); h.text.MayHave(p) {
				h.hold(p, Holding{*f, call, match})
				h.inexact = true
			}
		}
	}
}

// hold keeps, of one call, a holding for each of the first few fields and signs.
func (h *Holdings) hold(p fact.Phrase, held Holding) {
	const mostOfOneCall = 3
	list, isNew := h.held.Add(p)
	if isNew {
		*list = (*list)[:0]
	}
	same := 0
	for _, earlier := range slices.Backward(*list) {
		if earlier.Call != held.Call {
			break
		}
		if earlier.Negative == held.Negative && earlier.Value == held.Value {
			same++
			if earlier.Field == held.Field || same == mostOfOneCall {
				return
			}
		}
	}
	if len(*list) < mostHolders {
		*list = append(*list, held)
	}
}

// Values lists, in text order, the phrases that a result holds and every figure. They are valid until the next Begin or Stream.
func (h *Holdings) Values() []Value {
	h.values = h.values[:0]
	for n := range h.text.Sentences {
		sentence := &h.text.Sentences[n]
		tokens := h.text.Tokens[:sentence.To]
		for at := h.held.Skip(tokens, sentence.From); at < sentence.To; at = h.held.Skip(tokens, at+1) {
			v := Value{From: at, To: at + 1, Sentence: int32(n)}
			list, length := h.held.Longest(tokens[at:])
			switch {
			case length > 1 || length == 1 && h.text.Tokens[at].Kind == lex.Word:
				v.To, v.Holders = at+length, *list
			case h.text.Tokens[at].Kind == lex.Word:
				continue
			default:
				v.Holders = h.holdersOfFigure(at)
			}
			v.Key = lex.PhraseKey(h.text.Tokens[at:v.To])
			h.values = append(h.values, v)
			at = v.To - 1
		}
	}
	return h.values
}

// HoldersOf lists who holds a value by now.
func (h *Holdings) HoldersOf(v *Value) []Holding {
	if v.IsWordy(h.text) {
		return *h.held.Get(v.Key)
	}
	return h.holdersOfFigure(v.From)
}

// holdersOfFigure lists who holds any reading of a token that is no word.
func (h *Holdings) holdersOfFigure(at int32) (holders []Holding) {
	add := func(list *[]Holding) {
		switch {
		case list == nil:
		case holders == nil:
			holders = slices.Clip(*list)
		default:
			holders = append(holders, *list...)
		}
	}
	token := &h.text.Tokens[at]
	var room [mostOfOneFigure]figure
	for _, f := range h.appendFigures(room[:0], at) {
		if f.scale == 1 {
			add(h.held.Get(f.exact))
		}
		if token.Kind == lex.Number && h.inexact {
			add(h.held.Get(f.key(f.number)))
		}
	}
	// A date's key leaves out its year, as answers often do.
	if token.Kind == lex.Date && token.Year() > 0 {
		return slices.DeleteFunc(slices.Clone(holders), func(held Holding) bool {
			year := int(held.Value) / 10000
			return year > 0 && year != token.Year()
		})
	}
	return holders
}
