package plain

import (
	"testing"
	"time"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\nb\tc":         "a\nb    c",
		"\x1b]0;title\a":    `\x1b]0;title\x07`,
		"\u009b2J \x9b":     `\u009b2J \x9b`,
		"abc\u202efed\rxyz": `abc\u202efed\x0dxyz`,
		"北京 ☀️":             "北京 ☀️",
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestPhrases(t *testing.T) {
	for _, c := range [][2]string{
		{Excerpt("one\n  two three", 7), "one two…"},
		{Excerpt("北京", 2), "北京"},
		{Count(1, "call") + ", " + Count(0, "call"), "1 call, 0 calls"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
		{Duration(300 * time.Microsecond), "<1 ms"},
		{Duration(1260 * time.Millisecond), "1.3 s"},
		{Duration(125 * time.Second), "2m 05s"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestWorkflowCommandsStayText(t *testing.T) {
	for _, c := range [][2]string{
		{string(Inert([]byte("::error::a\n \u00a0::add-mask::b\nstd::vector ##[error]c\n"))), "\\x3a:error::a\n \u00a0\\x3a:add-mask::b\nstd::vector ##\\x5berror]c\n"},
		{string(AppendJSON(nil, []byte(`["##[error]"]`))), `["##\u005berror]"]`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
