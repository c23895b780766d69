package tape

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzParse holds the parser to encoding/json.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-2.5e3,true,null,{}],"b":"x\n\u00e9\ud83d\ude00 and a longer tail!#"}`, `[]`, `"\ud83d"`, `01`, `[1,]`,
		`{"a" 1}`, `"\x"`, `-`, `1.`, `NaN`, `[-Infinity]`, "\"a\tb and more\"", `{"a":1}{"b":2}`, ` [ [ ] , { } ] `, `tru`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		v := Parse(text)
		strict := v.Kind() != Absent && !v.Doc().Lenient
		if strict != json.Valid([]byte(text)) && strings.Count(text, "[")+strings.Count(text, "{") <= MaxDepth {
			t.Fatalf("valid = %v for %q", strict, text)
		}
		if !strict {
			return
		}
		var want string
		if v.Kind() == String && utf8.ValidString(text) && json.Unmarshal([]byte(text), &want) == nil && v.Str() != want {
			t.Fatalf("Str = %q, want %q", v.Str(), want)
		}
		if !json.Valid([]byte(Canonical(text))) {
			t.Fatalf("Canonical(%q) = %q", text, Canonical(text))
		}
	})
}

// Strings are read many bytes at a time, so each piece is tried at each place in a block and near the end.
func TestStringsAgreeWithTheStandardLibrary(t *testing.T) {
	pieces := []string{"a", "n", "é", "plain text", `\"`, `\\`, `\n`, `\t`, `\/`, `\u00e9`, `\ud83d\ude00`}
	faults := []string{`"`, `\`, `\x`, `\u12`, "\n", "\t", "\x1f"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := `["`
		for range random.IntN(24) {
			from := pieces[:1+random.IntN(len(pieces))]
			if random.IntN(40) == 0 {
				from = faults
			}
			text += from[random.IntN(len(from))]
		}
		text += `",` + strings.Repeat(" ", random.IntN(20)) + `"\n"]`
		if cut := Unescape(text[2:max(2, len(text)-random.IntN(40))]); len(cut) > len(text) {
			t.Fatalf("%s: a part of it grew to %q", text, cut)
		}
		var want []string
		valid, v := json.Unmarshal([]byte(text), &want) == nil, Parse(text)
		if valid != (v.Exists() && !v.Doc().Lenient) || valid && v.At(0).Str() != want[0] {
			t.Fatalf("%s: got %q, want %q (valid: %v)", text, v.At(0).Str(), want, valid)
		}
	}
}

func TestEveryPrefixIsCut(t *testing.T) {
	const text = `{"a": [1.5e+3, true, "x\u00e9\n", -Infinity], "b": {"c": null}}`
	for end := range len(text) {
		if _, err := new(Doc).ParsePrefix(text[:end]); err == nil || !err.Cut {
			t.Errorf("%q: got %v, want cut off", text[:end], err)
		}
	}
}

func TestDepthIsBounded(t *testing.T) {
	if _, err := new(Doc).ParsePrefix(strings.Repeat("[", 1<<20)); err == nil || !err.TooDeep {
		t.Errorf("got %v, want too deep", err)
	}
}

func TestLookups(t *testing.T) {
	v := Parse(`{"n": null, "a\u002eb": [7, {"k": "v"}], "t": "12.5"}`)
	if got := v.Get("a.b").At(1).Get("k"); got.Str() != "v" || got.Offset() != 34 {
		t.Errorf("got %q at %d", got.Str(), got.Offset())
	}
	if number, _ := v.First("none", "n", "t").Float(); number != 12.5 || !v.Has("n") || v.Len() != 3 {
		t.Errorf("First = %v, Has = %v, Len = %d", number, v.Has("n"), v.Len())
	}
}

func TestCanonical(t *testing.T) {
	got := Canonical(`{"b": 2.0, "a": ["\u00e9", 9007199254740993]}`)
	if want := `{"a":["é",9007199254740993],"b":2}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
