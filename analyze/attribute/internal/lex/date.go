package lex

import "strings"

var months = keyed(map[int]string{
	1:  "january jan januar janvier enero janeiro gennaio januari января",
	2:  "february feb februar février febrero fevereiro febbraio februari февраля",
	3:  "march mar märz mars marzo março maart марта",
	4:  "april apr avril abril aprile апреля",
	5:  "may mai mayo maio maggio mei мая",
	6:  "june jun juni juin junio junho giugno июня",
	7:  "july jul juli juillet julio julho luglio июля",
	8:  "august aug août agosto augustus августа",
	9:  "september sep sept septembre septiembre setembro settembre сентября",
	10: "october oct oktober octobre octubre outubro ottobre октября",
	11: "november nov novembre noviembre novembro ноября",
	12: "december dec dezember décembre diciembre dezembro dicembre декабря",
})

// setDate leaves the year out of the key, because answers leave it out.
func (t *Token) setDate(year, month, day int) {
	t.Kind, t.Value = Date, float64(year*10000+month*100+day)
	t.Key = Join(uint64(Date), uint64(month*100+day))
}

func (t *Token) setTime(minute int) {
	minute %= 24 * 60
	t.Kind, t.Value, t.Key = Time, float64(minute), Join(uint64(Time), uint64(minute))
}

func isDay(month, day int) bool { return month >= 1 && month <= 12 && day >= 1 && day <= 31 }

// skip passes over the first of the options that stands at an offset.
func (s *Scanner) skip(at int, options ...string) int {
	c := s.peek(at)
	for _, option := range options {
		if c == option[0] && strings.HasPrefix(s.text[at:], option) {
			return at + len(option)
		}
	}
	return at
}

// numericDate reads "2031-05-20", "20.05.2031", "5/20/2031" or "2031年5月20日", given the first number.
func (s *Scanner) numericDate(t *Token, first, end int) bool {
	separator := s.peek(end)
	if separator >= 0x80 {
		return s.unspacedDate(t, first, end)
	}
	if separator != '-' && separator != '/' && separator != '.' {
		return false
	}
	second, secondEnd := s.digitsAt(end + 1)
	if s.peek(secondEnd) != separator || secondEnd-end > 3 {
		return false
	}
	third, thirdEnd := s.digitsAt(secondEnd + 1)
	yearLast := thirdEnd-secondEnd == 5 && third >= 1800 && third < 2200
	switch {
	case first >= 1800 && first < 2200 && thirdEnd-secondEnd <= 3 && isDay(second, third):
		t.setDate(first, second, third)
		if s.peek(thirdEnd) == 'T' && isDigit(s.peek(thirdEnd+1)) {
			thirdEnd++
		}
	case yearLast && isDay(second, first):
		t.setDate(third, second, first)
		if separator != '.' && first <= 12 && first != second {
			t.Traits |= Ambiguous
		}
	case yearLast && isDay(first, second):
		t.setDate(third, first, second)
	default:
		return false
	}
	s.at = thirdEnd
	return true
}

func (s *Scanner) unspacedDate(t *Token, month, end int) bool {
	year := 0
	if at := s.skip(end, "年", "년 "); at > end {
		year = month
		month, end = s.digitsAt(at)
	}
	at := s.skip(end, "月", "월 ")
	day, dayEnd := s.digitsAt(at)
	if at == end || !isDay(month, day) || year > 9999 {
		return false
	}
	t.setDate(year, month, day)
	s.at = s.skip(dayEnd, "日", "号", "일")
	return true
}

// dayFirst reads "20 May", "20th of May 2031", "20. Mai" or "20 de mayo".
func (s *Scanner) dayFirst(t *Token, day, end int) bool {
	if day < 1 || day > 31 {
		return false
	}
	at := s.skip(end, "st", "nd", "rd", "th", "er", ".")
	if s.peek(at) != ' ' {
		return false
	}
	key, end := s.wordAt(s.skip(at, " of ", " de ", " "))
	month := months.Get(key)
	if month == 0 {
		return false
	}
	s.endDate(t, month, day, end)
	return true
}

// monthFirst reads on from a word, if it is the month of "May 20th, 2031".
func (s *Scanner) monthFirst(t *Token) {
	month := months.Get(t.Key)
	if month == 0 {
		return
	}
	at := s.skip(s.at, " ", ". ")
	day, end := s.digitsAt(at)
	if at == s.at || end-at > 2 || s.peek(end) == ':' && isDigit(s.peek(end+1)) {
		return
	}
	if isDay(month, day) {
		s.endDate(t, month, day, s.skip(end, "st", "nd", "rd", "th"))
	}
}

func (s *Scanner) endDate(t *Token, month, day, end int) {
	year, yearEnd := s.digitsAt(s.skip(end, ", ", " de ", " "))
	if year < 1800 || year >= 2200 {
		year, yearEnd = 0, end
	}
	t.setDate(year, month, day)
	s.at, s.date = yearEnd, t.Value
}

// clock reads "14:05", "14:05:59", "2:05 pm", "2 PM" or "14h05", given the hour.
func (s *Scanner) clock(t *Token, hour, end int) bool {
	if hour > 24 || end-s.at > 2 {
		return false
	}
	padded, minute, at := s.text[s.at] == '0', 0, end
	if separator := s.skip(end, ":", "h", "時", "点"); separator > end && isDigit(s.peek(separator)) {
		if minute, at = s.digitsAt(separator); at-separator != 2 || minute > 59 || s.text[end] == 'h' && isLetter(s.peek(at)) {
			return false
		}
		if s.peek(at) == ':' && isDigit(s.peek(at+1)) {
			_, at = s.digitsAt(at + 1)
		}
	}
	half := s.skip(at, " ", "\u202f")
	halfEnd := s.skip(half+1, "m", "M", ".m.", ".M.")
	switch letter := s.peek(half) | 0x20; {
	case (letter == 'a' || letter == 'p') && halfEnd > half+1 && !isLetter(s.peek(halfEnd)) && hour <= 12:
		if hour, at = hour%12, halfEnd; letter == 'p' {
			hour += 12
		}
	case at == end:
		return false
	case hour < 12 && !padded:
		t.Traits |= Ambiguous
	}
	t.setTime(hour*60 + minute)
	s.at = at
	return true
}
