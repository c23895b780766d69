package styled

import (
	"slices"
	"testing"
)

func TestFit(t *testing.T) {
	for _, c := range []struct {
		text  string
		width int
		want  string
	}{
		{"abc", 5, "abc  "},
		{"abcdef", 4, "abc…"},
		{"abc", 1, "…"},
		{"abc", 0, ""},
		{"東京都", 4, "東… "},
		{"e\u0301x", 3, "e\u0301x "},
		{"☀️x", 3, "☀x "},
		{"👩‍🚀👍🏽", 6, "👩🚀👍"},
		{"a\x1b\nb", 8, `a\x1b b `},
	} {
		if got := Text(c.text, Style{}).Fit(c.width); got.String() != c.want || got.Width() != c.width {
			t.Errorf("%q in %d cells is %q, want %q", c.text, c.width, got, c.want)
		}
	}
}

func TestWrapKeepsStylesAndTags(t *testing.T) {
	line := Text("- one two ", Style{}).AddTagged("three four", Style{Attr: Bold}, 7).Add(" 東京東京東京東京", Style{})
	var got []string
	rows := slices.Collect(line.Wrap(15, 2))
	for _, row := range rows {
		got = append(got, string(row.AppendANSI(nil)))
	}
	want := []string{"- one two \x1b[0;1mthree\x1b[0m", "  \x1b[0;1mfour\x1b[0m 東京東京", "  東京東京"}
	if !slices.Equal(got, want) || rows[1].TagAt(2) != 7 || rows[1].TagAt(6) != 0 {
		t.Errorf("got %q, want %q", got, want)
	}
}
