package lex

import "testing"

func keys(text string) (list []uint64) {
	for _, token := range Append(nil, text) {
		list = append(list, token.Key)
	}
	return list
}

func TestSpellingsOfOneValueShareAKey(t *testing.T) {
	for _, spellings := range [][]string{
		{"1234567.5", "1,234,567.5", "1.234.567,50", "1 234 567,5", "1'234'567.5", "12,34,567.5", "$1234567.50"},
		{"1200", "1.2k", "1,200", "1.2e+3", "1.2 thousand"},
		{"3000000", "3 million", "3M", "$3m", "3 Mio", "300万", "30 lakh"},
		{"0.5", "0,5", "0.500", "-0.5"},
		{"2031-05-20", "20.05.2031", "5/20/2031", "May 20th, 2031", "20 May", "20. Mai", "20 de mayo de 2031", "2031年5月20日"},
		{"14:05", "14:05:59", "2:05 PM", "2:05p.m.", "14h05"},
		{"00:00", "12 am"},
		{"2.14.3", "v2.14.3"},
		{"https://www.a.test/x/", "http://a.test/x."},
		{"Zürich", "ZURICH", `Z\u00fcrich`, `Z\\u00fcrich`},
		{"Łódź", "lodz"},
		{"Москва", "Москве"},
		{"ab12cd", "AB12CD"},
	} {
		for _, spelling := range spellings {
			if got := keys(spelling); len(got) != 1 || got[0] != keys(spellings[0])[0] {
				t.Errorf("%q is not the one token %q", spelling, spellings[0])
			}
		}
	}
}

func TestCutting(t *testing.T) {
	for text, want := range map[string]string{
		"21–29°C":              "21|29|C",
		"gift_card_77":         "gift|card|77",
		"5km 3FA9":             "5|km|3FA9",
		"1,2,3":                "1|2|3",
		"1.5,2.5":              "1.5|2.5",
		"10.0.0.1:80":          "10.0.0.1|80",
		"2031-05-20T14:05:00Z": "2031-05-20T|14:05:00|Z",
		`a\nb\\nc\"d`:          "a|b|c|d",
		"成都AQI为46":             "成|都|AQI|为|46",
		"5 m and 5千米":          "5|m|and|5|千|米",
	} {
		got := ""
		for _, token := range Append(nil, text) {
			got += "|" + token.In(text)
		}
		if got != "|"+want {
			t.Errorf("%q: got %s, want |%s", text, got, want)
		}
	}
}

func TestSecondReadings(t *testing.T) {
	for text, want := range map[string]string{
		"1.205": "1205", "1,205": "1.2050", "17.3%": "0.173", "$19.99": "1999", "5/6/2031": "2031-05-06", "7:30": "19:30",
	} {
		if other, ok := Append(nil, text)[0].Other(); !ok || other.Key != keys(want)[0] {
			t.Errorf("%q cannot be read as %q", text, want)
		}
	}
}

func TestSigns(t *testing.T) {
	for text, want := range map[string]bool{"-3": true, "at −3": true, "1-3": false, "web-3": false, "- 3": false} {
		if tokens := Append(nil, text); tokens[len(tokens)-1].Is(Negative) != want {
			t.Errorf("%q: negative is not %v", text, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	for _, seed := range []string{"1,234.5 May 3-5 7 pm v1.2.3", `\u00e9\\n\u`, "２月\xff3日 https://", "1e+9 1.2万亿 1 000'", `１,２３４．５ ١٢٫٣ \uff11.`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var token Token
		for s, end := Scan(text), int32(0); s.Next(&token); end = token.End {
			if token.Start < end || token.End <= token.Start || int(token.End) > len(text) {
				t.Fatalf("token %d:%d after %d in %d bytes", token.Start, token.End, end, len(text))
			}
		}
	})
}
