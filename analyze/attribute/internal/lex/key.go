package lex

import (
	"math"
	"math/bits"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
)

const keyPrime = 0x9e3779b97f4a7c15

// extend adds a character to the key of a word. The key of eight ASCII
// characters or fewer is those characters, so it can be read in one step.
func extend(key uint64, c rune) uint64 {
	if c >= 0x80 {
		key *= keyPrime
	}
	return key<<8 + key>>56*keyPrime + uint64(c)
}

func textKey(text string) (key uint64) {
	for i := range len(text) {
		key = extend(key, rune(text[i]|0x20))
	}
	return key
}

// plainWord reads on through ASCII letters and digits.
func plainWord(text string, at int, key uint64) (_ uint64, end int, hasDigit bool) {
	for ; at < len(text) && (isLetter(text[at]) || isDigit(text[at])); at++ {
		key, hasDigit = extend(key, rune(text[at]|0x20)), hasDigit || isDigit(text[at])
	}
	return key, at, hasDigit
}

// firstLetters reads up to eight ASCII letters, with no branch on how many there are.
func firstLetters(eight swar.Eight) (key uint64, length int) {
	eight = eight.Lower()
	length = eight.Between('a', 'z').Run()
	return eight.Number(length), length
}

// WithS is the key of a word with an s at its end.
func WithS(key uint64) uint64 { return extend(key, 's') }

// Join is the key of a phrase, from that of its start (0 if empty) and that of its next token.
func Join(phrase, next uint64) uint64 {
	return bits.RotateLeft64(phrase*keyPrime, 23)*keyPrime + next
}

// PhraseKey is the key of a run of tokens. That of one token is its own key.
func PhraseKey(tokens []Token) uint64 {
	var key uint64
	for i := range tokens {
		key = Join(key, tokens[i].Key)
	}
	return key
}

// NumberKey is the key of any spelling of a magnitude.
func NumberKey(value float64) uint64 {
	// Rounding hides the error of scaling by a power of ten.
	if value < 1e7 {
		return Join(uint64(Number), uint64(int64(value*1e8+0.5)))
	}
	return Join(uint64(Number)<<8, math.Float64bits(math.Round(value*100)))
}

// Spread deals keys evenly over a number of bits.
func Spread(key uint64, width uint) uint32 { return uint32(key * keyPrime >> (64 - width)) }
