package attribute

import (
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// conversions gives, for a unit, what figures in other units are multiplied by to get it.
var conversions = func() map[string][]float64 {
	const mile, foot, pound, gallon, knot = 1.609344, 0.3048, 0.45359237, 3.785412, 1.852
	table := map[string][]float64{}
	for units, factors := range map[string][]float64{
		"km kilometres kilometers kph kmh": {mile, knot, 3.6, 1e-3},
		"mi mile miles mph":                {1 / mile, knot / mile, 3.6 / mile, 1e-3 / mile},
		"kn knots":                         {1 / knot, mile / knot, 3.6 / knot},
		"m metres meters":                  {foot, 1 / 3.6, 1e3, 1e-2},
		"ft feet":                          {1 / foot},
		"cm mm":                            {2.54, 25.4, 10, 0.1, 100},
		"inch inches":                      {1 / 2.54, 1 / 25.4},
		"kg":                               {pound, 1e-3},
		"lb lbs pounds":                    {1 / pound},
		"l litres liters":                  {gallon, 1e-3},
		"gal gallons":                      {1 / gallon},
		"s sec seconds":                    {1e-3, 60},
		"min minutes":                      {1.0 / 60, 60},
		"h hr hours":                       {1.0 / 60, 1.0 / 3600, 24},
		"days":                             {1.0 / 24, 7},
		"kb mb gb tb kib mib gib":          {1e-3, 1.0 / 1024, 1e3, 1024},
	} {
		for unit := range strings.FieldsSeq(units) {
			table[unit] = factors
		}
	}
	return table
}()

func unitOf(number *lex.Token) float64 { return math.Pow10(int(number.Step)) }

// isDerived reports whether a number could be a conversion, sum, difference or
// multiple of the figures around it, and so match a sibling's by chance.
func (r *reading) isDerived(s *suspect) bool {
	token := &r.tokens[s.from]
	if token.Kind != lex.Number || s.to-s.from > 1 {
		return false
	}
	step := math.Pow10(min(0, int(token.Step)))
	gives := func(x float64) bool { return math.Abs(math.Abs(x)-token.Value) <= step/2 }
	figures, own := r.figuresAround(s), r.ownFigures(s)
	if s.source == none && len(figures) > 0 {
		own = figures[:1]
	}
	unit := ""
	if int(s.to) < len(r.tokens) && !r.tokens[s.to].After(hardMarks) {
		unit = strings.ToLower(r.spelling(s.to, s.to+1))
	}
	if slices.ContainsFunc(own, func(x float64) bool { return converts(x, unit, gives) }) || r.restatesOwn(s) {
		return true
	}
	total := 0.0
	for _, x := range own {
		if total += x; gives(total) {
			return true
		}
	}
	return combines(figures, gives) || r.closesGap(s, own, gives)
}

// closesGap recognises "7 short of 41" for a subject with 34: the sentence also gives the difference.
func (r *reading) closesGap(s *suspect, own []float64, gives func(float64) bool) bool {
	sentence := &r.Sentences[s.sentence]
	for at := max(sentence.From, s.from-nearby); at < min(sentence.To, s.to+nearby); at++ {
		if gap := &r.tokens[at]; at != s.from && gap.Kind == lex.Number && !r.isHeld(r.spots[at].term) &&
			slices.ContainsFunc(own, func(x float64) bool { return gives(x+gap.Value) || gives(x-gap.Value) }) {
			return true
		}
	}
	return false
}

// restatesOwn recognises the second figure of "$100 (€92)".
func (r *reading) restatesOwn(s *suspect) bool {
	if s.index == 0 || !r.tokens[s.from].After(lex.Open) {
		return false
	}
	before := &r.claims[s.index-1]
	return before.own != nil && before.sentence == s.sentence && s.from-before.to <= 2 && r.tokens[before.from].Kind == lex.Number
}

func converts(x float64, unit string, gives func(float64) bool) bool {
	switch unit {
	case "f", "fahrenheit":
		return gives(x*1.8 + 32)
	case "c", "celsius":
		return gives((x-32)/1.8) || gives(x-273.15)
	}
	return slices.ContainsFunc(conversions[unit], func(factor float64) bool { return gives(x * factor) })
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

// isSound leaves out the numbers that are themselves in doubt, and those of other fields than the suspect is labelled with.
func (r *reading) isSound(token int32, s *suspect) bool {
	for _, c := range r.around(s) {
		if c.from == token && c.family == s.family {
			if c.own != nil && s.parallel && c.own.field != s.rival.field && r.isLabelled(s) {
				return false
			}
			return c.own != nil || c.rival == nil && (s.source != none || r.isHeld(c.term))
		}
	}
	return true
}

// ownFigures lists the subject's numbers for the suspect's field.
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
	return figures
}
