package lex

import (
	"encoding/binary"
	"math"
	"math/bits"
)

const (
	keyPrime = 0x9e3779b97f4a7c15

	ones  = 0x0101010101010101
	highs = 0x80 * ones
	// caseBits put ASCII letters in lower case, and leave digits as they are.
	caseBits = 0x20 * ones
)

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

// eightAt reads eight bytes, the first into the lowest.
func eightAt(text string, at int) uint64 { return binary.LittleEndian.Uint64([]byte(text[at : at+8])) }

// paddedAt is eightAt with zeros past the end of the text.
func paddedAt(text string, at int) uint64 {
	if at+8 <= len(text) {
		return eightAt(text, at)
	}
	var last [8]byte
	copy(last[:], text[at:])
	return binary.LittleEndian.Uint64(last[:])
}

// between sets the high bit of each of eight bytes that lies in a range of ASCII.
func between(eight uint64, first, last byte) uint64 {
	low := eight &^ highs
	return (low + uint64(0x80-first)*ones) &^ (low + uint64(0x7f-last)*ones) &^ eight & highs
}

// plainWord reads a run of ASCII letters and digits. Most are short, and take no branch on their length.
func plainWord(text string, at int) (key uint64, end int, hasDigit bool) {
	if at+8 <= len(text) {
		eight := eightAt(text, at)
		digits := between(eight, '0', '9')
		stops := highs &^ (between(eight|caseBits, 'a', 'z') | digits)
		length := bits.TrailingZeros64(stops) / 8
		key, hasDigit = bits.ReverseBytes64(eight|caseBits)>>uint(64-8*length), digits&(stops^(stops-1)) != 0
		if at += length; stops != 0 {
			return key, at, hasDigit
		}
	}
	for ; at < len(text) && (isLetter(text[at]) || isDigit(text[at])); at++ {
		key, hasDigit = extend(key, rune(text[at]|0x20)), hasDigit || isDigit(text[at])
	}
	return key, at, hasDigit
}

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
