package styled

import (
	"reflect"
	"testing"
)

func TestParse(t *testing.T) {
	for drawn, want := range map[string][]Line{
		"a\x1b[1;38;5;111mb\x1b[mc":     {{{Text: "a"}, {Text: "b", Style: Style{Fg: 111, Attr: Bold}}, {Text: "c"}}},
		"\x1b[94;41ma\nb":               {Text("a", Style{Fg: 12, Bg: 1}), Text("b", Style{Fg: 12, Bg: 1})},
		"\x1b[2;3;4;7;48;5;38ma\x1b[0m": {Text("a", Style{Bg: 38, Attr: Faint | Italic | Underline | Reverse})},
		"\x1b[2Ja\u202e":                {{{Text: `\x1b[2Ja\u202e`}}},
	} {
		if got := Parse(drawn); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v, want %v", drawn, got, want)
		}
	}
}
