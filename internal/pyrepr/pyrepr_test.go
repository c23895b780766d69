package pyrepr

import (
	"errors"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

var conversions = map[string]string{
	`{'a': None, 1: (True, -2.5e3,), "b": b'\x41'}`:  `{"a":null,"1":[true,-2.5e3],"b":"A"}`,
	`['it\'s "so"', '\U0001f600\d', "\ud83d\ude00"]`: `["it's \"so\"","😀\\d","😀"]`,
	"[('one '\n  'line'), 2]":                        "[\"one line\"\n,2]",
	`Call(id='1', at=datetime.date(2026, 1))`:        `{"__class__":"Call","id":"1","at":{"__class__":"datetime.date","0":2026,"1":1}}`,
	`[<Role.USER: 'user'>, <a.B object at 0x1>]`:     `["user","<a.B object at 0x1>"]`,
}

func TestToJSON(t *testing.T) {
	for repr, want := range conversions {
		if got, end, err := ToJSON(repr + " and so on"); got != want || end != len(repr) || err != nil {
			t.Errorf("%s: got %s, %d, %v", repr, got, end, err)
		}
	}
	for repr, want := range map[string]error{`{'a': [1, 'b`: ErrCut, `{'a': name}`: ErrSyntax, strings.Repeat("[", 5000): ErrSyntax} {
		if _, _, err := ToJSON(repr); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", repr, err, want)
		}
	}
}

func FuzzToJSON(f *testing.F) {
	for repr := range conversions {
		f.Add(repr)
	}
	f.Fuzz(func(t *testing.T, repr string) {
		if json, end, err := ToJSON(repr); end > len(repr) || err == nil && tape.Parse(json).Kind() == tape.Absent {
			t.Errorf("got %q, up to %d", json, end)
		}
	})
}
