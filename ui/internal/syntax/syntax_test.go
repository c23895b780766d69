package syntax

import (
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for _, c := range []struct{ language, code, want string }{
		{"a/b.go", "if x.type == nil { f(\"a\\\"//\", 12) } // c", `K:if L:nil S:"a\"//" L:12 C:// c`},
		{"go", "a /* b\nif */ for `c\nd\\` go", "C:/* b C:if */ K:for S:`c S:d\\` K:go"},
		{"Python", "def f(): '''a\nb''' # c\nf'{x}'", "K:def S:'''a S:b''' C:# c S:'{x}'"},
		{"sh", "git for-each-ref --local $# 'a\\' && cd b # c", `S:'a\' K:cd C:# c`},
		{"ts", "don't and won't, at http://a \"cut\nlet", "K:let"},
		{"rs", "fn f<'a>(b: &'a str)", "K:fn"},
		{"sql", "SELECT a from b -- c", "K:SELECT K:from C:-- c"},
		{"notes.txt", "if 1", ""},
		{"/usr/local/go", "if 1", ""},
		{"src/Makefile", "# a", "C:# a"},
	} {
		lexer := Lexer{Language: Named(c.language)}
		var got []string
		for line := range strings.SplitSeq(c.code, "\n") {
			for _, token := range lexer.Line(line) {
				got = append(got, string("CSLK"[token.Kind])+":"+line[token.Start:token.End])
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s: %q has\n%s\nwant\n%s", c.language, c.code, got, c.want)
		}
	}
}
