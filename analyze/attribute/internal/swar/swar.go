// Package swar reads text eight bytes at a time. Attribution works on words and keys so
// short that package strings spends its time setting up.
package swar

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// Eight is eight bytes of a text, the first in the lowest.
type Eight uint64

// Marks picks some of eight bytes, by the high bit of each.
type Marks uint64

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// At reads eight bytes, which must all lie in the text.
func At(text string, at int) Eight {
	_, _ = text[at], text[at+7]
	return load(text, at)
}

// load is At without its checks, which would double the cost of the loops here. Each caller shows that it is in bounds.
func load(text string, at int) Eight {
	return Eight(binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(text)), at))[:]))
}

// Padded is At with zeros past the end of the text.
func Padded(text string, at int) (e Eight) {
	if text = text[at:]; len(text) >= 8 {
		return load(text, 0)
	}
	for i := range len(text) {
		e |= Eight(text[i]) << (8 * i)
	}
	return e
}

// Lower puts ASCII letters in lower case. It keeps digits, and may change any other byte.
func (e Eight) Lower() Eight { return e | 0x20*ones }

// Between marks the bytes in a range of ASCII.
func (e Eight) Between(first, last byte) Marks {
	low := e &^ highs
	return Marks((low + Eight(0x80-first)*ones) &^ (low + Eight(0x7f-last)*ones) &^ e & highs)
}

// Letterlike marks ASCII letters and the underscore, and no digit, space or quote. It is quicker than
// Between, and also marks a few rare signs, and the first byte of a character beyond ASCII.
func (e Eight) Letterlike() Marks { return Marks(e << 1 & highs) }

// zeros marks the first zero byte, and perhaps others after it.
func (e Eight) zeros() Marks { return Marks((e - ones) &^ e & highs) }

// Number is the first n bytes as a number, the first of them highest.
func (e Eight) Number(n int) uint64 { return bits.ReverseBytes64(uint64(e)) >> uint(64-8*n) }

// First is the index of the first byte that is marked, or 8.
func (m Marks) First() int { return bits.TrailingZeros64(uint64(m)) >> 3 }

// Run counts the marked bytes before the first that is not.
func (m Marks) Run() int { return (m ^ highs).First() }

// Index is strings.Index, for a part whose first byte is common in the text.
func Index(text, part string) int {
	if part == "" {
		return 0
	}
	for at := Candidate(text, part, 0); at+len(part) <= len(text); at = Candidate(text, part, at+1) {
		if text[at:at+len(part)] == part {
			return at
		}
	}
	return -1
}

// Candidate skips to where the first and last bytes of part might stand, in either case.
func Candidate(text, part string, at int) int {
	last := len(part) - 1
	firsts, lasts := Eight(part[0])*ones, Eight(part[last])*ones
	for end := len(text) - last - 8; at <= end; at += 8 {
		if m := ((load(text, at) ^ firsts | (load(text, at+last) ^ lasts)) &^ (0x20 * ones)).zeros(); m != 0 {
			return at + m.First()
		}
	}
	for at+last < len(text) && text[at]|0x20 != part[0]|0x20 {
		at++
	}
	return at
}

// IndexDigit is the place of the first ASCII digit, or -1.
func IndexDigit(text string) int {
	for at := 0; at < len(text); at += 8 {
		if m := Padded(text, at).Between('0', '9'); m != 0 {
			return at + m.First()
		}
	}
	return -1
}
