package evidence

import (
	"math"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/claim"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/fact"
	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/lex"
)

// Spelling is what kind of value it is.
type Spelling struct {
	// Word is a word or a phrase without digits, and Name one of several words with capitals.
	Word, Name bool
	// State words a boolean or a status.
	State bool
	// Identifier is a code or a long whole number.
	Identifier bool
	// Measure is a number with decimals, a currency or a sign such as % or °.
	Measure bool
	// Signed is a number with an explicit minus sign.
	Signed bool
	// Rescaled is a number that matches only in another unit.
	Rescaled bool
}

func (a Answer) spellingOf(c *Case) (s Spelling) {
	token, last := &a.Text.Tokens[c.From], &a.Text.Tokens[c.To-1]
	if c.Rival != nil {
		s.Word, s.State, s.Rescaled = c.Rival.Kind == lex.Word, c.Rival.IsState, c.Rival.Match == claim.Scaled
		s.Name = s.Word && c.To-c.From > 1 && token.Is(lex.Capital) && last.Is(lex.Capital)
	}
	switch token.Kind {
	case lex.Code:
		s.Identifier = token.Len() > 4
	case lex.Number:
		s.Identifier = token.Step == 0 && token.Digits > 6 && !token.Is(lex.Commas)
		s.Signed = token.Is(lex.Negative) && !token.After(lex.Currency)
		hasSign := c.To < a.Text.Len() && a.Text.Tokens[c.To].After(lex.Symbol|lex.Currency) && !a.Text.Tokens[c.To].After(fact.HardMarks)
		s.Measure = token.Step < 0 || token.After(lex.Currency|lex.Symbol) || token.Is(lex.Percent) || hasSign
	}
	return s
}

// Rarity is how unlikely it is that a value is in a result by chance.
type Rarity uint8

// The rarities.
const (
	Common   Rarity = iota // a word, a digit
	Uncommon               // a short figure, a name
	Rare                   // an identifier, a figure of many digits
)

func (a Answer) rarityOf(c *Case) Rarity {
	token := &a.Text.Tokens[c.From]
	switch {
	case c.Word && (c.Terse || c.Name && c.Labelled) && (c.Brief || c.Labelled):
		return Uncommon
	case c.Word:
		return Common
	case c.To-c.From > 1, token.Kind == lex.Code && token.Len() > 3:
		return Rare
	}
	rarity := rarityOfOdds(spellingsLike(token) / float64(max(1, c.figures)))
	if rarity == Common && token.After(lex.Currency) && token.Digits > 1 {
		rarity = Uncommon
	}
	if c.Labelled {
		rarity = min(rarity+1, Rare)
	}
	return rarity
}

// spellingsLike is about how many other values could have been written in the same way.
func spellingsLike(token *lex.Token) float64 {
	const datesOrTimes, roundFrom = 200, 5
	digits := int(token.Digits)
	switch {
	case token.Kind != lex.Number:
		return datesOrTimes
	case token.Value <= 1 && token.Step >= 0:
		return 1
	case digits >= roundFrom:
		digits -= max(0, int(token.Step))
	}
	return math.Pow10(digits)
}

// rarityOfOdds grades the odds against a match by chance.
func rarityOfOdds(odds float64) Rarity {
	switch {
	case odds >= 40:
		return Rare
	case odds > 10:
		return Uncommon
	}
	return Common
}
