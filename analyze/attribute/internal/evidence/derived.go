package evidence

import (
	"math"
	"slices"
	"strings"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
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

// isDerived reports whether a number could be a conversion, sum, difference or
// product of the figures around it, and so match a sibling's by chance.
func (a Answer) isDerived(c *Case) bool {
	token := &a.Text.Tokens[c.From]
	if token.Kind != lex.Number || c.To-c.From > 1 {
		return false
	}
	step := math.Pow10(min(0, int(token.Step)))
	gives := func(x float64) bool { return math.Abs(math.Abs(x)-token.Value) <= step/2 }
	figures, own := a.figuresAround(c), a.ownFigures(c)
	if !c.IsBorrowed() {
		own = figures[:min(1, len(figures))]
	}
	unit := ""
	if c.To < a.Text.Len() && !a.Text.Tokens[c.To].After(fact.HardMarks) {
		unit = strings.ToLower(a.Text.Spelling(c.To, c.To+1))
	}
	total := 0.0
	for _, x := range own {
		total += x
		isCutShort := c.IsBorrowed() && x > token.Value && x < token.Value+math.Pow10(int(token.Step))
		if gives(total) || converts(x, unit, gives) || isCutShort {
			return true
		}
	}
	return a.restatesOwn(c) || combines(figures, gives) || a.closesGap(c, own, gives)
}

// closesGap recognises "7 short of 41" for a subject with 34: the sentence also gives the difference.
func (a Answer) closesGap(c *Case, own []float64, gives func(float64) bool) bool {
	return slices.ContainsFunc(c.around(), func(other claim.Claim) bool {
		gap := &a.Text.Tokens[other.From]
		isUnheld := other.Sentence == c.Sentence && gap.Kind == lex.Number && len(other.Holders) == 0
		return isUnheld && slices.ContainsFunc(own, func(x float64) bool { return gives(x+gap.Value) || gives(x-gap.Value) })
	})
}

// restatesOwn recognises the second figure of "$100 (€92)".
func (a Answer) restatesOwn(c *Case) bool {
	if c.index == 0 || !a.Text.Tokens[c.From].After(lex.Open) {
		return false
	}
	before := &c.binding.Claims[c.index-1]
	return before.Own != nil && before.Own.Kind == lex.Number && before.Sentence == c.Sentence && c.From-before.To <= 2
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
	for i, x := range figures {
		for _, y := range figures[:i] {
			if gives(x+y) || gives(x-y) || gives(x*y) {
				return true
			}
		}
	}
	return false
}

// figuresAround lists the other numbers that the answer gives near a case, nearest first.
func (a Answer) figuresAround(c *Case) (figures []float64) {
	const most = 6
	for distance := int32(1); distance < nearby && len(figures) < most; distance++ {
		for _, at := range [...]int32{c.From - distance, c.From + distance} {
			if at < 0 || at >= a.Text.Len() {
				continue
			}
			if token := &a.Text.Tokens[at]; token.Kind == lex.Number && token.Key != c.Key && token.Value > 1 && isOperand(at, c) {
				figures = append(figures, token.Value)
			}
		}
	}
	return figures
}

// isOperand leaves out the numbers that are themselves in doubt, and those of other fields than the case is labelled with.
func isOperand(token int32, c *Case) bool {
	for _, other := range c.around() {
		switch {
		case other.From != token:
		case other.Own != nil:
			return !c.Labelled || !c.SameField || other.Own.Field == c.Rival.Field
		default:
			return other.Rival == nil || !c.IsBorrowed()
		}
	}
	return true
}

// ownFigures lists the subject's first numbers for the value's field.
func (a Answer) ownFigures(c *Case) (figures []float64) {
	const most = 8
	subject := &a.View.Calls[c.Call]
	if subject.Failed() || !c.IsBorrowed() {
		return nil
	}
	for _, f := range subject.Facts() {
		if f.Kind != lex.Number || f.Field != c.Rival.Field || len(figures) == most || c.OnlySign {
			continue
		}
		if f.Negative {
			f.Value = -f.Value
		}
		figures = append(figures, f.Value)
	}
	return figures
}
