package lex

// zeros start the digits of Arabic, Persian, Devanagari, Bengali, Thai and full-width text.
var zeros = [...]rune{'٠', '۰', '०', '০', '๐', '０'}

// wideDigit is the ASCII form of a digit of another script, or zero.
func wideDigit(r rune) byte {
	for _, zero := range zeros {
		if r >= zero && r <= zero+9 {
			return '0' + byte(r-zero)
		}
	}
	return 0
}

func wideSeparator(r rune) byte {
	switch r {
	case '.', '．', '٫':
		return '.'
	case ',', '٬':
		return ','
	}
	return 0
}

// wideNumber reads a number in the digits of another script, if one starts here.
func (s *Scanner) wideNumber(t *Token) bool {
	const longest = 32
	if r, _ := s.runeAt(s.at); wideDigit(r) == 0 {
		return false
	}
	spelling, ends := make([]byte, 0, longest), make([]int, 0, longest)
	for at := s.at; at < len(s.text) && len(spelling) < longest; {
		r, size := s.runeAt(at)
		c := wideDigit(r) | wideSeparator(r)
		if c == 0 {
			break
		}
		at += size
		spelling, ends = append(spelling, c), append(ends, at)
	}
	plain, start := Scan(string(spelling)), t.Start
	t.Start = 0
	plain.number(t)
	t.Start, s.at = start, ends[plain.at-1]
	return true
}
