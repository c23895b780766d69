// Package lex cuts answers, arguments and payloads into tokens whose keys are
// equal however the value is spelled: "1,200" and "1.2k", "May 5" and "2031-05-05".
//
// It reads through backslash escapes at any depth, so JSON inside strings and
// Python reprs need no decoding, and offsets stay those of the text given.
package lex

import "math"

// Kind is what a token spells.
type Kind uint8

// The kinds of token.
const (
	Word Kind = iota
	Number
	Code // letters mixed with digits, a version, an address or a URL
	Date
	Time
	Member // the key of a JSON member, which only ScanPayload gives
)

// Gap is the set of marks between a token and the one before it.
type Gap uint16

// The marks.
const (
	Space Gap = 1 << iota
	Newline
	Comma
	Colon // also "="
	Semicolon
	Stop // the end of a sentence
	Question
	Quote
	Open
	Close
	Bar
	Dash
	Joint // "_", "/", "@" or a dot inside a name
	Currency
	Hash
	Symbol // any other
)

// Traits are details of a token's spelling that its key leaves out.
type Traits uint8

// The traits.
const (
	Capital   Traits = 1 << iota // the first letter is upper case
	Unspaced                     // one character of a script that puts no spaces between words
	Negative                     // Value is the magnitude
	Percent                      // followed by a percent sign
	Commas                       // a number with commas, which may be a list
	Ambiguous                    // it has a second reading: see Token.Other
)

// Token is a word or a value.
type Token struct {
	Key uint64
	// Value is a number's magnitude, a date as yyyymmdd (year 0 if it has none), or a time's minute of the day.
	Value      float64
	Start, End int32
	Gap        Gap
	Kind       Kind
	Traits     Traits
	// Step is the power of ten of a number's last stated digit: -2 for "4.50", 2 for "1.2k".
	Step int8
	// Digits counts a number's digits, without the zeros that lead.
	Digits uint8
}

// Is reports whether the token has any of the traits.
func (t *Token) Is(traits Traits) bool { return t.Traits&traits != 0 }

// After reports whether any of the marks stands before the token.
func (t *Token) After(marks Gap) bool { return t.Gap&marks != 0 }

// Glued reports whether the token continues a name such as "web-01" or "gift_card".
func (t *Token) Glued() bool { return t.Gap == Dash || t.Gap == Joint }

// Len is the token's length in bytes.
func (t *Token) Len() int { return int(t.End - t.Start) }

// In is the token's spelling in the text that it was cut from.
func (t *Token) In(text string) string { return text[t.Start:t.End] }

// Other is a second reading of a token: 1234 for "1.234", 0.12 for "12%", cents
// for a price, the other order of "5/6/2031", the evening for "7:30".
func (t *Token) Other() (other Token, ok bool) {
	other = *t
	switch {
	case t.Kind == Date && t.Is(Ambiguous):
		other.setDate(t.Year(), int(t.Value)%100, int(t.Value)/100%100)
	case t.Kind == Time && t.Is(Ambiguous):
		other.setTime(int(t.Value) + 12*60)
	case t.Kind != Number:
		return other, false
	case t.Is(Ambiguous) && t.Step < 0:
		other.scale(3)
	case t.Is(Ambiguous):
		other.scale(-3)
	case t.Is(Percent):
		other.scale(-2)
	case t.After(Currency) && t.Step == -2:
		other.scale(2)
	default:
		return other, false
	}
	return other, true
}

// Year is a date's year, or 0.
func (t *Token) Year() int { return int(t.Value) / 10000 }

func (t *Token) scale(power int) {
	t.Value *= math.Pow10(power)
	t.Step += int8(power)
	t.Key = NumberKey(t.Value)
}
