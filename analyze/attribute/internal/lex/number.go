package lex

import (
	"math"
	"strings"
	"unicode/utf8"
)

// maxDigits is as many as a float holds exactly. A longer whole number is an identifier.
const maxDigits = 15

// magnitudes are the words that scale the number before them, by their power of ten.
var magnitudes = keyed(map[int]string{
	3:  "k thousand mil mille tausend тыс 千 천",
	4:  "万 萬 만",
	5:  "lakh",
	6:  "million millions mn mln mio millionen millón millones milhão milhões milioni milione miljoen млн",
	7:  "crore",
	8:  "亿 億 억",
	9:  "billion bn mrd milliard milliards milliarde milliarden miliardi bilhões млрд",
	12: "trillion tn",
})

// endsNumber marks the bytes that end most numbers of a payload, and start nothing that could follow one.
var endsNumber = [256]bool{',': true, '"': true, '}': true, ']': true, ')': true, '\n': true, '*': true, 0: true}

// numeral reads whatever starts with a digit.
func (s *Scanner) numeral(t *Token) {
	previous := s.date
	s.date = 0
	first, end := s.digitsAt(s.at)
	if endsNumber[s.peek(end)] && !isDigit(s.peek(end+1)) && previous == 0 {
		start := s.at
		s.at = end
		s.setNumber(t, s.text[start:end], 0)
		return
	}
	if end-s.at <= 4 && (s.numericDate(t, first, end) || s.clock(t, first, end) || s.dayFirst(t, first, end)) {
		return
	}
	if s.startsCode(end) {
		s.word(t)
		return
	}
	s.number(t)
	// The second day of "May 5-7".
	if previous != 0 && t.Gap&^Space == Dash && s.at == end && first <= 31 && first > int(previous)%100 {
		t.setDate(int(previous)/10000, int(previous)/100%100, first)
	}
}

// digitsAt reads a run of digits. The value is right for short runs only.
func (s *Scanner) digitsAt(at int) (value, end int) {
	text := s.text
	for end = at; uint(end) < uint(len(text)) && isDigit(text[end]); end++ {
		value = (value*10 + int(text[end]-'0')) & math.MaxInt32
	}
	return value, end
}

// startsCode reports whether digits that end here go on as a code such as "3FA9", not as a unit.
func (s *Scanner) startsCode(at int) bool {
	const longestUnit = 4
	end := at
	for isLetter(s.peek(end)) {
		end++
	}
	return end > at && (isDigit(s.peek(end)) && !s.exponentAt(at) || end-at > longestUnit)
}

func (s *Scanner) exponentAt(at int) bool {
	sign := s.peek(at + 1)
	return s.peek(at) == 'e' && (sign == '-' || sign == '+') && isDigit(s.peek(at+2))
}

// groups is the shape of a run of digits and separators.
type groups struct {
	end          int
	count        int  // of separators
	first, last  rune // separators
	head, tail   int  // digits before the first separator and after the last
	irregular    bool // the groups before the last separator are not those of thousands
	headEnd      int
	secondEnd    int
	leadingZero  bool
	mixedEarlier bool // two kinds of separator stand before the last one
}

func (s *Scanner) groupsAt(at int) groups {
	_, end := s.digitsAt(at)
	g := groups{end: end, head: end - at, headEnd: end, leadingZero: s.text[at] == '0'}
	// The comma of "1,2,3" or of "P-204,168" parts two cells.
	inList := s.peek(at-1) == ',' && isDigit(s.peek(at-2)) || (s.peek(at-1) == '-' || s.peek(at-1) == '_') && isLetter(s.peek(at-2))
	for g.end+1 < len(s.text) && g.count < 8 {
		separator, size := rune(s.text[g.end]), 1
		if separator >= utf8.RuneSelf {
			separator, size = utf8.DecodeRuneInString(s.text[g.end:])
		}
		_, next := s.digitsAt(g.end + size)
		digits := next - g.end - size
		if digits == 0 || separator == ',' && inList || !g.continuesWith(separator, digits) {
			break
		}
		if g.count++; g.count == 1 {
			g.first, g.secondEnd = separator, next
		} else {
			g.irregular = g.irregular || g.tail != 3 && (g.tail != 2 || g.first != ',')
			g.mixedEarlier = g.mixedEarlier || g.last != g.first
		}
		g.last, g.tail, g.end = separator, digits, next
	}
	return g
}

func (g *groups) continuesWith(separator rune, digits int) bool {
	switch separator {
	case '.', ',':
		return true
	case ' ', '\u00a0', '\u202f', '\u2009', '\'', '’':
		return digits == 3 && g.head <= 3 && !g.leadingZero && (g.count == 0 || g.last == separator)
	}
	return false
}

// number reads a number in the separators of any locale, or a version.
func (s *Scanner) number(t *Token) {
	start := s.at
	g := s.groupsAt(start)
	point := g.last == '.' || g.last == ','
	thousands := g.head <= 3 && !g.leadingZero && !g.irregular && !g.mixedEarlier
	decimals := 0
	switch {
	case g.count == 0:
	case g.count == 1 && point:
		if thousands = thousands && g.tail == 3; thousands {
			t.Traits |= Ambiguous
		}
		if !thousands || g.last == '.' {
			decimals = g.tail
		}
	case thousands && g.last == g.first && g.tail == 3:
	case thousands && g.last != g.first && point && s.text[g.end-g.tail-4]-'0' <= 9:
		decimals = g.tail
	case g.first == '.' && g.last == '.' && !strings.Contains(s.text[start:g.end], ","):
		t.Kind, t.Key, s.at = Code, textKey(s.text[start:g.end]), g.end
		return
	case g.first == '.': // the first of a list
		g.end, decimals = g.secondEnd, g.secondEnd-g.headEnd-1
	default:
		g.end = g.headEnd
	}
	s.at = g.end
	if g.end > g.headEnd && (g.first == ',' || g.first == ' ') {
		t.Traits |= Commas
	}
	s.setNumber(t, s.text[start:g.end], decimals)
}

func (s *Scanner) setNumber(t *Token, spelling string, decimals int) {
	value, digits, zeros := 0.0, 0, 0
	for i := range len(spelling) {
		if c := spelling[i]; isDigit(c) && (digits > 0 || c != '0') {
			value = value*10 + float64(c-'0')
			if digits, zeros = digits+1, zeros+1; c != '0' {
				zeros = 0
			}
		}
	}
	if digits-decimals > maxDigits || decimals > 4*maxDigits {
		t.Kind, t.Key = Code, textKey(spelling)
		return
	}
	t.Kind, t.Digits, t.Step, t.Value = Number, uint8(digits), int8(-decimals), value
	if decimals > 0 {
		t.Value /= math.Pow10(decimals)
	} else if digits > 3 && zeros > 1 {
		t.Step = int8(min(zeros, digits-2)) // "2,100,000" is a rounded figure
	}
	t.Key = NumberKey(t.Value)
	if t.After(Dash) && s.signedAt(int(t.Start)) {
		t.Traits |= Negative
	}
	s.suffix(t)
}

// signedAt tells a minus sign from the dash of a range or a name.
func (s *Scanner) signedAt(start int) bool {
	before := strings.TrimSuffix(s.text[:start], "$")
	for _, sign := range [...]string{"-", "−", "–"} {
		if rest, ok := strings.CutSuffix(before, sign); ok {
			c := s.peek(len(rest) - 1)
			return !isDigit(c) && !isLetter(c) && c != '%'
		}
	}
	return false
}

// suffix reads an exponent, a percent sign or a magnitude.
func (s *Scanner) suffix(t *Token) {
	if s.exponentAt(s.at) {
		if power, end := s.digitsAt(s.at + 2); power < 30 {
			if s.text[s.at+1] == '-' {
				power = -power
			}
			t.scale(power)
			s.at = end
		}
		return
	}
	at := s.at
	if s.peek(at) == ' ' {
		at++
	}
	switch c := s.peek(at); {
	case c == '%':
		t.Traits |= Percent
	case isLetter(c) || c >= utf8.RuneSelf:
		key, end := s.wordAt(at)
		power := magnitudes.Get(key)
		if end == at+1 && (at == s.at || t.After(Currency)) && (c < 'a' || t.After(Currency)) {
			power = 3 * (1 + strings.IndexByte("kmbt", c|0x20))
		}
		if rest := s.text[end:]; power > 0 && !strings.HasPrefix(rest, "米") && !strings.HasPrefix(rest, "克") {
			if strings.HasPrefix(rest, "亿") {
				power, end = power+8, end+len("亿")
			}
			t.Traits &^= Ambiguous
			t.scale(power)
			s.at = end
		}
	}
}

var numberWords = keyed(map[int]string{
	2: "two zwei deux dos", 3: "three drei trois tres três", 4: "four vier quatre cuatro quatro", 5: "five fünf cinq cinco",
	6: "six sechs seis", 7: "seven sieben siete", 8: "eight acht huit ocho", 9: "nine neun nueve", 10: "ten zehn dix diez", 11: "eleven", 12: "twelve",
})

// ReadNumberWords turns "two" to "twelve" into numbers.
func ReadNumberWords(tokens []Token) {
	for i := range tokens {
		if t := &tokens[i]; numberWords.Get(t.Key) > 0 && t.Kind == Word && !t.Glued() {
			if value := numberWords.Get(t.Key); i+1 == len(tokens) || !tokens[i+1].Glued() {
				t.Kind, t.Value, t.Digits = Number, float64(value), uint8(1+value/10)
				t.Key = NumberKey(t.Value)
			}
		}
	}
}
