package lex

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/crosswire-tui/crosswire/analyze/attribute/internal/swar"
)

// Scanner reads the tokens of a text in order.
type Scanner struct {
	text    string
	at      int
	date    float64 // the value of the previous token, if it was a date that names its month
	members bool
}

// Scan begins to read text.
func Scan(text string) Scanner { return Scanner{text: text[:min(len(text), math.MaxInt32)]} }

// ScanPayload is Scan, but reads the key of a JSON member as one token.
// Half of a payload is keys, and this is quicker than reading their words.
func ScanPayload(text string) Scanner {
	s := Scan(text)
	s.members = true
	return s
}

// Append appends all the tokens of text.
func Append(tokens []Token, text string) []Token {
	for s := Scan(text); ; {
		n := len(tokens)
		if tokens = slices.Grow(tokens, 1)[:n+1]; !s.Next(&tokens[n]) {
			return tokens[:n]
		}
	}
}

// Next reads a token. At the end of the text it returns false, and t holds the last gap.
func (s *Scanner) Next(t *Token) bool {
	text, at, gap := s.text, s.at, Gap(0)
	for ; uint(at) < uint(len(text)) && marks[text[at]] != 0; at++ {
		gap |= marks[text[at]]
	}
	if s.members && gap&(Open|Comma) != 0 && s.member(t, at, gap) {
		return true
	}
	// Most tokens are short words that nothing can follow on from.
	if len(text)-at > lookAhead {
		next := text[at:][:lookAhead]
		key, length := firstLetters(swar.At(next, 0))
		if length > 0 && endsWord[next[length]] && !continuesWord[next[length+1]] && !isDigit(next[length+2]) {
			t.Key, t.Value, t.Start, t.End = key, 0, int32(at), int32(at+length)
			t.Gap, t.Kind, t.Traits, t.Step, t.Digits = gap, Word, Traits(^next[0]>>5)&Capital, 0, 0
			s.at, s.date = at+length, 0
			return true
		}
	}
	s.at = at
	return s.nextOfAnyKind(t, gap)
}

// lookAhead covers eight letters and what might make a date or a URL of them.
const lookAhead = 11

var endsWord, continuesWord = func() (ends, continues [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		ends[c], continues[c] = !isLetter(c) && !isDigit(c) && c != '\\', isDigit(c) || c == '/'
	}
	return ends, continues
}()

func (s *Scanner) nextOfAnyKind(t *Token, gap Gap) bool {
	if c := s.peek(s.at); !isDigit(c) && !isLetter(c) {
		gap |= s.skipGap()
	}
	*t = Token{Gap: gap, Start: int32(s.at), End: int32(s.at)}
	if s.at >= len(s.text) {
		return false
	}
	if c := s.text[s.at]; isDigit(c) {
		s.numeral(t)
	} else if s.date = 0; isLetter(c) || !s.wideNumber(t) {
		s.word(t)
	}
	t.End = int32(s.at)
	return true
}

// member reads the key of `, "unit_price":`, if that is what stands at an offset.
func (s *Scanner) member(t *Token, start int, gap Gap) bool {
	text := s.text
	if gap&^(Space|Newline|Comma|Quote|Open|Close|Colon) != 0 || start == 0 || text[start-1] != '"' {
		return false
	}
	at, key := start, uint64(0)
	for length := 8; length == 8; at += length {
		eight := swar.Padded(text, at)
		if length = eight.Letterlike().Run(); length > 0 {
			key = key*keyPrime + eight.Number(length)
		}
	}
	if at == start || at+1 >= len(text) || text[at] != '"' || text[at+1] != ':' || text[at-1] == '\\' {
		return false
	}
	t.Kind, t.Key, t.Start, t.End = Member, key, int32(start), int32(at)
	s.at, s.date = at+1, 0
	return true
}

// marks gives each ASCII byte its mark. Letters and digits have none.
var marks = func() (table [256]Gap) {
	for c := range byte(utf8.RuneSelf) {
		if !isDigit(c) && !isLetter(c) {
			table[c] = Symbol
		}
	}
	for mark, bytes := range map[Gap]string{
		Space: " \t\r*`", Newline: "\n", Comma: ",", Colon: ":=", Semicolon: ";", Stop: "!", Stop | Question: "?",
		Quote: `"`, Open: "([{", Close: ")]}", Bar: "|", Dash: "-", Joint: "_/@", Currency: "$", Hash: "#",
	} {
		for _, c := range []byte(bytes) {
			table[c] = mark
		}
	}
	table['.'], table['\''], table['\\'] = 0, 0, 0 // what these mean depends on their neighbours
	return table
}()

func isDigit(c byte) bool  { return c-'0' <= 9 }
func isLetter(c byte) bool { return c|0x20-'a' < 26 }

// peek is the byte at an offset, or zero outside the text.
func (s *Scanner) peek(at int) byte {
	if uint(at) < uint(len(s.text)) {
		return s.text[at]
	}
	return 0
}

func (s *Scanner) skipGap() (gap Gap) {
	text, at := s.text, s.at
	for at < len(text) {
		c := text[at]
		if mark := marks[c]; mark != 0 {
			gap |= mark
			at++
			continue
		}
		if isLetter(c) || isDigit(c) {
			break
		}
		mark, size := s.markAt(at)
		if mark == 0 {
			break
		}
		gap |= mark
		at += size
	}
	s.at = at
	return gap
}

// markAt reads a mark that takes more than one byte to tell. It is zero at a letter.
func (s *Scanner) markAt(at int) (mark Gap, size int) {
	r, size := s.runeAt(at)
	next := s.peek(at + size)
	switch r {
	case '.':
		if isLetter(next) || isDigit(next) {
			return Joint, size
		}
		return Stop, size
	case '\'', '’':
		if isLetter(next) && isLetter(s.peek(at-1)) {
			return Joint, size
		}
		return Quote, size
	case '\\':
		return Symbol, size
	}
	if r < utf8.RuneSelf {
		return marks[r], size
	}
	return wideMark(r), size
}

func wideMark(r rune) Gap {
	switch r {
	case '，', '、', '،':
		return Comma
	case '：':
		return Colon
	case '；', '•', '·':
		return Semicolon
	case '。', '！', '।':
		return Stop
	case '？', '؟':
		return Stop | Question
	case '“', '”', '‘', '„', '«', '»', '「', '」', '《', '》':
		return Quote
	case '（', '【':
		return Open
	case '）', '】':
		return Close
	case '│', '｜':
		return Bar
	case '−', '～', '〜':
		return Dash
	case 'º':
		return Symbol
	}
	switch {
	case isHan(r), unicode.IsLetter(r), wideDigit(r) != 0:
		return 0
	case unicode.IsSpace(r):
		return Space
	case unicode.Is(unicode.Pd, r):
		return Dash
	case unicode.Is(unicode.Sc, r):
		return Currency
	}
	return Symbol
}

// runeAt decodes the character at an offset, which may be an escape behind any number of backslashes.
func (s *Scanner) runeAt(at int) (r rune, size int) {
	if s.text[at] != '\\' {
		return utf8.DecodeRuneInString(s.text[at:])
	}
	end := at + 1
	for s.peek(end) == '\\' {
		end++
	}
	switch c := s.peek(end); c {
	case 'n':
		return '\n', end + 1 - at
	case 't', 'r':
		return ' ', end + 1 - at
	case '"', '\'', '/':
		return rune(c), end + 1 - at
	case 'u':
		unit, err := strconv.ParseUint(s.text[end+1:min(end+5, len(s.text))], 16, 16)
		if err == nil && end+5 <= len(s.text) {
			if r = rune(unit); utf16.IsSurrogate(r) {
				r = utf8.RuneError
			}
			return r, end + 5 - at
		}
	}
	return '\\', end - at
}

// word reads a run of letters and digits.
func (s *Scanner) word(t *Token) {
	text := s.text
	key, length := firstLetters(swar.Padded(text, s.at))
	key, at, hasDigit := plainWord(text, s.at+length, key)
	if text[s.at]-'A' < 26 {
		t.Traits |= Capital
	}
	if hasDigit {
		t.Kind = Code
	}
	t.Key, s.at = key, at
	switch next := s.peek(at); {
	case next >= utf8.RuneSelf || next == '\\':
		s.wideWord(t)
	case next == ':' && s.peek(at+1) == '/' && s.peek(at+2) == '/':
		s.url(t)
		return
	case next == '.' && t.Kind == Code && text[t.Start]|0x20 == 'v' && isDigit(text[t.Start+1]) && isDigit(s.peek(at+1)):
		s.at, t.Kind = int(t.Start)+1, Word
		s.number(t)
		return
	}
	if size := s.at - int(t.Start); t.Kind == Word && size >= 3 && s.peek(s.at) <= '.' && (isDigit(s.peek(s.at+1)) || s.peek(s.at) == '.' && isDigit(s.peek(s.at+2))) {
		s.monthFirst(t)
	}
}

// wideWord reads on past ASCII. Accents do not count, nor do the final vowels that Cyrillic inflects.
func (s *Scanner) wideWord(t *Token) {
	key := t.Key
	for s.at < len(s.text) {
		r, size := s.runeAt(s.at)
		first := s.at == int(t.Start)
		if isUnspaced(r) {
			if first {
				t.Key, t.Traits, s.at = Join(keyPrime, uint64(r)), Unspaced, s.at+size
			}
			return
		}
		switch {
		case unicode.IsDigit(r) && r < utf8.RuneSelf:
			t.Kind = Code
		case !unicode.IsLetter(r) && !unicode.In(r, unicode.Mn, unicode.Mc) || r == 'º' || r == '\ufe0f':
			return
		case first && unicode.IsUpper(r):
			t.Traits |= Capital
		}
		s.at += size
		if r = fold(r); r < 0x300 || r > 0x36f {
			key = extend(key, r)
		}
		if r < 0x400 || s.at-int(t.Start) <= 6 || !strings.ContainsRune("аеиоуыьэюяйії", r) {
			t.Key = key
		}
	}
}

func isHan(r rune) bool { return r >= 0x4e00 && r <= 0x9fff }

// isUnspaced covers Thai to Khmer, kana and Han, and Hangul, whose particles join the word before.
func isUnspaced(r rune) bool {
	return isHan(r) || r >= 0xe00 && (r < 0x10a0 || r >= 0x1780 && r < 0x1800 || r >= 0x3005 && r < 0xd7b0) && unicode.IsLetter(r)
}

// unaccented spells U+00E0 to U+017F without accents. A dot keeps the letter as it is.
const unaccented = "aaaaaa.ceeeeiiii.nooooo.ouuuuy.y" +
	"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkk.llllllllllnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"

func fold(r rune) rune {
	r = unicode.ToLower(r)
	if i := int(r) - 0xe0; i >= 0 && i < len(unaccented) && unaccented[i] != '.' {
		return rune(unaccented[i])
	}
	return r
}

// url reads on from a scheme. The key leaves out the scheme, "www." and a final slash.
func (s *Scanner) url(t *Token) {
	start := s.at + len("://")
	end := start
	for c := s.peek(end); c > ' ' && c < utf8.RuneSelf && !strings.ContainsRune("\"'<>()[]{}|\\`*,", rune(c)); c = s.peek(end) {
		end++
	}
	address := strings.TrimRight(s.text[start:end], ".;:!?")
	s.at = start + len(address)
	t.Kind, t.Key = Code, textKey(strings.TrimPrefix(strings.TrimSuffix(address, "/"), "www."))
}

// wordAt reads the word at an offset without moving, and without taking it for the start of a date.
func (s *Scanner) wordAt(at int) (key uint64, end int) {
	key, length := firstLetters(swar.Padded(s.text, at))
	if length < 8 && endsWord[s.peek(at+length)] {
		return key, at + length
	}
	ahead := Scanner{text: s.text[:min(len(s.text), at+32)], at: at}
	t := Token{Start: int32(at)}
	t.Key, ahead.at, _ = plainWord(ahead.text, at+length, key)
	if next := ahead.peek(ahead.at); next >= utf8.RuneSelf || next == '\\' {
		ahead.wideWord(&t)
	}
	return t.Key, ahead.at
}

// keyed gives each space-separated word of a list the list's value.
func keyed(lists map[int]string) *Table[int] {
	table := map[uint64]int{}
	for value, list := range lists {
		for word := range strings.FieldsSeq(list) {
			s := Scan(word)
			key, _ := s.wordAt(0)
			table[key] = value
		}
	}
	return NewTable(table)
}
