package attribute

// pairSet rules out most strings that a text does not hold, in any case, without a
// search for each. It has the pairs of bytes that start at the text's even offsets.
type pairSet [1 << 10]bool

func pairIndex(a, b byte) int { return int(a&31)<<5 | int(b&31) }

func (p *pairSet) fill(text string) {
	*p = pairSet{}
	for ; len(text) > 1; text = text[2:] {
		p[pairIndex(text[0], text[1])] = true
	}
}

// mayHold is true of every part of the text, which starts at either an even offset or an odd one.
func (p *pairSet) mayHold(part string) bool {
	return part == "" || p.hasPairs(part) || p.hasPairs(part[1:])
}

// hasPairs passes over the bytes beyond ASCII, which change with their case.
func (p *pairSet) hasPairs(part string) bool {
	for ; len(part) > 1; part = part[2:] {
		if !p[pairIndex(part[0], part[1])] && part[0]|part[1] < 0x80 {
			return false
		}
	}
	return true
}
