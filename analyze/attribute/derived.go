package attribute

import (
	"math"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// factors convert between common units: length, mass, volume, speed and time.
var factors = [...]float64{1.609344, 0.3048, 2.54, 25.4, 2.20462, 3.78541, 3.6, 1.852, 2.23694, 60, 24, 1000, 1024, 100}

func unitOf(number *lex.Token) float64 { return math.Pow10(int(number.Step)) }

// isDerived reports whether a number could be a conversion, sum, difference or
// multiple of the figures around it, and so match a sibling's by chance.
func (r *reading) isDerived(s *suspect) bool {
	token := &r.tokens[s.from]
	if token.Kind != lex.Number || s.to-s.from > 1 {
		return false
	}
	unit := math.Pow10(min(0, int(token.Step)))
	gives := func(x float64) bool { return math.Abs(math.Abs(x)-token.Value) <= unit/2 }
	figures, own := r.figuresAround(s), r.ownFigures(s)
	for _, x := range own {
		if converts(x, gives) {
			return true
		}
	}
	if s.source == none && len(figures) > 0 && converts(figures[0], gives) {
		return true
	}
	total := 0.0
	for _, x := range own {
		if total += x; gives(total) {
			return true
		}
	}
	return combines(figures, gives)
}

func converts(x float64, gives func(float64) bool) bool {
	for _, factor := range factors {
		if gives(x*factor) || gives(x/factor) && x/factor >= 1 {
			return true
		}
	}
	return gives(x*1.8+32) || gives((x-32)/1.8) || gives(x-273.15)
}

func combines(figures []float64, gives func(float64) bool) bool {
	for i, a := range figures {
		for _, b := range figures[:i] {
			if gives(a+b) || gives(a-b) || gives(a*b) {
				return true
			}
		}
	}
	return false
}

// figuresAround lists the other numbers that the answer gives near a suspect, nearest first.
func (r *reading) figuresAround(s *suspect) (figures []float64) {
	const most = 6
	for distance := int32(1); distance < nearby && len(figures) < most; distance++ {
		for _, at := range [...]int32{s.from - distance, s.from + distance} {
			if at < 0 || int(at) >= len(r.tokens) {
				continue
			}
			if token := &r.tokens[at]; token.Kind == lex.Number && token.Key != r.tokens[s.from].Key && token.Value > 1 && r.isSound(at, s) {
				figures = append(figures, token.Value)
			}
		}
	}
	return figures
}

// isSound leaves out the numbers that are themselves in doubt.
func (r *reading) isSound(token int32, s *suspect) bool {
	for _, c := range r.around(s) {
		if c.from == token && c.family == s.family {
			return c.own != nil || c.rival == nil && s.source != none
		}
	}
	return true
}

// ownFigures lists the subject's numbers for the suspect's field, and those that its sentence quotes.
func (r *reading) ownFigures(s *suspect) (figures []float64) {
	const most = 8
	subject := &r.calls[s.subject]
	if subject.failed() || s.rival == nil {
		return nil
	}
	for _, f := range r.indexed(subject.source).facts {
		if f.kind == lex.Number && f.field == s.rival.field && len(figures) < most {
			if f.negative {
				f.value = -f.value
			}
			figures = append(figures, f.value)
		}
	}
	for _, c := range r.around(s) {
		if token := &r.tokens[c.from]; c.own != nil && c.sentence == s.sentence && token.Kind == lex.Number && s.from-c.to < 3 && c.to <= s.from {
			figures = append(figures, token.Value)
		}
	}
	return figures
}
