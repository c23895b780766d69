package trace

import (
	"encoding/binary"
	"time"
)

// stated is a duration that a log may state, in the seven bytes that a Result has to spare. The zero value is none.
// Its two lowest bits give the unit, which is nanoseconds for up to 208 days.
type stated [7]byte

const (
	inNanoseconds = 1 + iota
	inMicroseconds
	unitBits = 2
)

// state takes a negative duration for none.
func state(d time.Duration) stated {
	switch {
	case d < 0:
		return stated{}
	case d < 1<<(8*len(stated{})-unitBits):
		return statedOf(uint64(d)<<unitBits | inNanoseconds)
	}
	return statedOf(uint64(d.Microseconds())<<unitBits | inMicroseconds)
}

func statedOf(word uint64) stated {
	var bytes [8]byte
	binary.LittleEndian.PutUint64(bytes[:], word)
	return stated(bytes[:])
}

func (s stated) word() uint64 {
	var bytes [8]byte
	copy(bytes[:], s[:])
	return binary.LittleEndian.Uint64(bytes[:])
}

func (s stated) isKnown() bool { return s[0] != 0 }

func (s stated) value() time.Duration {
	count := time.Duration(s.word() >> unitBits)
	if s[0]&inMicroseconds != 0 {
		return count * time.Microsecond
	}
	return count
}
