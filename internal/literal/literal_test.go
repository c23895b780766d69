package literal

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/crosswire-tui/crosswire/internal/tape"
)

var conversions = map[string]string{
	// Python
	`{'a': None, 1: (True, -2.5e3,), "b": b'\x41'}`:  `{"a":null,"1":[true,-2.5e3],"b":"A"}`,
	`['it\'s "so"', '\U0001f600\d', "\ud83d\ude00"]`: `["it's \"so\"","😀\\d","😀"]`,
	"[('one '\n  'line'), 2]":                        "[\"one line\"\n,2]",
	`Call(id='1', at=datetime.date(2026, 1))`:        `{"__class__":"Call","id":"1","at":{"__class__":"datetime.date","0":2026,"1":1}}`,
	`[<Role.USER: 'user'>, Role.TOOL, {'a', 'b'}]`:   `["user","tool",["a","b"]]`,
	`[UUID('7f'), '''a'b''', {<K.A: 'a'>: 1}]`:       `["7f","a'b",{"a":1}]`,
	"[datetime.datetime(2026,\u00a02, 9,\n  8, 0)]":  `["2026-02-09T08:00:00.000000Z"]`,
	`[datetime.datetime(2026, 2, 9, 8, 15, 2, 104, tzinfo=TzInfo(UTC)), datetime.datetime(2026, 2, 9, 8, 0)]`: `["2026-02-09T08:15:02.000104Z","2026-02-09T08:00:00.000000Z"]`,
	`Part(text="""say "a"""")`: `{"__class__":"Part","text":"say \"a\""}`,
	`[b"a'b...', 1]`:           `["a'b",1]`,
	// Node
	"{ a: undefined, 'b-c': 10n, d: `it's \"so\"`, $e: 'x\\n' +\n 'y' }":  "{\"a\":null,\"b-c\":10,\"d\":\"it's \\\"so\\\"\",\"$e\":\"x\\ny\"\n}",
	"{ a: \x1b[32m'x'\x1b[39m, b: \x1b[1mnull\x1b[22m }":                  `{"a":"x","b":null}`,
	`<ref *1> Note { at: 2026-02-09T08:15:02.000Z, f: [Function: f] }`:    `{"__class__":"Note","at":"2026-02-09T08:15:02.000Z","f":"[Function: f]"}`,
	`[ Map(1) { 'a' => 1 }, Set(1) { 2 }, Uint8Array(1) [ 3 ], /a\/b/g ]`: `[{"a":1},[2],[3],"/a\\/b/g"]`,
	`[Object: null prototype] { [Symbol(a)]: [Getter: 1], b: [NaN] }`:     `{"[Symbol(a)]":1,"b":[NaN]}`,
	"[ Error: no\n    at f (a.js:1:2) {\n  code: 1\n}, 2 ]":               "[\"Error: no\"\n\n\n,2]",
	`[ Map(1) { { a: 1 } => 2 }, Promise { 1 }, [ 1, [length]: 1 ] ]`:     `[[{"a":1},2],[1],[1]]`,
	// By hand
	`AIMessage("Hi")`: `{"__class__":"AIMessage","content":"Hi"}`,
	"[1, // <-- its result is left out\n2 /* wait... */]":        "[1\n,2]",
	"{\"a\": [1,], // one\n /* two */ \"b\": \"//\", # three\n}": "{\"a\":[1]\n,\"b\":\"//\"\n}",
}

func TestRead(t *testing.T) {
	for text, want := range conversions {
		got, err := Read(text + " and so on")
		if got.JSON != want || got.End != len(text) || got.Holes != nil || err != nil {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestWhatIsNoLiteral(t *testing.T) {
	for text, want := range map[string]error{
		`{'a': [1, 'b`:            ErrCut,
		`{a: 1 /* and`:            ErrCut,
		`{'a': name}`:             ErrSyntax,
		`{id: call.id}`:           ErrSyntax,
		`{a: JSON.stringify(1)}`:  ErrSyntax,
		`{'a': json.dumps({})}`:   ErrSyntax,
		"{id: `${call.id}`}":      ErrSyntax,
		`[...history, {a: 1}]`:    ErrSyntax,
		"{'a': 'b'\n 'c': 1}":     ErrSyntax,
		strings.Repeat("[", 5000): ErrSyntax,
	} {
		if _, err := Read(text); !errors.Is(err, want) {
			t.Errorf("%.30s: got %v, want %v", text, err, want)
		}
	}
}

var holes = map[string]string{
	`{ a: { b: [ [Object] ] } }`:         `{"a":{"b":["[Object]"]}} 0 [Object] [a b]`,
	`{ a: [Circular *1] }`:               `{"a":"[Circular *1]"} 0 [Circular *1] [a]`,
	`{ a: [Getter] }`:                    `{"a":"[Getter]"} 0 [Getter] [a]`,
	`[<a.B object at 0x1>]`:              `["<a.B object at 0x1>"] 0 <a.B object at 0x1> []`,
	`{"a": ...}`:                         `{"a":"..."} 0 ... [a]`,
	`[ 1, ... 3 more items ]`:            `[1] 1 ... 3 more items []`,
	`[..., 1]`:                           `[1] 1 ... []`,
	`[1, <... 2 more items ...>]`:        `[1] 1 <... 2 more items ...> []`,
	`[1, /* earlier turns omitted */ 2]`: `[1,2] 1 /* earlier turns omitted */ []`,
	`{"a": [{ /* a call */ }]}`:          `{"a":[{}]} 2 /* a call */ [a]`,
	`A(b=1, ...)`:                        `{"__class__":"A","b":1} 2 ... []`,
	`{ a: 'xy'... 120 more characters }`: `{"a":"xy…"} 3 ... 120 more characters [a]`,
}

func TestHoles(t *testing.T) {
	for text, want := range holes {
		value, err := Read(text)
		got := value.JSON
		for _, hole := range value.Holes {
			got += fmt.Sprint(" ", hole.Kind, " ", hole.Mark, " ", hole.Keys)
		}
		if got != want || err != nil {
			t.Errorf("%s: got %s, %v", text, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, table := range []map[string]string{conversions, holes} {
		for text := range table {
			f.Add(text)
		}
	}
	f.Add(`a='b' c=[D(e=None)]`)
	f.Add(`"a": 1, b: [2] }`)
	f.Fuzz(func(t *testing.T, text string) {
		Opens(text)
		if start, class := ClassBefore(text); !strings.HasPrefix(text[start:], class) {
			t.Errorf("the class %q is not at %d", class, start)
		}
		for _, read := range []func(string) (Value, error){Read, ReadFields, ReadMembers} {
			got, err := read(text)
			if got.End > len(text) || err == nil && tape.Parse(got.JSON).Kind() == tape.Absent {
				t.Fatalf("got %+v", got)
			}
			if strings.Count(got.JSON, "\n") > strings.Count(text[:got.End], "\n") {
				t.Errorf("lines were added: %q", got.JSON)
			}
		}
	})
}
